"""The lists in whole answers, told from the sentences, titles and details around them."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from askagain.ingest.cell_words import trimmed
from askagain.ingest.contents import engine_in
from askagain.ingest.furniture import Words, words_of
from askagain.ingest.pasted.items import CATEGORY, LABEL, mark_of, name_in

_LONGEST_TITLE = 4  # words; a longer line above a list introduces it and does not name it
_TABLE_INDENT = 12
_MARGIN = 8  # the depth of a plain line; headings and bold lines have less
_REACH = 200  # lines in which a list's next item is sought


class Line(NamedTuple):
    row: int
    text: str
    after_blank: bool


class _Kind(Enum):
    ITEM = auto()
    TITLE = auto()
    PROSE = auto()
    PLAIN = auto()  # a few words with no mark: an item, a title or a list on one line


class _Parsed(NamedTuple):
    line: Line  # an item's text starts with its mark
    kind: _Kind
    depth: int = 0  # headings are outside bold lines, and those outside plain ones
    number: int | None = None
    over_answer: bool = False  # a plain line that may be a title, since an answer follows it


def lines_of(text: str, *, as_typed: bool = False) -> list[Line]:
    """The lines that are not blank, without furniture, and with their rows in `text`."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    words = Words(text) if as_typed else words_of(text)
    raw = words.text.split("\n")
    ends = list(accumulate(len(line) + 1 for line in raw))
    lines, row, counted_to = [], 1, 0
    for at, (end, _) in enumerate(words.in_answer((end - 1, end) for end in ends)):
        row, counted_to = row + text.count("\n", counted_to, end), max(end, counted_to)
        if trimmed(raw[at]):
            lines.append(Line(row, raw[at], at == 0 or not trimmed(raw[at - 1])))
    return lines


def list_lines(lines: Sequence[Line]) -> list[Line]:
    """The titles and items of several answers. A blank line stands only where a list may start."""
    parsed = list(_parsed(lines))
    heads = [at for at, one in enumerate(parsed) if _heads_answer(one)]
    if len(heads) < 2 or any(one.kind is _Kind.ITEM for one in parsed[: heads[0]]):
        return _without_empty_titles(list(_outer(parsed)))
    kept = []
    for head, end in zip(heads, [*heads[1:], len(parsed)], strict=True):
        title, body = parsed[head].line, parsed[head + 1 : end]
        kept.append(title._replace(text=title.text.rstrip(":* ") + ":", after_blank=True))
        if any(one.kind is _Kind.ITEM for one in body):
            kept += _one_answer(body)
        else:
            kept += [one.line for one in body if one.kind is _Kind.PLAIN]
    return kept


def is_heading(text: str) -> bool:
    return bool(re.fullmatch(r".+:\**|#+ .+", trimmed(text)))


def _heads_answer(one: _Parsed) -> bool:
    words = one.line.text.strip("#*: ")
    is_title = one.kind is _Kind.TITLE or (one.kind is _Kind.PLAIN and one.line.after_blank)
    if (
        not is_title
        or re.search("[,:|]", words)
        or (one.kind is _Kind.PLAIN and not one.over_answer)
    ):
        return False
    return bool(engine_in(words) or re.fullmatch(r"(?i)(?:answer|run|engine|response) \w+", words))


def _parsed(lines: Sequence[Line]) -> Iterator[_Parsed]:
    lines = list(_table_rows(lines))
    found = [_parse(line) for line in lines]
    for at, one in enumerate(found):
        following = found[at + 1 : at + 2]
        yield one._replace(over_answer=any(other.kind is not _Kind.PLAIN for other in following))


def _table_rows(lines: Sequence[Line]) -> Iterator[Line]:
    """A Markdown table's rows as items, which stand deeper than those of any list."""
    in_body = False
    for at, line in enumerate(lines):
        text, following = trimmed(line.text), lines[at + 1] if at + 1 < len(lines) else None
        if re.fullmatch(r"\|[-:| ]+", text):
            in_body = True
        elif following and following.row == line.row and (text.startswith("|") or not text):
            continue  # the cells before a ranked row's name
        elif not text.startswith("|"):
            in_body = in_body and line.text.startswith(" " * _TABLE_INDENT)
            yield line
        elif in_body:
            yield line._replace(text=" " * _TABLE_INDENT + "- " + text[1:])
        elif not (following and re.fullmatch(r"\|[-:| ]+", trimmed(following.text))):
            yield line


