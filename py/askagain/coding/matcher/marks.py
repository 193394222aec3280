"""Punctuation, line breaks and capitals in a block of answers, all found in one pass."""

import numpy as np

from askagain.coding.matcher.arrays import Places

_MARKED = bytes(chr(code) in "\n.:]!@" or ord("A") <= code <= ord("Z") for code in range(256))


class Marks:
    """`unfolded` is the text with one byte a character and its ASCII intact; `narrow` views it."""

    def __init__(self, unfolded: bytearray) -> None:
        self.unfolded, self.narrow = unfolded, np.frombuffer(unfolded, np.uint8)
        self._places = np.flatnonzero(np.frombuffer(unfolded.translate(_MARKED), np.bool_))
        self._chars = self.narrow[self._places]

    def of(self, char: str) -> Places:
        """One of those in `_MARKED`."""
        return self._places.compress(self._chars == ord(char))

    @property
    def capitals(self) -> Places:
        return self._places.compress(self._chars - np.uint8(ord("A")) < 26)
