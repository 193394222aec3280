"""An answer's visible words, with positions mapped to the original, which is never changed."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise

from askagain.answers.blocks import TextBlock, blocks_in
from askagain.answers.edits import Span, edited, moved
from askagain.answers.hidden import hidden_in
from askagain.answers.labels import labels_in
from askagain.answers.links import LINK
from askagain.answers.lists import mark_of
from askagain.answers.sentences import sentence_in

_REACH = 400  # characters either side of a span
_CUT = "\ue201"  # a private character, which keeps a span's place while markup is removed
_MARKUP = r"\\([!-/:-@\[-`{-~])|\*\*++|`|(?<![\w*])[*_]++(?=\S)|(?<=[^\s*_\d])[*_]++(?!\w)"


class AnswerText:
    """`words` is `source` without hidden text, source labels and footnotes. Its Markdown
    stays. Blocks and lists have their positions in `words`."""

    __slots__ = ("_bounds", "source", "words")

    def __init__(self, source: str) -> None:
        self.source = self.words = source
        self._bounds: tuple[tuple[list[int], list[int]], ...] = ()
        for find in hidden_in, labels_in:
            if edits := find(self.words):
                self.words, old, new = edited(self.words, edits)
                self._bounds += ((old, new),)

    def in_source(self, start: int, end: int) -> Span:
        for old, new in reversed(self._bounds):
            start, end = moved(start, end, new, old)
        return start, end

    def in_words(self, start: int, end: int) -> Span:
        for old, new in self._bounds:
            start, end = moved(start, end, old, new)
        return start, end

    def sentence_span(self, start: int, end: int) -> Span:
        """The sentence around a span of `words`, without its line's mark."""
        words, low, high = self.words, max(0, start - _REACH), end + _REACH
        first, last = words.rfind("\n", low, start) + 1 or low, words.find("\n", end, high)
        first = min(first + mark_of(words[first : start + 1])[1], start)
        return sentence_in(words, first, min(high, len(words)) if last < 0 else last, (start, end))

    def sentence(self, start: int, end: int) -> str:
        """The sentence around a span of `source`, as plain prose. "…" shows where it was cut."""
        start, end = self.in_words(start, end)
        first, last = self.sentence_span(start, end)
        text = plain(self.words[first:last]).lstrip("#> ")
        return "…" * (0 < first == start - _REACH) + text + "…" * (last == end + _REACH)

    def prose(self, marked: Iterable[Span] = ()) -> list[tuple[TextBlock, list[str]]]:
        """Each line as plain prose, in pieces. Every second is a `marked` span of `source`."""
        cuts = sorted(place for span in marked for place in self.in_words(*span))
        lines = []
        for block in blocks_in(self.words):
            first = block.cells[0][0] if block.cells else block.body
            low, high = bisect_right(cuts, first), bisect_right(cuts, block.end)
            bounds = [first, *[first] * (low % 2), *cuts[low:high], block.end]
            pieces = (self.words[a:b].replace(_CUT, "") for a, b in pairwise(bounds))
            if (text := plain(_CUT.join(pieces))).strip(_CUT):
                lines.append((block, text.split(_CUT)))
        return lines


def plain(text: str) -> str:
    return " ".join(re.sub(_MARKUP, r"\1", LINK.sub(r"\1", text)).split()).strip("| ")
