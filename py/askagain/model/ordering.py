"""The order in which labels are listed."""

import re
from functools import lru_cache


@lru_cache(maxsize=65_536)
def natural(label: str) -> tuple[str, str]:
    """A sort key under which run 2 comes before run 10."""
    return re.sub(r"\d+", lambda digits: digits[0].rjust(20, "0"), label.casefold()), label
