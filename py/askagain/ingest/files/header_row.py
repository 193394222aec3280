"""Find the row of headings, and tell a table from typed lists of names."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from askagain.ingest.cell_words import trimmed
from askagain.ingest.columns.profile import Profile
from askagain.ingest.columns.reshaping import series_of
from askagain.ingest.files.grid import Record, filled
from askagain.ingest.pasted.labels import has_digit, is_label_of_list
from askagain.ingest.roles import KNOWN_NAMES, fills, name_of, squeezed

TOP_ROWS = 60
_PLAIN = ("label", "phrase", "engine", "status", "empty")
_NO_NAMES = ("prose", "statement", "question", "address", "site", "truth", "verdict", "json")


class Header(NamedTuple):
    row: int  # from 1; 0 where there is none
    known: int = 0  # how many of its headings were recognised


def find_header(top: Sequence[Record], wanted: frozenset[str]) -> Header:
    """`wanted` holds the squeezed headings that the user named."""
    counts = [filled(record) for record in top]
    known = [_known(record, wanted) for record in top]
    series = [_series_in(record) for record in top]
    # “Brand A” and “Brand B” are headings only if no other row holds such a series.
    if len(set(series) - {()}) == 1 and any(
        n and not own for n, own in zip(counts, series, strict=True)
    ):
        known = [max(n, len(own) * (len(own) > 1)) for n, own in zip(known, series, strict=True)]
    if any(known):
        # Title rows are narrower than the headings below them; rows of data are not.
        place = max(range(len(top)), key=lambda i: (known[i] and counts[i] + known[i], -i))
        if known[place] > 1 or max(counts[:place], default=0) < counts[place]:
            return Header(place + 1, known[place])
    if not (usual := Counter(count for count in counts if count > 1).most_common(1)):
        return Header(0)
    place = next(i for i, count in enumerate(counts) if count >= min(usual[0][0], 3))
    # Unfamiliar headings are plain words, over cells of which some are not.
    heads = [Profile([cell]).kind for cell in top[place][:100]]
    is_numbered = all(has_digit(row[0]) for row in top[place + 1 :] if filled(row) > 1)
    stands_out = any(kind not in _PLAIN for kind in _kinds(top[place + 1 :]))
    stands_out |= is_numbered and len(top) > place + 2
    is_plain = all(kind in (*_PLAIN, "question") for kind in heads) and heads[0] != "question"
    return Header(place + 1 if is_plain and stands_out and not has_digit(top[place][0]) else 0)


def _kinds(body: Sequence[Record]) -> list[str]:
    """The kind of each column. Empty unless most rows have the same width."""
    rows = [record for record in body if filled(record) > 1]
    width, times = next(iter(Counter(map(len, rows)).most_common(1)), (0, 0))
    even = [record for record in rows if len(record) == width and times * 5 >= len(rows) * 4]
    return [Profile(cells).kind for cells in zip(*(row[:100] for row in even), strict=True)]


def _known(record: Record, wanted: frozenset[str]) -> int:
    cells = [cell for cell in map(trimmed, record[:500]) if cell]
    count = len({name_of(c) for c in cells if name_of(c) in KNOWN_NAMES or squeezed(c) in wanted})
    # "r2,Status" is a run that names a brand.
    is_run = count == 1 and has_digit(cells[0]) and squeezed(cells[0]) not in wanted
    return 0 if is_run else count


def _series_in(record: Record) -> tuple[str, ...]:
    return tuple(c for c in map(trimmed, record[:50]) if 0 < len(c) < 30 and series_of(c))


def holds_lists(top: Sequence[Record], header: Header, separator: str, *, compared: bool) -> bool:
    """Whether the text is lists of names, as people type them. `compared`: lists are expected."""
    cells = [trimmed(cell) for cell in top[header.row - 1]] if header.row else []
    named = [cell for cell in cells if name_of(cell) in KNOWN_NAMES]
    if len(named) == filled(cells) > 0 and len(named) < 3 and fills("run", named[0]):
        return fills("brands", named[-1]) or any("|" in "".join(row) for row in top)
    if separator == "|" and not any(fills(r, c) for c in named for r in ("prompt_text", "engine")):
        return not any(fills("run", cell) for cell in named)  # a table within an answer
    if header.known > 1:
        return False
    is_ranked = header.known and all(fills("position", cell) for cell in named)
    if header.known and not is_ranked and not fills("run", named[0] if named else ""):
        return filled(cells) == 1 and (fills("brands", cells[0]) or fills("entity", cells[0]))
    firsts = [record[0] for record in top if filled(record)]
    if 3 * sum(bool(re.match(r"(\d+\.|[-*]) \*\*", cell)) for cell in firsts) > len(firsts):
        return True  # the items of answers, whose sentences have commas
    kinds = _kinds(top[header.row :])
    if compared or all(map(is_label_of_list, filter(None, cells[1:] or ["-"]))):
        return not any(kind in ("prose", "statement", "truth") for kind in kinds[1:] if header.row)
    is_rich = any(kind in _NO_NAMES for kind in kinds[1:]) or kinds[:1] in (["question"], ["prose"])
    has_counts = "number" in kinds[1:-1] or (header.row > 0 and "number" in kinds[1:])
    return not (is_rich or has_counts or (header.row > 0 and filled(cells) > 2 and not is_ranked))
