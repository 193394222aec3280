"""The ways in which engines number a list, each put as the plain "1." that the readers know."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_MEDALS = "🥇🥈🥉"
_RANK_WORDS = "No\\.|Nr\\.|Number|Rank|Top|Platz|Rang|Plads|Puesto"
_STYLE = (
    r"(?P<escaped>\d{1,2})\\[.)]|\((?P<bracketed>\d{1,2})\)(?= )"
    r"|(?P<dashed>\d{1,2})(?::| [-–—])(?= [^\W\d]| \*)"
    r"|(?P<ordinal>\d{1,2})(?:st|nd|rd|th)(?: [Pp]lace)?(?:[.:)]|(?=\** [-–—] ))"
    rf"|(?:{_RANK_WORDS}) ?#?(?P<worded>\d{{1,2}})"
    r"(?:[.:)](?!\d)|(?=\** [-–—] )|(?<!Top \d)(?= [A-Z*]))"
    rf"|第(?P<chinese>\d{{1,2}})[名位]|(?P<sign>[{_MEDALS}①-⑳❶-❿🔟])"
)
_MARGIN = r"\n[ \t>#*_]*+"
# One quick pass tells most answers from those that need a closer look: any of the styles above, a
# table, or a line numbered 1, of which a plain list has only one.
_SIGNS = (
    rf"{_MARGIN}(?:[|({_MEDALS}①-⑳❶-❿🔟第]|\d(?:(?<=1)[.)]|\d?+[\\:snrt ])"
    rf"|(?=[NRTP])(?:{_RANK_WORDS}) ?#?\d)"
)
_RANK_HEADING = r"(?i)#|n[or]\.?|rank(?:ing)?|pos(?:ition|\.)?|place|platz|rang|puesto|排名|順位"
_RANK_CELL = rf"(?:#?(\d{{1,2}})(?:st|nd|rd|th|[.)=]|\ufe0f?\u20e3)?|([{_MEDALS}]))[ \d{_MEDALS}]*"
_NAME_HEADING = r"(?i)\b(?:name|brand|product|tool|app|model|company|vendor|provider|platform)\b"
_LIST_TAG = r"<(/?)(ol|ul|li)\b([^<>]{0,300})>(?:\s*<(?:p|strong|b|em|h\d|span)\b[^<>]{0,300}>)*"
# Deeper than any list, so that a table ranks only where no list of the answer does.
_TABLE_MARGIN = " " * 12


class Edit(NamedTuple):
    start: int
    end: int
    put: str


def numbering_edits(answer: str) -> list[Edit]:
    text = "\n" + answer
    signs = re.findall(_SIGNS, text)
    if not signs or (len(signs) == 1 and signs[0].endswith(("1.", "1)"))):
        return []
    edits = [*_restyled(text), *_counted_on(text), *_table_rows(text)]
    return [Edit(start - 1, end - 1, put) for start, end, put in edits]


def html_numbering(answer: str) -> Iterator[Edit]:
    """The items of an HTML list, each on a line with the number that a browser shows."""
    counts: list[int | None] = []  # of the open lists; None for one of bullets
    for tag in re.finditer(_LIST_TAG, answer):
        closes, name, attributes = tag.groups()
        if name != "li" and closes:
            counts = counts[:-1]
            yield Edit(*tag.span(), "\n" if counts else "\n\n")
        elif name != "li":
            start = re.search(r"start=\W?(\d{1,2})", attributes)
            counts.append(None if name == "ul" else int(start[1]) - 1 if start else 0)
        elif counts and not closes:
            number = counts[-1] = None if counts[-1] is None else counts[-1] + 1
            margin = "   " * min(len(counts) - 1, 4)
            yield Edit(*tag.span(), f"\n{margin}{f'{number}.' if number else '-'} ")


def _number_of(sign: str) -> int:
    from unicodedata import numeric

    return _MEDALS.find(sign) + 1 or int(numeric(sign, 10))


def _restyled(text: str) -> Iterator[Edit]:
    marks = list(re.finditer(rf"{_MARGIN}({_STYLE})(?!\W{{0,4}}\d{{1,2}}\\?[.)]\s)", text))
    found = [
        next((style, value) for style, value in mark.groupdict().items() if value) for mark in marks
    ]
    numbers = [(style, int(v) if style != "sign" else _number_of(v)) for style, v in found]
    present = set(numbers)
    for mark, (style, number) in zip(marks, numbers, strict=True):
        # A lone "Top 5:" or medal is a heading. Its neighbour in the count makes it a rank.
        if style == "escaped" or {(style, 1), (style, 2), (style, max(number - 1, 1))} <= present:
            yield Edit(*mark.span(1), f"{number}. ")


def _counted_on(text: str) -> Iterator[Edit]:
    """Markdown shows a list whose items are all written "1." as 1, 2, 3."""
    by_margin: dict[str, list[re.Match[str]]] = {}
    for item in re.finditer(rf"({_MARGIN})(\d{{1,2}})[.)](?!\d)", text):
        by_margin.setdefault(item[1], []).append(item)
    for margin, items in by_margin.items():
        if any(item[2] != "1" for item in items):
            continue
        number = 1
        for last, item in pairwise(items):
            between = text[last.end() : item.start()].split("\n")[1:]
            number = 1 if any(_parts_lists(line, margin[1:]) for line in between) else number + 1
            if 1 < number < 100:
                yield Edit(*item.span(2), str(number))


def _parts_lists(line: str, margin: str) -> bool:
    """Whether a line between two items is a title or an outer item, not the first one's text."""
    words = line.strip()
    if not words or margin.startswith("#"):
        return words.startswith("#") and words.count("#") <= margin.count("#")
    indent, own = (len(text) - len(text.lstrip()) for text in (line, margin))
    if indent != own:
        return indent < own
    is_title = words.startswith("#") or not words.rstrip("*_)]0123456789[").endswith((".", "!"))
    return is_title and not re.match(r"[-*•+] ", words)


def _table_rows(text: str) -> Iterator[Edit]:
    """The rows of a table with a column of ranks, as items that start at the name."""
    for table in re.finditer(r"\n *(\|[^\n]*+)\n *\|[-:| ]++\r?((?:\n *\|[^\n]*+)++)", text):
        headings = [cell.strip(" *_\r") for cell in table[1].split("|")[1:]]
        ranks = [at for at, cell in enumerate(headings) if re.fullmatch(_RANK_HEADING, cell)]
        if not ranks and headings[0]:
            continue
        rank = ranks[0] if ranks else 0
        names = [at for at, cell in enumerate(headings) if re.search(_NAME_HEADING, cell)]
        name = names[0] if names else int(rank == 0)
        for row in re.compile(r"\n( *\|)([^\n]*+)").finditer(text, *table.span(2)):
            cells = row[2].split("|")
            if len(cells) > max(rank, name) and (
                place := re.fullmatch(_RANK_CELL, cells[rank].strip(" *_\r"))
            ):
                put = f"{_TABLE_MARGIN}{place[1] or _number_of(place[2])}. "
                # Cells before the name keep their words, on a line of their own.
                start = row.start(2) + sum(len(cell) + 1 for cell in cells[:name])
                yield Edit(start - 1, start, "\n" + put)
