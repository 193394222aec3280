"""The order in which labels are listed."""

import re
from functools import lru_cache

_NUMBER = re.compile(r"(\d+)")


@lru_cache(maxsize=65_536)
def natural(label: str) -> tuple[str, str]:
    """A sort key under which run 2 comes before run 10."""
    parts = _NUMBER.split(label.casefold())
    for at in range(1, len(parts), 2):
        parts[at] = parts[at].rjust(20, "0")
    return "".join(parts), label
