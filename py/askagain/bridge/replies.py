"""What the page receives. Its TypeScript types are generated from these classes.

They are only built and sent. Each generated method adds to start-up, so `eq` and `repr` are off.
"""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal

from askagain.export.charts.layout import Layout
from askagain.model.problem import Action, Problem
from askagain.model.reading import Choice, FileReport
from askagain.model.result import Figure, Finding, Focus, Method
from askagain.model.selection import Basis
from askagain.model.study import Brand, DatedWriting, Engine, ReportSection, Study
from askagain.words import sentence

_PAGE_WORDS = {"overrides": "decisions", "timezone": "time zone", "rbo": "RBO", "min": "fewest"}


def _place(problem: Problem) -> str:
    """A setting is named in words. Only someone mending a study file needs its key."""
    if problem.file or problem.row or not problem.column:
        return problem.place
    section, _, rest = problem.column.partition(".")
    if section == "files":
        return rest.rpartition(".")[0] or "Files"
    path = rest if section == "settings" and rest else problem.column
    numbered = re.sub(r"\[(\d+)\]", lambda found: f", entry {int(found[1]) + 1}", path)
    words = numbered.replace(".", ", ").replace("_", " ")
    words = re.sub(r"\w+", lambda found: _PAGE_WORDS.get(found[0], found[0]), words)
    return words[:1].upper() + words[1:]


@dataclass(eq=False, repr=False, kw_only=True)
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
    actions: tuple[Action, ...]
    doubt: bool

    @classmethod
    def of(cls, problem: Problem) -> "Issue":
        return cls(
            place=_place(problem),
            message=problem.message,
            remedy=(problem.page_remedy or problem.remedy).strip(),
            field=problem.column,
            file=problem.file,
            row=problem.row,
            severity=problem.severity,
            code=problem.code,
            actions=problem.actions,
            doubt=problem.doubt,
        )


@dataclass(eq=False, repr=False)
class Refusal:
    issues: tuple[Issue, ...]
    reports: tuple[FileReport, ...] = ()


@dataclass(eq=False, repr=False)
class ShownFinding:
    """A finding, in words."""

    text: str
    heading: str
    tone: Literal["info", "warning", "good"]
    basis: Basis | None
    actions: tuple[Action, ...]

    @classmethod
    def of(cls, found: Finding) -> "ShownFinding":
        heading = sentence(found.heading) if found.heading else ""
        return cls(sentence(found), heading, found.tone, found.basis, found.actions)


@dataclass(eq=False, repr=False)
class Heading:
    key: str
    label: str
    help: str
    numeric: bool
    sortable: bool


@dataclass(eq=False, repr=False)
class CellText:
    text: str
    under: str
    missing: bool
    basis: Basis | None


@dataclass(eq=False, repr=False)
class PageRow:
    cells: tuple[CellText, ...]
    focus: Focus
    opens: bool


@dataclass(eq=False, repr=False)
class TablePage:
    rows: tuple[PageRow, ...]
    offset: int
    size: int
    matching: int


@dataclass(eq=False, repr=False)
class TableHead:
    """One that is folded, or behind a later tab, has no `first` page: that is asked for later."""

    name: str
    title: str
    note: str
    headings: tuple[Heading, ...]
    total: int
    opens: str | None
    searchable: bool
    folded: bool
    first: TablePage | None


@dataclass(eq=False, repr=False)
class Block:
    """One of a remark, a table, or a chart with the table of its points."""

    remark: ShownFinding | None = None
    chart: Layout | None = None
    point_bases: tuple[Basis | None, ...] = ()
    table: TableHead | None = None
    tab: str = ""


@dataclass(eq=False, repr=False, kw_only=True)
class ShownResult:
    title: str
    glance: str  # the Overview's first screen as escaped HTML, which stands in for its summary
    summary: tuple[ShownFinding, ...]
    restated: tuple[ShownFinding, ...]  # the rest of the summary
    caveats: tuple[ShownFinding, ...]
    caption: str  # for a chart that is saved, and so leaves the period and the caveats behind
    figures: tuple[Figure, ...]
    tabs: tuple[str, ...]
    blocks: tuple[Block, ...]
    method: Method
    how: tuple[str, ...]
    limits: tuple[str, ...]
    issues: tuple[Issue, ...]
    needs: Issue | None


@dataclass(eq=False, repr=False)
class Piece:
    name: str
    size: int


@dataclass(eq=False, repr=False)
class NextStudy:
    study: Study
    files: tuple[str, ...]  # the names of those that it keeps


@dataclass(eq=False, repr=False, kw_only=True)
class EngineBatch:
    name: str
    engine: Engine  # as the study declares it, perhaps under an earlier name
    requests: int
    ending: str
    remarks: tuple[str, ...]


@dataclass(eq=False, repr=False)
class CountedLogs:
    replaced: tuple[str, ...]  # the ids of the held files that were logs
    pieces: tuple[Piece, ...]


