"""The marks of items, and the numbered lists and ranked tables of an answer."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

# Depths, outermost first: headings have 1 to 6 and a bold item 7. An indent adds to PLAIN.
PLAIN, TABLE = 8, 100
# The first word of an item's label, as in "Best overall: Acme".
AWARD = (
    r"(?i:best|top|runner|budget|overall|editor|our|my|premium|also|most|cheapest|easiest|winner"
    r"|for|great|honou?rable)\b"
)
AWARD_LABEL = rf"{AWARD}[^\n:–—]{{0,70}}?(?:[:–—]| - )"

_MEDALS = "🥇🥈🥉"
_MARGIN = r"[ \t\xa0\u3000>#*_]*+"
_EMOJI = r"(?:|[\u2600-\u27bf\u2b50\ufe0f\U0001f300-\U0001faff]{1,3}+ [*_]*+)"
_NUMBER = (
    r"\d{1,3}+(?:=?\\?[.．)）、，](?!\d|(?<=\.)(?:com|net|org|example|[a-z]{2})\b)"
    r"|\ufe0f?\u20e3|=?[:=](?=[ \t]++\S)|\t)"
    r"|(?<=#)\d{1,2}+(?:(?= )|:)"
)
# Alone, one of these is a heading such as "Top 5:" or a name. Its neighbours make it a number.
_DOUBTFUL_NUMBER = (
    r"\(\d\d?\)(?= )|\d\d? [-–—](?= [^\W\d]| \*)"
    r"|\d\d?(?:st|nd|rd|th)(?: [Pp]lace)?(?:[.:)]|(?=\*{0,3} [-–—] ))"
    r"|(?:No\.|Nr\.|Number|Rank|Top|Platz|Rang|Plads|Puesto) ?#?\d\d?"
    r"(?:[.:)](?!\d)|(?=\*{0,3} [-–—] )|(?<!Top \d)(?= [A-Z*]))"
    rf"|第\d\d?[名位]|[{_MEDALS}①-⑳❶-❿🔟]"
)
# For speed, the commonest mark comes first and a lookahead turns most lines away. The match runs
# on to the item's first letter.
_NUMBERED = re.compile(
    rf"(\n{_MARGIN}(?:\d\. |(?=[^-\nA-MOQSU-Za-z]){_EMOJI}(?:{_NUMBER}|{_DOUBTFUL_NUMBER}))"
    r"[^\w\n]{0,16}+_{0,3}+)"
)
MARK = re.compile(
    rf"(?:{_MARGIN}{_EMOJI}(?:({_NUMBER})|({_DOUBTFUL_NUMBER}))"
    r"|\s*+(?:> ?)*+(?:[-*•–+◦▪●·]|[a-z]\))(?=\s++\S))(?:[*_]{1,3}(?=\s))?\s*+"
)
TABLE_ROWS = re.compile(r"\n *+(\|[^\n]*+)\n *+\|[-:| ]++\r?((?:\n *+\|[^\n]*+)++)")
CELL = re.compile(r"\|((?:[^|\\\n]|\\.?)++|(?=\|))")
_RANK_HEADER = r"(?i)#|n[or]\.?|rank(?:ing)?|pos(?:ition|\.)?|place|platz|rang|puesto|排名|順位"
_RANK_CELL = rf"(#?\d\d?(?:st|nd|rd|th|[.)=]|\ufe0f?\u20e3)?|[{_MEDALS}])[ \d{_MEDALS}]*"
_NAME_HEADER = r"(?i)\b(?:name|brand|product|tool|app|model|company|vendor|provider|platform)\b"


class NumberedList(NamedTuple):
    """A numbered list, or a table with a column of ranks."""

    depth: int
    numbers: list[int]
    heads: list[int]  # where each item's first letter stands, or each row's name


def mark_of(line: str) -> tuple[int | None, int]:
    """An item's number, if any, and where its mark ends: at 0 if the line alone shows no item."""
    if not (found := MARK.match(line)) or found[2]:
        return None, 0
    return _value(found[1]) if found[1] else None, found.end()


def lists_in(text: str) -> list[NumberedList]:
    """Outer lists first, and then in the order written."""
    parts = _NUMBERED.split("\n" + text)
    heads = [*accumulate(map(len, parts), initial=-1)][2::2]
    lists = []
    for depth, numbers, items in _numbering(tuple(parts[1::2])):
        own = heads if len(items) == len(heads) else [heads[at] for at in items]
        lists.append(tuple.__new__(NumberedList, (depth, numbers, own)))  # thrice as fast
    if len(lists) > 1:
        lists = _counted_on(text, lists)
    return [*lists, *_ranked_tables("\n" + text)] if "|" in text else lists


