"""Names that differ by a slip of the keyboard."""

import re
from collections.abc import Iterator

_SHORTEST_DOUBLING = 5
_SHORTEST_TYPO = 7  # shorter names one letter apart are mostly different brands
_LONGEST_NAME = 80


def slips(core: str) -> Iterator[str]:
    """Keys that two names share if one has a letter more, or two letters swapped."""
    if _SHORTEST_DOUBLING <= len(core) <= _LONGEST_NAME:
        yield re.sub(r"([^\W\d])\1+", r"\1", core)
    if not _SHORTEST_TYPO <= len(core) <= _LONGEST_NAME:
        return
    yield core
    # A difference at the very start, or in a number, is more often another product than a slip.
    for at in range(2, len(core)):
        if core[at].isalpha() and (at < len(core) - 2 or core[at] == "s"):
            yield core[:at] + core[at + 1 :]
