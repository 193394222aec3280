"""Where each name stands in an answer's layout, and the words that speak of it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from askagain.answers.blocks import TextBlock, blocks_in, with_line_breaks
from askagain.answers.lists import AWARD_LABEL
from askagain.answers.sentences import sentence_in
from askagain.answers.text import AnswerText

# These keep the work linear on an answer that repeats itself.
_REACH = 600  # characters of a line on either side of a name
_MOST_LINES, _MOST_NEIGHBOURS, _MOST_MENTIONS = 8, 12, 12
# What may stand before a name that still leads its line: a label, or one word.
_OPENING = re.compile(
    rf"[\W\d_]*+(?:{AWARD_LABEL}|[^\n:.]{{2,40}}:)?[\W_]*+(?:[A-Z][^\s.:,(]*+ )?[^\w(]*+"
)
_WORD = " (?:and|or|und|oder|et|ou|y|o) "
_JOINT = re.compile(rf"(?i)[^,/&.:;]{{0,30}}?[*_)]*(?:,|/|&|,?{_WORD})[\s*_\[]*")
_ADDRESS = re.compile(r"\[[\w.-]++\]\(http[^\s)]*+\)|\(?https?://[^\s)]*+\)?")
_PRONOUN = re.compile(r"(?i)^\W*(?:its?|they|their|es|sie|il|elle|su)\b|\b(?:it|them)\W*$")
_AND = re.compile(rf"[*_]*{_WORD}[*_]*")
# After these, a comma parts two names and does not list them.
_CONTRAST = re.compile(
    r"(?i)unlike|compared|instead|rather|anders|statt|contrairement|a diferencia"
)


class Statement(NamedTuple):
    """One mention. Its texts keep their Markdown."""

    before: str  # its sentence, up to the name
    name: str
    after: str
    own_before: str  # the same up to its list of names, and back to any other brand
    own_after: str
    leads: bool  # it opens its item, heading, row or column, alone or in a list of names
    block: TextBlock
    heading: str  # the heading, item or line that introduces its block, and its column's heading
    details: str  # what follows and names no other brand, such as the rest of its item

    @property
    def sentence(self) -> str:
        return self.before + self.name + self.after

    @property
    def own_text(self) -> str:
        """After another brand's name, the words before this one are mostly of that brand."""
        return f"{self.before * (self.before == self.own_before)}\n{self.own_after}\n{self.details}"


class _Name(NamedTuple):
    start: int
    end: int
    brand: str


class Statements:
    """The statements of one answer. `names` holds each brand with its span in the source."""

    def __init__(self, source: str, names: Iterable[tuple[str, int, int]]) -> None:
        answer = AnswerText(source)
        self._words = with_line_breaks(answer.words)
        self._blocks = blocks_in(self._words)
        starts = [block.start for block in self._blocks]
        self._names: dict[int, list[_Name]] = {}  # by block
        for one in sorted(_Name(*answer.in_words(start, end), b) for b, start, end in names):
            self._names.setdefault(bisect_right(starts, one.start) - 1, []).append(one)

    def of(self, brand: str) -> list[Statement]:
        found = (
            self._statement(line, at)
            for line, names in self._names.items()
            for at, one in enumerate(names)
            if one.brand == brand and line >= 0
        )
        return list(islice(found, _MOST_MENTIONS))

    def _statement(self, line: int, at: int) -> Statement:
        words, block, names = self._words, self._blocks[line], self._names[line]
        start, end, brand = names[at]
        first, last = max(min(block.body, start), start - _REACH), min(block.end, end + _REACH)
        if not block.cells:
            first, last = sentence_in(words, first, last, (start, end))
        earlier, later = names[max(0, at - _MOST_NEIGHBOURS) : at], names[at:][:_MOST_NEIGHBOURS]
        joint = _AND if _CONTRAST.match(words, first) else _JOINT
        while (
            earlier and earlier[-1].end > first and joint.fullmatch(words, earlier[-1].end, start)
        ):
            start = earlier.pop().start
        while later[1:] and later[1].start < last and joint.fullmatch(words, end, later[1].start):
            end = later.pop(1).end
        low = max([first, *(one.end for one in earlier if one.brand != brand)])
        high = min([block.end, *(one.start for one in later[1:] if one.brand != brand)])
        leads = not earlier and self._leads(block, start)
        stop = high if high == block.end else words.rfind(". ", last, high)
        rest = words[last : min(max(last, stop), last + _REACH)]
        return Statement(
            words[first : names[at].start],
            words[names[at].start : names[at].end],
            words[names[at].end : last],
            _unlinked(words[low:start]),
            _unlinked(words[end : min(last, high)]),
            leads or block.kind == "header",
            block,
            f"{self._heading(line)} {self._column(line, start)}",
            _unlinked("\n".join([rest, *self._under(line)])) if leads else _follow_up(rest),
        )

    def _leads(self, block: TextBlock, start: int) -> bool:
        words = self._words
        if block.cells:
            return any(
                a <= start < b and _OPENING.fullmatch(words, a, start) for a, b in block.cells[:3]
            )
        is_short = block.end - start < 60 and words[block.end - 1] not in ".!?。"
        is_set_off = block.kind != "text" or is_short or words.startswith("**", block.start)
        is_near = start - block.body < 120
        return is_set_off and is_near and bool(_OPENING.fullmatch(words, block.body, start))

    def _heading(self, line: int) -> str:
        block = self._blocks[line]
        if block.within and block.within[-1].kind == "item":
            return block.within[-1].content[:200]
        for one in reversed(self._blocks[max(0, line - 40) : line]):
            if one.kind == "heading" and (block.kind != "heading" or one.depth < block.depth):
                return one.content[:200]
            if one.kind == "text" and block.kind != "heading" and _is_label(one.content):
                return one.content[-200:]
        return ""

    def _column(self, line: int, start: int) -> str:
        row = self._blocks[line]
        above = reversed(self._blocks[max(0, line - 40) : line]) if row.kind == "row" else ()
        heads = next((one.cells for one in above if one.kind == "header"), ())
        own = (head for head, (a, b) in zip(heads, row.cells, strict=False) if a <= start < b)
        return self._words[slice(*next(own, (0, 0)))]

    def _under(self, line: int) -> Iterator[str]:
        head, brand = self._blocks[line], self._names[line][0].brand
        for later, block in enumerate(self._blocks[line + 1 : line + 1 + _MOST_LINES], line + 1):
            is_bullet = head.kind == "text" and block.kind == "item" and not block.number
            if not (is_bullet or any(outer.start == head.start for outer in block.within)):
                return
            if all(one.brand == brand for one in self._names.get(later, ())):
                yield block.content[:_REACH]


def _follow_up(text: str) -> str:
    """The next sentence, if it speaks of “it”."""
    sentence = text[: sentence_in(text, 0, len(text), (0, 1))[1]]
    return _unlinked(sentence) if _PRONOUN.search(sentence) else ""


def _unlinked(text: str) -> str:
    """Without addresses, whose words must not be taken for cues."""
    return _ADDRESS.sub("", text) if "http" in text else text


def _is_label(line: str) -> bool:
    return line.rstrip("* \r").endswith(":") or bool(re.fullmatch(r"\*\*[^*]++\*\*\s*", line))
