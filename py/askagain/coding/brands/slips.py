"""Names that differ by a slip of the keyboard."""

import re
from collections.abc import Iterator

from askagain.coding.brands.endings import LONGEST_NAME

_SHORTEST_DOUBLING = 5
_SHORTEST_TYPO = 7  # shorter names one letter apart are mostly different brands


def slips(core: str) -> Iterator[str]:
    """Keys that two names share if one has a letter doubled or added, or two swapped."""
    if not _SHORTEST_DOUBLING <= len(core) <= LONGEST_NAME:
        return
    yield re.sub(r"([^\W\d])\1+", r"\1", core)
    if len(core) < _SHORTEST_TYPO:
        return
    yield core
    # A difference at the very start, or in a number, is more often another product than a slip.
    for at in range(2, len(core)):
        if core[at].isalpha() and (at < len(core) - 2 or core[at] == "s"):
            yield core[:at] + core[at + 1 :]
