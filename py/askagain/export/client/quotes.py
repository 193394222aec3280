"""Answers that the analyst chose to quote."""

from collections.abc import Iterable, Iterator
from datetime import date
from hashlib import sha256
from itertools import accumulate, islice
from typing import NamedTuple

from askagain.analysis.market import in_market
from askagain.analysis.standing import leaderboards
from askagain.answers.blocks import TextBlock, with_line_breaks
from askagain.answers.edits import Span
from askagain.answers.text import AnswerText
from askagain.dataset.dataset import Dataset
from askagain.dataset.writing import writing_for
from askagain.export.client.parts import Material, QuotedLine, ReportPart
from askagain.model.run import CodedRun
from askagain.model.wording import long_date, shortened
from askagain.words import say

_MARK = "\ue201"  # around the target's name; the parser leaves none in an answer
_MOST_OFFERED = 30
_MOST_LINES, _MOST_LETTERS = 14, 900
_CUT = QuotedLine("text", 0, "", ["[…]"])


class Quote(NamedTuple):
    coded: CodedRun
    day: date | None
    prompt: str  # its wording, or else its id

    @property
    def id(self) -> str:
        run = self.coded.run
        return sha256(ascii((run.prompt, run.answer)).encode()).hexdigest()[:16]

    @property
    def origin(self) -> str:
        day = long_date(self.day) if self.day else ""
        return ", ".join(filter(None, [self.coded.run.engine, day]))

    def lines(self, marked: Iterable[Span] = ()) -> list[QuotedLine]:
        """The answer as plain lines. Each has one piece, with `_MARK` around the marked spans."""
        text = with_line_breaks(self.coded.run.answer or "")
        return [
            QuotedLine(block.kind, block.level, _mark(block), [_MARK.join(pieces)])
            for block, pieces in AnswerText(text).prose(marked)
            if block.kind != "rule"
        ]


def _mark(block: TextBlock) -> str:
    return "" if block.kind != "item" else f"{block.number}." if block.number else "•"


def _by_prompt(data: Dataset) -> Iterator[list[Quote]]:
    """Each cell's answers, the latest first. Prompts in the target's market come first."""
    facts = data.facts
    cells = [cell for board in leaderboards(data) for cell in board.sample.cells]
    for cell in sorted(cells, key=lambda one: not in_market(data, one.prompt)):
        yield [
            Quote(facts.runs[row], facts.days[row], facts.texts[cell] or cell.prompt)
            for row in reversed(data.cells[cell].tolist())
            if facts.valid[row] and facts.runs[row].run.answer
        ]


def chosen_quotes(data: Dataset) -> list[Quote]:
    """The quotes that the analyst chose, without any outside the period or the filters."""
    wanted = dict.fromkeys(writing_for(data).quotes)
    found: dict[str, Quote] = {}
    for quotes in _by_prompt(data) if wanted else ():
        for one in quotes:
            if (digest := one.id) in wanted:
                found.setdefault(digest, one)
    return [found[digest] for digest in wanted if digest in found]


def offered_quotes(data: Dataset, search: str) -> list[Quote]:
    """For each prompt and engine, the latest match with the target and the latest without."""
    words = search.casefold().split()

    def matches(one: Quote) -> bool:
        text = f"{one.prompt} {one.origin} {one.coded.run.answer}".casefold() if words else ""
        return all(word in text for word in words)

    def each() -> Iterator[Quote]:
        for quotes in _by_prompt(data):
            latest: dict[bool, Quote] = {}
            for one in filter(matches, quotes):
                latest.setdefault(data.target in (one.coded.brands or ()), one)
            yield from latest.values()

    return list(islice(each(), _MOST_OFFERED))


def quoted_answers(material: Material) -> list[ReportPart]:
    return [_quoted(one, material.data) for one in chosen_quotes(material.data)]


def _excerpt(lines: list[QuotedLine]) -> list[QuotedLine]:
    """The opening, and the first line with the target's name if that comes later."""
    ends = accumulate(len(line.pieces[0]) for line in lines[:_MOST_LINES])
    count = max(1, sum(end <= _MOST_LETTERS for end in ends))
    named = next((at for at, line in enumerate(lines) if _MARK in line.pieces[0]), 0)
    kept = lines[:count]
    if named >= count:
        kept += [*[_CUT] * (named > count), lines[named]]
    return [*kept, *[_CUT] * (max(count, named + 1) < len(lines))]


def _quoted(quote: Quote, data: Dataset) -> ReportPart:
    run, target = quote.coded.run, data.target
    found = data.facts.coding.mentions(run) if target in (quote.coded.brands or ()) else ()
    lines = _excerpt(quote.lines((start, end) for name, start, end, _ in found if name == target))
    return ReportPart(
        say("client.quote_title", text=shortened(quote.prompt, 200)) * bool(quote.prompt),
        quoted=[
            line._replace(pieces=shortened(line.pieces[0], _MOST_LETTERS).split(_MARK))
            for line in lines
        ],
        notes=[say("client.quote", engine=run.engine, day=quote.day)],
    )