@dataclass(eq=False, repr=False)
class Unpacked:
    """What a project, study file or zip holds. `pieces` follow each other in the reply's bytes."""

    study: Study | None
    pieces: tuple[Piece, ...] = ()
    accepted: "LastAccepted | None" = None
    is_project: bool = False


@dataclass(eq=False, repr=False)
class LastAccepted:
    """What last gave results, in a project saved with a fault. `inputs` counts among its pieces."""

    study: Study
    inputs: tuple[int, ...]


@dataclass(eq=False, repr=False, kw_only=True)
class StudyFacts:
    """What the forms need to know of the loaded study. `study` holds the side tables' entries."""

    study: Study
    titles: dict[str, str]  # by view
    runs: int
    site_files: tuple[str, ...]
    clients: int  # the values of a client column
    other_client: str | None  # whom the study was written for, if not the target
    has_rivals: bool  # some answer under the filters names a tracked one
    reports: tuple[FileReport, ...]
    warnings: int
    engines: tuple[str, ...]
    prompts: tuple[Choice, ...]
    segments: tuple["SegmentValues", ...]
    segment_filters: dict[str, tuple[str, ...]]  # with the one that keeps to the target's rows
    is_confirmed: bool  # its files are like earlier ones, and leave no question
    questions: int
    engine_titles: dict[str, str]  # the usual names, for labels that a script made
    repeats: tuple[str, ...]
    file_name_parts: tuple[str, ...]  # the client and the date
    periods: tuple[Action, ...]  # each choice with its edit; none where there is nothing to choose
    period: int  # which is in force, or -1 for other dates
    period_start: date | None
    period_end: date | None
    filters: tuple[Action, ...]  # each one in force, with the edit that lifts it
    any_branded: bool
    changed_since_lock: tuple[str, ...]
    undeclared: tuple["UndeclaredChange", ...]


@dataclass(eq=False, repr=False)
class SegmentValues:
    name: str
    label: str
    values: tuple[str, ...]


@dataclass(eq=False, repr=False)
class Chip:
    name: str
    position: float | None
    parts: tuple[str, ...] = ()  # what it can be split into


@dataclass(eq=False, repr=False)
class ListRead:
    """With `fields` and its chips as `brands`, it is a line of JSON that reads as the same run."""

    label: str
    chips: tuple[Chip, ...]
    fields: dict[str, str]
    next_position: float | None


@dataclass(eq=False, repr=False)
class PasteRead:
    """`lists` is empty where there are too many to show, or the runs have no lists."""

    lists: tuple[ListRead, ...] = ()
    dropped: tuple[str, ...] = ()


@dataclass(eq=False, repr=False)
class UndeclaredChange:
    day: date
    kind: str
    note: str
    engine: str | None
    prompt: str | None


@dataclass(eq=False, repr=False)
class NameCount:
    name: str
    runs: int


@dataclass(eq=False, repr=False)
class BrandHints:
    named: tuple[NameCount, ...]
    duplicates: tuple[tuple[str, ...], ...]
    merged_spellings: tuple[tuple[str, ...], ...]
    flagged: int
    flagged_runs: Basis


@dataclass(eq=False, repr=False, kw_only=True)
class Proposed:
    """`brand` is a new one, or holds what to add to the brand of that name."""

    label: str
    count: str
    detail: str
    ticked: bool
    brand: Brand


@dataclass(eq=False, repr=False, kw_only=True)
class BrandProposal:
    title: str
    basis: str
    rivals: tuple[Proposed, ...]
    additions: tuple[Proposed, ...]


@dataclass(eq=False, repr=False, kw_only=True)
class FoundPrompt:
    id: str
    text: str
    about: str
    tags: str


@dataclass(eq=False, repr=False)
class LabelHints:
    similar_engines: tuple[tuple[str, ...], ...]
    failures: tuple[NameCount, ...]


@dataclass(eq=False, repr=False)
class Candidate:
    id: str
    text: str
    baseline: str


@dataclass(eq=False, repr=False)
class OfferedSection:
    name: ReportSection
    title: str
    lack: str  # why it would be empty


@dataclass(eq=False, repr=False)
class OfferedStep:
    id: str
    words: str  # before any rewording; empty for the analyst's own
    drops: tuple[Choice, ...]  # each of its pages or prompts, with its id


@dataclass(eq=False, repr=False)
class OfferedQuote:
    id: str
    label: str
    opening: str


@dataclass(eq=False, repr=False, kw_only=True)
class ReportForm:
    notices: tuple[ShownFinding, ...]
    sections: tuple[OfferedSection, ...]
    writing: DatedWriting
    last_writing: DatedWriting | None
    last_period: str
    headline: str  # the rule's
    steps: tuple[OfferedStep, ...]
    dropped: tuple[Choice, ...]
    quotes: tuple[OfferedQuote, ...]  # those chosen
    most_quotes: int
