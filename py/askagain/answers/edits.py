"""Replacing spans of a text, and mapping positions between the old text and the new."""

from bisect import bisect_left, bisect_right

Span = tuple[int, int]
Edit = tuple[int, int, str]  # a start, an end and the replacement


def edited(text: str, edits: list[Edit]) -> tuple[str, list[int], list[int]]:
    """The new text, and the edits' bounds before and after. Of two that overlap, the first wins."""
    pieces: list[str] = []
    old, new, done, size, last = [-1], [-1], 0, 0, ""
    for start, end, put in sorted(edits):
        if start < done:
            continue
        last, following = text[start - 1] if start > done else last, text[end : end + 1]
        # A deletion must not join two words, unless their script has no spaces.
        joins = following.isalnum() and following < "\u0e00" and (last.isalnum() or last in ".!?")
        replacement = put or " " * bool(last and joins)
        pieces += text[done:start], replacement
        size += start - done + len(replacement)
        old += start, end
        new += size - len(replacement), size
        done, last = end, replacement[-1:] or last
    return "".join([*pieces, text[done:]]), old, new


def moved(start: int, end: int, here: list[int], there: list[int]) -> Span:
    """Maps a span by the bounds from `edited`, in either direction, without adjacent deletions."""
    first, last = bisect_right(here, start) - 1, bisect_left(here, end) - 1
    return (
        there[first] if first % 2 else there[first] + start - here[first],
        there[last + 1] if last % 2 else there[last] + end - here[last],
    )
