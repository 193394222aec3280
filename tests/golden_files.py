"""Comparing text with a committed file. UPDATE_GOLDEN=1 writes the file instead."""

import os
from pathlib import Path

GOLDEN = Path(__file__).with_name("golden")


def assert_golden(actual, path):
    """`path` is a name in tests/golden, or absolute. A mismatch leaves a file beside it to diff."""
    path = GOLDEN / path
    leftover = path.with_name(f"{path.name}.actual")
    actual = actual.replace("\r\n", "\n")
    if os.environ.get("UPDATE_GOLDEN"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(actual, "utf-8", newline="\n")
    expected = path.read_text("utf-8")
    if actual == expected:
        leftover.unlink(missing_ok=True)
    else:
        leftover.write_text(actual, "utf-8", newline="\n")
    assert actual == expected, f"compare {path} with {leftover.name}"
