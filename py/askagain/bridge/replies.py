"""What the page receives. Its TypeScript types are generated from these classes."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from askagain.model.problem import Problem
from askagain.model.reading import Choice, FileReport
from askagain.model.result import Chart, Figure, Focus, Method, Notice
from askagain.model.study import Study


@dataclass(frozen=True)
class Issue:
    """A problem, with its place in words."""

    place: str
    message: str
    remedy: str
    field: str | None
    file: str | None
    row: int | None
    severity: Literal["error", "warning"]
    code: str

    @classmethod
    def of(cls, problem: Problem) -> "Issue":
        where = problem.column, problem.file, problem.row
        words = problem.place, problem.message, problem.remedy
        return cls(*words, *where, problem.severity, problem.code)


@dataclass(frozen=True)
class Refusal:
    issues: tuple[Issue, ...]
    reports: tuple[FileReport, ...] = ()


@dataclass(frozen=True)
class Heading:
    key: str
    label: str
    help: str
    numeric: bool
    sortable: bool


@dataclass(frozen=True)
class CellText:
    text: str
    under: str
    missing: bool


@dataclass(frozen=True)
class PageRow:
    cells: tuple[CellText, ...]
    focus: Focus


@dataclass(frozen=True)
class TablePage:
    rows: tuple[PageRow, ...]
    offset: int
    size: int
    matching: int


@dataclass(frozen=True)
class TableHead:
    """A folded table has no `first` page until it is opened."""

    name: str
    title: str
    note: str
    headings: tuple[Heading, ...]
    total: int
    opens: str | None
    searchable: bool
    first: TablePage | None


@dataclass(frozen=True)
class Block:
    """One of a notice, a table, or a chart with the table of its points."""

    notice: Notice | None = None
    chart: Chart | None = None
    table: TableHead | None = None


@dataclass(frozen=True)
class Answer:
    title: str
    summary: tuple[str, ...]
    figures: tuple[Figure, ...]
    blocks: tuple[Block, ...]
    method: Method
    how: tuple[str, ...]
    limits: tuple[str, ...]
    issues: tuple[Issue, ...]
    needs: Issue | None


@dataclass(frozen=True)
class Piece:
    name: str
    size: int


@dataclass(frozen=True)
class Unpacked:
    """A file of runs has no study. A project's `pieces` follow one another in the reply's bytes."""

    study: Study | None
    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Overview:
    """What the forms need to know of the loaded study. `study` holds the side tables' entries."""

    study: Study
    runs: int
    reports: tuple[FileReport, ...]
    warnings: int
    engines: tuple[str, ...]
    prompts: tuple[Choice, ...]
    traits: dict[str, tuple[str, ...]]
    repeats: tuple[str, ...]
    first_day: date | None
    last_day: date | None
    windows: tuple[Choice, ...]
    any_branded: bool
    changed_since_lock: tuple[str, ...]
    undeclared: tuple["UndeclaredChange", ...]


@dataclass(frozen=True)
class UndeclaredChange:
    day: date
    kind: str
    note: str
    engine: str | None
    prompt: str | None


@dataclass(frozen=True)
class Tallied:
    name: str
    runs: int


@dataclass(frozen=True)
class BrandHints:
    named: tuple[Tallied, ...]
    duplicates: tuple[tuple[str, ...], ...]
    untracked: tuple[Tallied, ...]
    merged_spellings: tuple[tuple[str, ...], ...]
    flagged: int


@dataclass(frozen=True)
class LabelHints:
    similar_engines: tuple[tuple[str, ...], ...]
    failures: tuple[Tallied, ...]


@dataclass(frozen=True)
class Candidate:
    id: str
    text: str
    baseline: str
