"""Finds candidate positions of brand names in the folded text, by their first words."""

from collections.abc import Iterator, Set
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from askagain.coding.matcher.arrays import Places
from askagain.coding.matcher.folded_text import KINDS, FoldedText
from askagain.coding.matcher.folding import Kind

_INDEX_FROM = 100_000  # bytes; a shorter text is searched once for each word
_SLICE = 2**16  # bytes, a multiple of eight; the work on them stays in the processor's cache
_FEW_WORDS = 6  # for this many, a search each also beats indexing a long text
_SPACED, _UNSPACED = 1, 2
_CLASSES = bytes(
    {Kind.OTHER: 0, Kind.MARK: 0, Kind.SPACED: _SPACED}.get(kind, _UNSPACED)
    for kind in KINDS.tolist()
)


def find_candidates(folded: FoldedText, first_words: Set[bytes]) -> dict[bytes, Places]:
    """Where each of the words starts, if it occurs. Inside a word, only a capital surely is one."""
    words = {first_word for first_word in first_words if _CLASSES[first_word[0]]}
    few = len(words) <= _FEW_WORDS and all(len(word) > 2 for word in words)
    found = {} if few or len(folded.raw) < _INDEX_FROM else _by_index(folded, list(words))
    found |= {
        first_word: _by_search(folded.raw, first_word) for first_word in first_words - found.keys()
    }
    return {first_word: starts for first_word, starts in found.items() if len(starts)}


def _by_search(raw: bytes, first_word: bytes) -> Places:
    starts, place = [], -1
    while (place := raw.find(first_word, place + 1)) >= 0:
        starts.append(place)
    return np.array(starts, np.intp)


def _by_index(folded: FoldedText, first_words: list[bytes]) -> dict[bytes, Places]:
    """Keeps words whose first three bytes match, then looks them up by their first eight."""
    wanted = np.zeros((256, 256, 256), np.bool_)
    for first_word in first_words:
        wanted.T[tuple(first_word[:3])] = True
    fours = np.ndarray((len(folded.raw) - 3,), "<i4", folded.raw, strides=(1,))
    starts = np.concatenate(
        [
            part[wanted.ravel()[fours[part] & 0xFFFFFF]]
            for part in chain(_word_starts(folded.raw), [folded.inner_capitals])
        ]
    )

    eights = np.ndarray((len(folded.raw) - 7,), ">u8", folded.raw, strides=(1,))
    keys = eights[starts].astype(np.uint64)
    order = keys.argsort()
    keys, starts = keys[order], starts[order]

    def bounds(filler: bytes) -> NDArray[np.uint64]:
        padded = b"".join([first_word[:8].ljust(8, filler) for first_word in first_words])
        return np.frombuffer(padded, ">u8").astype(np.uint64)

    lows, highs = keys.searchsorted(bounds(b"\0")), keys.searchsorted(bounds(b"\xff"), "right")
    found = {}
    for first_word, low, high in zip(first_words, lows.tolist(), highs.tolist(), strict=True):
        own = starts[low:high]
        found[first_word] = (
            own[folded.reads(own, first_word)] if len(first_word) > 8 and high > low else own
        )
    return found


def _word_starts(raw: bytes) -> Iterator[Places]:
    for first in range(0, len(raw), _SLICE):
        yield _starts_in(raw[first : first + _SLICE + 1]) + (first + 1)


def _starts_in(raw: bytes) -> Places:
    """Counted from the second byte."""
    # NumPy has no vector instructions in the browser, so eight bytes are compared as one number.
    classes = raw.translate(_CLASSES)
    count = (len(raw) - 1) // 8
    before, here = (
        np.frombuffer(classes, np.uint64, count),
        np.frombuffer(classes[1:], np.uint64, count),
    )
    opens = (here & ~before) | (here >> np.uint64(1))
    opens &= np.uint64(0x0101010101010101)
    return np.flatnonzero(opens.view(np.bool_))
