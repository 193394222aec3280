"""Limits on JSON, checked before parsing because a stack overflow in the browser is fatal."""

from array import array
from itertools import accumulate

from askagain.model.limits import MAX_JSON_DEPTH

MAX_VALUES = 20_000_000
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


def measure(text: str) -> tuple[int, int]:
    """How deep a document nests and about how many values it holds; 0, 0 if plainly small."""
    if len(text) < MAX_VALUES and text.count("[") + text.count("{") <= MAX_JSON_DEPTH:
        return 0, 0
    marks = text.encode("ascii", "replace").replace(b"\\\\", b"")
    marks = marks.replace(b'\\"', b"").translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    outside_strings = b"".join(marks.split(b'"')[::2])
    steps = array("b", outside_strings.translate(_STEPS, b","))
    return max(accumulate(steps), default=0), len(outside_strings)


def is_shallow(text: str) -> bool:
    depth, values = measure(text)
    return depth <= MAX_JSON_DEPTH and values <= MAX_VALUES
