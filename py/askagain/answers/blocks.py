"""An answer's lines as headings, items, table rows and text, and how they nest."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from askagain.answers.edits import Span
from askagain.answers.lists import CELL, MARK, PLAIN, TABLE, TABLE_ROWS, depth_of, lists_in

BlockKind = Literal["text", "heading", "item", "header", "row", "rule"]
_DEEPEST = 9
_RULE = re.compile(r"[-*_=\s]{3,}+|\s*+\|[-:|\s]++")
_HEADING = re.compile(r"\s*+(#{1,6}) +")
_INLINE_ITEM = (
    r"(?<=[.:!?*)\]]) (?=\d{1,2}\. [*A-Z]|[-*•] [*A-Z\d])| (?=#{2,4} |• )"
    r"|(?<! ) (?= +- )|(?<= ) (?=\d{1,2}[.)] )|(?<=\|) (?=\|)"
    r"|(?<=[a-z][.!?]) (?=[^.!?:]{3,40}: (?:[-*•]|1\.) )"  # before the words that open a list
)


class TextBlock(NamedTuple):
    """A line from `start` to `end`, whose mark ends at `body`."""

    kind: BlockKind
    start: int
    body: int
    end: int
    content: str  # without its mark; bold that opened before the mark is opened again
    depth: int
    number: int | None
    cells: tuple[Span, ...]
    within: tuple["TextBlock", ...] = ()  # the headings and items that hold it, outermost first

    @property
    def level(self) -> int:
        return sum(outer.kind == "item" for outer in self.within)


def with_line_breaks(text: str) -> str:
    """Restores a flattened answer's line breaks. Each replaces a space, so spans still hold."""
    return text if "\n" in text.strip() else re.sub(_INLINE_ITEM, "\n", text)


@lru_cache(maxsize=256)  # suggesting brands, stances and steps read the same answers
def blocks_in(text: str) -> Sequence[TextBlock]:
    """Every line that is not blank, in order."""
    numbered: dict[int, tuple[int, int, int]] = {}  # by the start of an item's line
    following: dict[int, int] = {}
    for one in lists_in(text):
        items = [(text.rfind("\n", 0, at) + 1, n, at) for n, at in zip(*one[1:], strict=True)]
        numbered |= {start: (one.depth, number, head) for start, number, head in items}
        following |= {a[0]: b[0] for a, b in pairwise(items) if abs(a[1] - b[1]) == 1}
    previous = {later: earlier for earlier, later in following.items()}
    headers = {table.start() for table in TABLE_ROWS.finditer("\n" + text)}
    unindented = Counter[tuple[int | None, str]]()  # lines, by their item and kind

    def holds(outer: TextBlock, block: TextBlock, indent: int) -> bool:
        if outer.kind == "heading" or block.kind == "heading" or indent > max(outer.depth, PLAIN):
            return block.depth > outer.depth
        if not outer.number or (block.number and block.depth <= outer.depth):
            return False
        # Unindented lines belong to an item up to the next. The last has as many as the one before.
        unindented[outer.start, block.kind] += 1
        had = unindented[previous.get(outer.start), block.kind]
        if block.kind == "item" and block.start == blocks[-1].end + 1:
            return True
        is_like = had >= (unindented[outer.start, "text"] if block.kind == "text" else 1)
        return block.start < following.get(outer.start, 0) or (is_like and block.kind != "rule")

    blocks: list[TextBlock] = []
    above: tuple[TextBlock, ...] = ()
    for line in re.finditer(r"(?m)^[^\S\n]*+[^\n]++", text):
        block = _block(line, numbered.get(line.start()), line.start() in headers)
        while above and not holds(above[-1], block, depth_of(line[0])):
            above = above[:-1]
        blocks.append(block := TextBlock(*block[:-1], above) if above else block)
        if block.kind in ("heading", "item"):
            above = (*above[-_DEEPEST:], block)
    return blocks


def _block(
    line: re.Match[str], numbered: tuple[int, int, int] | None, is_header: bool
) -> TextBlock:
    text, (start, end), cells = line.string, line.span(), tuple[Span, ...]()
    depth, number, body = numbered or (TABLE, None, end - len(line[0].lstrip("> \t|")))
    kind: BlockKind = "text"
    if _RULE.fullmatch(line[0]):
        kind, body = "rule", end
    elif line[0].lstrip(" ").startswith("|"):
        kind = "header" if is_header else "row"
        cells = tuple(cell.span(1) for cell in CELL.finditer(text, start, end))
    elif (mark := MARK.match(text, start, end)) and (numbered or not mark.lastindex):
        kind, body, depth = "item", mark.end(), depth if numbered else depth_of(line[0])
    elif mark := _HEADING.match(text, start, end):
        kind, body, depth = "heading", mark.end(), len(mark[1])
    content = "**" * (text.count("**", start, body) % 2) + text[body:end]
    return TextBlock(kind, start, body, end, content, depth, number, cells)
