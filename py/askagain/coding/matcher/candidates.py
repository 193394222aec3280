"""Where the first word of each term stands in a shadow."""

from collections.abc import Set

import numpy as np
from numpy.typing import NDArray

from askagain.coding.matcher.arrays import Places
from askagain.coding.matcher.folded_text import KINDS, Shadow
from askagain.coding.matcher.folding import Kind

_INDEX_FROM = 100_000  # bytes; a shorter text is searched once for each opening
_FEW_OPENINGS = 6  # up to here, that also beats indexing a long one
_SPACED, _UNSPACED = 1, 2
_CLASSES = bytes(
    {Kind.OTHER: 0, Kind.MARK: 0, Kind.SPACED: _SPACED}.get(kind, _UNSPACED)
    for kind in KINDS.tolist()
)


def find_openings(shadow: Shadow, openings: Set[bytes]) -> dict[bytes, Places]:
    """The starts of those openings that occur. Starts inside a word may be left out."""
    words = {opening for opening in openings if _CLASSES[opening[0]]}
    few = len(words) <= _FEW_OPENINGS and all(len(word) > 2 for word in words)
    found = {} if few or len(shadow.raw) < _INDEX_FROM else _by_index(shadow, list(words))
    found |= {opening: _by_search(shadow.raw, opening) for opening in openings - found.keys()}
    return {opening: starts for opening, starts in found.items() if len(starts)}


def _by_search(raw: bytes, opening: bytes) -> Places:
    starts, place = [], -1
    while (place := raw.find(opening, place + 1)) >= 0:
        starts.append(place)
    return np.array(starts, np.intp)


def _by_index(shadow: Shadow, openings: list[bytes]) -> dict[bytes, Places]:
    """Sifts words by their first three bytes, then sorts the rest by their first eight."""
    wanted = np.zeros((256, 256, 256), np.bool_)
    for opening in openings:
        wanted.T[tuple(opening[:3])] = True
    starts = _word_starts(shadow.raw)
    prefixes = np.ndarray((len(shadow.raw) - 3,), "<i4", shadow.raw, strides=(1,))[starts]
    prefixes &= 0xFFFFFF
    starts = starts[wanted.ravel()[prefixes]]

    eights = np.ndarray((len(shadow.raw) - 7,), ">u8", shadow.raw, strides=(1,))
    keys = eights[starts].astype(np.uint64)
    order = keys.argsort()
    keys, starts = keys[order], starts[order]

    def bounds(filler: bytes) -> NDArray[np.uint64]:
        padded = b"".join([opening[:8].ljust(8, filler) for opening in openings])
        return np.frombuffer(padded, ">u8").astype(np.uint64)

    lows, highs = keys.searchsorted(bounds(b"\0")), keys.searchsorted(bounds(b"\xff"), "right")
    found = {}
    for opening, low, high in zip(openings, lows.tolist(), highs.tolist(), strict=True):
        own = starts[low:high]
        found[opening] = own[shadow.reads(own, opening)] if len(opening) > 8 and high > low else own
    return found


def _word_starts(raw: bytes) -> Places:
    # NumPy has no vector instructions in the browser, so eight bytes are compared as one number.
    classes = raw.translate(_CLASSES)
    count = (len(raw) - 1) // 8
    before, here = (
        np.frombuffer(classes, np.uint64, count),
        np.frombuffer(classes[1:], np.uint64, count),
    )
    opens = (here & ~before) | (here >> np.uint64(1))
    opens &= np.uint64(0x0101010101010101)
    starts = np.flatnonzero(opens.view(np.bool_))
    starts += 1
    return starts