def _parse(line: Line) -> _Parsed:
    text = trimmed(line.text).lstrip("> ")
    margin = line.text.expandtabs(4)
    depth = _MARGIN + (len(margin) - len(margin.lstrip())) // 2 * 2
    if wrapped := re.match(r"(#{1,6} +)?(\*\*)?(?=#?\d)", text):
        inner = text[wrapped.end() :]
        if wrapped[0] and (mark := mark_of(inner.replace(".** ", ". ", 1))):
            rest = inner.replace(".** ", ". ", 1)[mark.end() :]
            text = f"{mark[1]}. {'**' * (rest.count('**') % 2)}{rest}"
            depth = wrapped[1].count("#") if wrapped[1] else depth - 1
    if re.fullmatch(r"[-*_=\s]{3,}|\[\d+\]:? .*", text):
        return _Parsed(line, _Kind.PROSE)
    if mark := mark_of(text):
        return _Parsed(line._replace(text=text), _Kind.ITEM, depth, int(mark[1] or 0) or None)
    words = text.strip("#*_: ")
    is_long = len(words.split()) > _LONGEST_TITLE
    if is_heading(text) or re.fullmatch(r"\*\*[^*]+\*\*", text):
        said = re.match(LABEL, text)
        if is_long and said and engine_in(said[1]):  # "ChatGPT: Here are five tools:"
            return _Parsed(line._replace(text=f"{said[1]}:"), _Kind.TITLE)
        if is_heading(text):
            introduces = is_long or re.match(rf"\W*(?:{CATEGORY}|Here\b|Sure\b)", words)
            return _Parsed(line, _Kind.PROSE if introduces else _Kind.TITLE)
    opens_with_name = len(name_in(text).split()) <= _LONGEST_TITLE and name_in(text) != words[:-1]
    is_sentence = words.endswith(("!", "?")) and " " in words
    is_sentence |= is_long and not opens_with_name and bool(re.search(r"(?: [a-z]+){2}", words))
    return _Parsed(line, _Kind.PROSE if is_sentence else _Kind.PLAIN)


def _runs_on(last: _Parsed, later: Sequence[_Parsed]) -> bool:
    """Whether the numbered list of `last` has its next item among these lines."""
    peers = (one for one in later if one.number and one.depth <= last.depth)
    peer = next(peers, None) if last.number else None
    return bool(peer and last.number and (peer.depth, peer.number) == (last.depth, last.number + 1))


def _outer(parsed: Sequence[_Parsed]) -> Iterator[_Parsed]:
    """Leaves out prose and the details of items. A title that stands after prose is kept."""
    last: _Parsed | None = None  # the latest item, while its list may go on
    parted = has_details = counts_down = False
    for at, one in enumerate(parsed):
        line, later = one.line, parsed[at + 1 : at + _REACH]
        is_peer = last and one.kind is _Kind.ITEM and one.depth <= last.depth
        is_peer = is_peer and bool(one.number) == bool(last and last.number)
        if last and not is_peer:
            deeper = (
                one.kind is _Kind.ITEM
                and one.depth > (last.depth if has_details else max(last.depth, _MARGIN))
                and not parted
            )
            under = last.number and not parted and (has_details or not line.after_blank)
            described = (
                one.kind is _Kind.PLAIN and not one.over_answer and len(line.text.split()) > 2
            )
            is_bullet = one.kind is _Kind.ITEM and not one.number
            if (
                (not counts_down and _runs_on(last, parsed[at : at + _REACH]))
                or deeper
                or (under and (is_bullet or described))
            ):
                has_details = True
                continue
        if one.kind is _Kind.PROSE:
            parted = parted or line.after_blank or is_heading(line.text)
            yield one
            continue
        if one.kind is _Kind.ITEM and last and not one.number and not last.number:
            # Blank lines between all bullets part nothing.
            tight = not last.line.after_blank or (later and _is_tight(later[0], one))
            starts = parted or (line.after_blank and bool(tight) and not has_details)
        else:
            starts = line.after_blank or parted
        yield one._replace(line=line._replace(after_blank=starts))
        has_details = has_details and bool(is_peer) and not parted and one.number != 1
        counts_down = bool(is_peer and last and last.number == (one.number or 0) + 1) and not starts
        last, parted = one if one.kind is _Kind.ITEM else None, False


def _is_tight(following: _Parsed, item: _Parsed) -> bool:
    return following[1:3] == item[1:3] and not following.line.after_blank


def _without_empty_titles(parsed: Sequence[_Parsed]) -> list[Line]:
    """A title over nothing but prose names no list, and nor does a heading under a title."""
    kept: list[Line] = []
    titled = False
    for at, one in enumerate(parsed):
        if one.kind is _Kind.PROSE:
            continue
        is_title = one.kind is _Kind.TITLE
        line, later = one.line, parsed[at + 1 : at + _REACH]
        over_prose = later and later[0].kind is _Kind.PROSE
        after = next((other for other in later if other.kind is not _Kind.PROSE), None)
        if (is_title or one.line.after_blank) and one.kind is not _Kind.ITEM and over_prose:
            if after and after.kind is _Kind.ITEM:
                line = line._replace(text=line.text.rstrip(":") + ":")
            elif is_title and (after is None or after.kind is _Kind.TITLE):
                continue
        if not (titled and is_title and line.text.startswith("#") != kept[-1].text.startswith("#")):
            kept.append(line)
        titled = is_title
    return kept


def _one_answer(parsed: Sequence[_Parsed]) -> list[Line]:
    """The numbered items if there are any, or else the bullets; in either case the outermost."""
    items = [one for one in parsed if one.kind is _Kind.ITEM]
    listed = [one for one in items if one.depth < _MARGIN + _TABLE_INDENT] or items
    chosen = [one for one in listed if one.number] or listed
    outermost = min((one.depth for one in chosen), default=0)
    deepest = _MARGIN if outermost == _MARGIN - 1 else outermost  # bold or not is one list
    chosen = [one for one in chosen if one.depth <= deepest]
    lines = [one.line._replace(after_blank=False) for one in chosen]
    if sum(one.number == 1 for one in chosen) < 2:
        return lines
    return [line._replace(text=re.sub(r"^#?\d+[=.):]*\s*", "- ", line.text)) for line in lines]
