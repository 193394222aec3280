"""What the sections hand to templates/client.html: words and rows, and no markup."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from askagain.dataset.dataset import Dataset
from askagain.model.grouping import by_key
from askagain.model.result import Result
from askagain.model.selection import Basis
from askagain.model.table import Value
from askagain.views.registry import View
from askagain.words import locale, say

DASH = "–"


class Material(NamedTuple):
    """What a report is made from. `shown` returns a view's result, as its screen has it."""

    data: Dataset
    shown: Callable[[View], Result]


class GridCell(NamedTuple):
    text: str
    aside: str = ""  # in small type
    look: str = ""  # its CSS class


GridRow = Sequence[str | GridCell]


@dataclass(frozen=True)
class ReportGrid:
    name: str
    heads: Sequence[GridCell]
    groups: Sequence[tuple[GridCell | None, Sequence[Sequence[GridCell]]]]  # each with its heading

    @classmethod
    def of(
        cls, name: str, heads: Sequence[str], rows: Sequence[GridRow], numeric: Container[int] = ()
    ) -> "ReportGrid":
        """A column that is blank in every row is left out. `numeric` columns align right."""
        kept = [at for at in range(len(heads)) if any(row[at] not in ("", DASH) for row in rows)]

        def cells(row: GridRow) -> list[GridCell]:
            given = [GridCell(one) if isinstance(one, str) else one for one in row]
            return [
                given[at]._replace(look="number") if at in numeric else given[at] for at in kept
            ]

        return cls(name, cells(heads), [(None, list(map(cells, rows)))])

    def grouped(self, headings: Sequence[GridCell]) -> "ReportGrid":
        """The same grid with its rows grouped, given the heading of each row."""
        groups = by_key(zip(headings, self.groups[0][1], strict=True))
        return replace(self, groups=list(groups.items()))


class QuotedLine(NamedTuple):
    look: str  # its kind of block
    level: int
    mark: str  # an item's number or bullet
    pieces: Sequence[str]  # every second one is the target's name


@dataclass(frozen=True)
class ReportPart:
    """A part of a section. Its fields print in this order, on one page if it has a title."""

    title: str = ""
    paragraphs: Sequence[str] = ()
    steps: Sequence[Mapping[str, object]] = ()
    quoted: Sequence[QuotedLine] = ()
    bullets: Sequence[str] = ()
    grid: ReportGrid | None = None
    wins: Mapping[str, object] | None = None
    notes: Sequence[str] = ()


def notes(conditions: Mapping[str, object], **values: object) -> list[str]:
    """The entries of words/en/client.py whose condition holds."""
    return [say(f"client.{name}", **values) for name, holds in conditions.items() if holds]


def first_of(shown: int, rows: int) -> list[str]:
    return notes({"first_rows": shown < rows}, shown=shown, rows=rows)


def opens(basis: Basis | None) -> str:
    return basis.as_text() if basis else ""


def share_or_dash(value: Value) -> str:
    return locale.share(value) if isinstance(value, int | float) else DASH