def _value(mark: str) -> int:
    from unicodedata import numeric

    digits = re.search(r"\d+", mark)
    return int(digits[0]) if digits else _MEDALS.find(mark) + 1 or int(numeric(mark, 10))


def depth_of(line: str) -> int:
    words = line.lstrip()
    if words.startswith("#") and (heading := re.match(r"#{2,6}|# ", words)):
        return heading[0].count("#")
    indent = len(line[: len(line) - len(words)].expandtabs(4))
    return min(PLAIN + indent // 2 * 2, TABLE - 2)


@lru_cache(maxsize=1024)
def _numbering(openings: tuple[str, ...]) -> list[tuple[int, list[int], list[int]]]:
    """Each list's depth, numbers and items. Cached, since most answers have the same marks."""
    marks = [MARK.match(f"{opening[1:]}A") for opening in openings]
    items = [(at, m, _value(m[1] or m[2])) for at, m in enumerate(marks) if m and m.lastindex]
    seen = {(_style(mark), number) for _, mark, number in items}
    lists, latest = [], dict[int, tuple[int, list[int], list[int]]]()
    for at, mark, number in items:
        if mark[2] and not {(_style(mark), n) for n in (1, 2, max(number - 1, 1))} <= seen:
            continue
        depth = depth_of(mark.string)
        depth -= depth >= PLAIN and "**" in mark.string[: mark.start(mark.lastindex or 0)]
        before = latest[depth][1][-2:] if depth in latest else [0]
        counts_up = 1 < number >= before[-1] >= before[0] > 0
        counts_down = number + 1 == before[-1] <= before[0] and number > 0
        if not (counts_up or counts_down):
            latest[depth] = depth, [], []
            lists.append(latest[depth])
        latest[depth][1].append(number)
        latest[depth][2].append(at)
    return sorted(lists, key=itemgetter(0))


def _style(mark: re.Match[str]) -> str:
    return re.sub(r"\d+(?:st|nd|rd|th)?|^.$", "0", mark[2] or "")[:2]


def _counted_on(text: str, lists: list[NumberedList]) -> list[NumberedList]:
    """Markdown shows a list whose items are all written "1." as 1, 2, 3."""
    counted = {one.depth for one in lists if one.numbers != [1]}
    joined: list[NumberedList] = []
    for one in lists:
        if joined and (last := joined[-1]).depth == one.depth and one.depth not in counted:
            between = text[last.heads[-1] : one.heads[0]].split("\n")[1:-1]
            if not any(_parts_lists(line, one.depth) for line in between if line.strip()):
                last.numbers.append(len(last.numbers) + 1)
                last.heads.append(one.heads[0])
                continue
        joined.append(one._replace(numbers=[*one.numbers]))
    return joined


def _parts_lists(line: str, depth: int) -> bool:
    """Whether a line between two items is a title or an outer item, not the first one's text."""
    own, plain = depth_of(line), depth + depth % 2
    if own < PLAIN or depth < PLAIN - 1:
        return own <= depth
    is_sentence = line.rstrip().rstrip("*_)").endswith((".", "!"))
    return own < plain or (own == plain and not is_sentence and not mark_of(line)[1])


def _ranked_tables(lined: str) -> Iterator[NumberedList]:
    """`lined` is the text after a line break."""
    for table in TABLE_ROWS.finditer(lined):
        headers = [cell.strip(" *_\r") for cell in CELL.findall(table[1])]
        ranks = [at for at, cell in enumerate(headers) if re.fullmatch(_RANK_HEADER, cell)]
        if not ranks and headers[:1] != [""]:
            continue
        rank = ranks[0] if ranks else 0
        names = (at for at, cell in enumerate(headers) if re.search(_NAME_HEADER, cell))
        name, found = next(names, int(rank == 0)), NumberedList(TABLE, [], [])
        for row in re.compile(r"[^\n]++").finditer(lined, *table.span(2)):
            cells = list(CELL.finditer(lined, *row.span()))
            if len(cells) > max(rank, name) and (
                place := re.fullmatch(_RANK_CELL, cells[rank][1].strip(" *_\r"))
            ):
                found.numbers.append(_value(place[1]))
                words = re.sub(r"^[\W_]+", "", cells[name][1])
                found.heads.append(cells[name].end() - len(words) - 1)
        if found.heads:
            yield found
