"""What the user has declared. The study file is these classes as JSON."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

FORMAT = 3
SEARCHED_FOR = "Search Console"  # the origin of a prompt that was taken from there

Items = Literal["brands", "domains", "urls"]
Outcome = Literal["mention", "own_citation"]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
SourceRoleName = Literal["mentions", "validates", "compares", "competes", "unrelated"]
ReportSection = Literal[
    "contests", "said", "sources", "traffic", "changes", "actions", "trial", "quotes", "table"
]
Preset = Literal["four_weeks", "week", "month", "quarter", "all"]
Language = Literal["en", "de", "fr", "es"]
Maker = Literal["openai", "anthropic", "google"]
OneOrMore = str | tuple[str, ...] | None
VersionKind = Literal[
    "roster",
    "engine",
    "model",
    "parser",
    "aliases",
    "urls",
    "retries",
    "cadence",
    "intervention",
    "other",
]


@dataclass(frozen=True)
class Brand:
    """A tracked brand. All but the target, its parent and its variants are competitors."""

    name: str
    aliases: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    parent: str | None = None
    case_sensitive: bool = False
    exclusions: tuple[str, ...] = ()  # phrases that contain the name and are not the brand


@dataclass(frozen=True)
class Settings:
    """Policies and parameters. Each result prints those that it used."""

    # Coding
    names: Literal["folded", "exact"] = "folded"
    brand_source: Literal["auto", "listed", "answer"] = "auto"  # auto prefers a run's own list
    roll_up: bool = False
    ordered: bool = False
    first_mention_order: bool = False
    uncited_days: Literal["ask", "not_captured", "cited_nothing"] = "ask"
    # Pairs of runs
    items: Items = "brands"
    empty_pairs: Literal["agree", "skip"] = "agree"
    resamples: int = 2000
    seed: int = 1
    # Agreement
    universe: Literal["observed", "tracked"] = "observed"
    pairing: Literal["all", "same_repeat", "same_week"] = "all"
    aggregation: Literal["prompts", "pairs"] = "prompts"
    absence: Literal["drop_item", "absent"] = "drop_item"  # for an item whose absence is unknown
    k: int = 3
    top_k_denominator: Literal["k", "shorter", "observed"] = "k"
    rbo_p: float = 0.9
    rbo_ties: Literal["a", "b", "w"] = "b"
    rbo_kind: Literal["extrapolated", "finite"] = "extrapolated"
    rbo_depth: int | None = None
    # Rates and reports
    window: Literal["week", "four_weeks", "dates"] = "week"
    week_start: Weekday = "monday"
    min_mention_runs: int = 7
    min_source_runs: int = 8
    min_days: int = 14


@dataclass(frozen=True)
class Filters:
    """Which runs the views use. An empty filter lets every run through.

    `start` and `end` set the period.
    """

    engines: tuple[str, ...] = ()
    start: date | None = None
    end: date | None = None
    run: OneOrMore = None
    prompt: OneOrMore = None
    topic: OneOrMore = None
    intent: OneOrMore = None
    stage: OneOrMore = None
    locale: OneOrMore = None
    origin: OneOrMore = None
    branded: bool | None = None
    segments: dict[str, tuple[str, ...]] = field(default_factory=dict)  # any others, by name

    @property
    def are_any(self) -> bool:
        return replace(self, segments={}) != Filters() or any(self.segments.values())

    def wanted(self, name: str) -> tuple[str, ...]:
        """The values that pass a filter of texts. None at all lets every run through."""
        value: OneOrMore = self.segments[name] if name in self.segments else getattr(self, name)
        return (value,) if isinstance(value, str) else value or ()


@dataclass(frozen=True)
class Period:
    """The days that every view speaks of. With neither end, `preset` follows the newest runs."""

    start: date | None = None
    end: date | None = None
    preset: Preset = "four_weeks"


@dataclass(frozen=True)
class FileOptions:
    """How to read one file. Whatever is None is guessed."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # 0 for none
    shape: str | None = None
    date_format: str | None = None
    list_separator: str | None = None
    engine: str | None = None  # for a file without that column; likewise the next two
    prompt: str | None = None
    day: date | None = None
    site: str | None = None  # for a log or an export whose pages are bare paths
    repeated_keys: Literal["ask", "separate", "same"] = "ask"
    columns: dict[str, str] = field(default_factory=dict)  # "" turns a role off
    uses: dict[str, Literal["segment", "brand", "unread"]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class KnownLayout:
    """How `file` was read, kept for files like it, whether or not it is still open."""

    file: str
    headings: tuple[str, ...]
    used: tuple[str, ...] = ()  # the headings that filled a role
    mapping: dict[str, str] = field(default_factory=dict)  # by filled column, its role or ""
    chosen: FileOptions = field(default_factory=FileOptions)
    date_order: str | None = None  # of day and month, if its dates showed that
    apart: tuple[str, ...] = ()  # similar files opened before it, which do not inherit its choices


@dataclass(frozen=True)
class Prompt:
    """An entry of the prompt roster."""

    id: str
    text: str = ""
    version: str = ""
    locale: str = ""
    intent: str = ""
    stage: str = ""
    origin: str = ""
    topic: str = ""


@dataclass(frozen=True)
class Engine:
    name: str
    surface: str = ""
    maker: Maker | None = None  # with the model, for request files
    model: str = ""


@dataclass(frozen=True)
class Lock:
    """The study's design as fixed on one day: a fingerprint of each part and of the whole."""

    day: date
    fingerprint: str
    parts: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class VersionEntry:
    """A declared change in how runs are measured, from `day` on. None means all."""

    day: date
    kind: VersionKind = "other"
    note: str = ""
    engine: str | None = None
    prompt: str | None = None
    earlier_text: str = ""  # the prompt's wording until then


@dataclass(frozen=True)
class SourceRole:
    """What another site does for the target, overall or for one prompt."""

    domain: str
    role: SourceRoleName
    prompt: str | None = None


@dataclass(frozen=True, kw_only=True)
class Anchor:
    """What a reviewed run is known by, since its key can pass to another run."""

    content: dict[str, str]  # digests of what it said, by field
    excerpt: str = ""
    prompt: str = ""
    prompt_text: str = ""
    engine: str = ""  # as its file has it
    run: str = ""  # only where its file gave one
    time: str = ""
    twin: int = 0  # how many runs just like it come before it
    alone: bool = False  # no other run of its prompt, engine and day said the same
    file: str = ""
    checksum: str = ""
    row: int = 0


Decision = Literal[
    "mentioned",
    "not_mentioned",
    "recommended",
    "not_recommended",
    "pick",
    "option",
    "passing",
    "against",
]


@dataclass(frozen=True)
class WrongClaim:
    """A figure that answers state of a brand, and that the analyst knows to be wrong."""

    brand: str
    figure: str
    right: str = ""


@dataclass(frozen=True)
class Override:
    """A reviewer's decision on one brand in one run: the anchor's, or else that with key `run`."""

    run: str
    brand: str
    decision: Decision
    reason: str
    sampled: bool = field(default=False, kw_only=True)  # the spot check drew this answer
    anchor: Anchor | None = field(default=None, kw_only=True)
    lost: bool = field(default=False, kw_only=True)  # worked out afresh whenever files are read
    migrated: bool = field(default=False, kw_only=True)  # `run` is a key for study/migrations.py


@dataclass(frozen=True)
class DoorEntry:
    """What the user observed of one page's access and indexing. None is unknown, or all engines."""

    page: str
    engine: str | None = None
    day: date | None = None
    allowed: bool | None = None
    fetched: bool | None = None
    indexed: bool | None = None
    note: str = ""


@dataclass(frozen=True)
class Robots:
    """One site's robots.txt, as pasted on `day`."""

    site: str
    text: str
    day: date | None = None


@dataclass(frozen=True)
class Registration:
    """A trial's design as registered, field by field as text, so that later edits can be named."""

    day: date
    fingerprint: str
    design: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Trial:
    targets: tuple[str, ...] = ()
    controls: tuple[str, ...] = ()
    start: date | None = None  # of the baseline; None takes every earlier run
    intervention: date | None = None
    end: date | None = None
    checkpoints: tuple[date, ...] = ()
    engine: str | None = None  # None judges each engine apart
    page: str | None = None
    outcome: Outcome = "mention"
    margin: float = 0.1
    retrievable: bool | None = None
    registration: Registration | None = None


@dataclass(frozen=True, kw_only=True)
class Writing:
    """What the analyst writes for one report."""

    headline: str = ""
    comment: str = ""
    reworded: dict[str, str] = field(default_factory=dict)  # by the step's id
    added: dict[str, str] = field(default_factory=dict)  # the analyst's own steps, by any id
    order: tuple[str, ...] = ()  # ids of the steps that come first
    quotes: tuple[str, ...] = ()  # digests of answers, since a key can pass to another run


@dataclass(frozen=True, kw_only=True)
class DatedWriting(Writing):
    """It prints only for this target and period. Undated runs have no days."""

    target: str | None = None
    start: date | None = None
    end: date | None = None


@dataclass(frozen=True, kw_only=True)
class ReportChoices(Writing):
    """Undated writing is tied to the period that the study opens on, and moved to `written`."""

    client: str | None = None  # the target for which the study's title, question and trial are
    agency: str = ""
    logo: str = ""  # a PNG or JPEG, as a data address
    colour: str = ""
    language: Language = "en"
    rows: str = ""  # the segment that makes the grid's rows
    left_out: tuple[ReportSection, ...] = ("table",)
    dropped: tuple[str, ...] = ()  # ids of steps
    written: tuple[DatedWriting, ...] = ()


@dataclass(frozen=True)
class Study:
    format: int = FORMAT
    title: str = ""
    question: str = ""
    synthetic: bool = False
    target: str | None = None
    brands: tuple[Brand, ...] = ()
    timezone: str = "UTC"
    columns: dict[str, str] = field(default_factory=dict)  # role to heading, for every file
    files: dict[str, FileOptions] = field(default_factory=dict)  # by file name
    engine_names: dict[str, str] = field(default_factory=dict)  # a file's label to the study's
    client_names: dict[str, str] = field(default_factory=dict)  # a file's label to a brand
    confirmed: dict[str, bool] = field(default_factory=dict)  # questions answered "as it was read"
    statuses: dict[str, Literal["valid", "failed"]] = field(default_factory=dict)
    settings: Settings = Settings()
    filters: Filters = Filters()
    period: Period = Period()
    roster: tuple[Prompt, ...] = ()
    engines: tuple[Engine, ...] = ()
    schedule: str = ""
    start: date | None = None
    end: date | None = None
    locks: tuple[Lock, ...] = ()
    versions: tuple[VersionEntry, ...] = ()
    sources: tuple[SourceRole, ...] = ()
    overrides: tuple[Override, ...] = ()
    wrong_claims: tuple[WrongClaim, ...] = ()
    doors: tuple[DoorEntry, ...] = ()
    robots: tuple[Robots, ...] = ()
    trial: Trial | None = None
    case_study: bool = False  # approved, so the public export may carry names
    layouts: tuple[KnownLayout, ...] = ()
    removed_brands: tuple[str, ...] = ()  # neither a brand list nor a decision brings these back
    report: ReportChoices = field(default_factory=ReportChoices)
    runs_per_week: int | None = None  # of each prompt on each engine
    eligibility_rule: str = ""  # in words, for whoever collects or reviews; likewise the next
    recommendation_rule: str = ""
