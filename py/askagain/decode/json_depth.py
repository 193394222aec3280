"""How deep and large a JSON document is, told before it is parsed."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate

from askagain.model.limits import MAX_JSON_DEPTH

MAX_VALUES = 20_000_000
BLOCK = 1 << 20
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


def skeleton(blocks: Iterable[str]) -> Iterator[bytes]:
    """The brackets and commas that lie outside strings."""
    inside, carried = 0, b""
    for text in blocks:
        block = (carried + text.encode("ascii", "replace")).replace(b"\\\\", b"")
        carried = b"\\" if block.endswith(b"\\") else b""
        pieces = block.replace(b'\\"', b"").translate(None, _NOT_STRUCTURE).split(b'"')
        yield b"".join(pieces[inside::2])
        inside = (inside + len(pieces) - 1) % 2


def running_depths(marks: bytes, start: int) -> list[int]:
    """`start`, then the depth after each bracket."""
    return list(accumulate(array("b", marks.translate(_STEPS, b",")), initial=start))


def measure(text: str) -> tuple[int, int]:
    """How deep a document nests and about how many values it holds, without building them."""
    depths, deepest, values = [0], 0, 0
    for marks in skeleton(text[at : at + BLOCK] for at in range(0, len(text), BLOCK)):
        depths = running_depths(marks, depths[-1])
        peak = max(depths)
        deepest, values = max(deepest, peak), values + len(marks)
        if deepest > MAX_JSON_DEPTH or values > MAX_VALUES:
            break
    return deepest, values


def is_small(text: str) -> bool:
    return len(text) < BLOCK and text.count("[") + text.count("{") <= MAX_JSON_DEPTH


def is_shallow(text: str) -> bool:
    """Whether JSON inside a cell is within the limits."""
    depth, values = (0, 0) if is_small(text) else measure(text)
    return depth <= MAX_JSON_DEPTH and values <= MAX_VALUES
