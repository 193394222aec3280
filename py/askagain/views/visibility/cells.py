"""The per-cell table that the visibility view and the weekly report share."""

from collections.abc import Callable, Sequence

from askagain.dataset.cells import Dataset
from askagain.metrics.intervals import wilson
from askagain.model.study import Settings
from askagain.model.table import Column, Mapped, Missing, Value
from askagain.views.common import columns
from askagain.views.common.columns import BRANDED, ENGINE, VERSION, count, estimate, shown_if
from askagain.views.visibility.counts import CellCounts, Count

Data = dict[str, Sequence[Value]]

# Each rate's field in CellCounts, the stem of its columns, its numerator's name, and its words.
RATES = (
    ("mention", "mention", "mentions", "Named", "Valid runs that name the target."),
    ("own", "own_citation", "own_citations", "Own site cited", "Valid runs citing the target."),
    (
        "third_party",
        "third_party",
        "third_party_citations",
        "Third party cited",
        "Valid runs citing a site that mentions, validates, compares or competes with the target.",
    ),
)


def _rate_columns(stem: str, hits: str, label: str, about: str) -> list[Column]:
    total = f"{stem}_runs"
    about += " Under it is the 95% Wilson interval."
    return [
        count(hits, f"{label}, runs", shown=False),
        count(total, f"{label}, out of", shown=False),
        *estimate(f"{stem}_rate", label, "share", about, bounds=stem, of=(hits, total)),
    ]


def _rate_data(counts: Sequence[Count | Missing], stem: str, hits: str) -> Data:
    parts = {
        one: (one,) * 5 if isinstance(one, Missing) else (*one, one.rate, *wilson(*one))
        for one in set(counts)
    }
    rows = [parts[one] for one in counts]
    keys = (hits, f"{stem}_runs", f"{stem}_rate", f"{stem}_low", f"{stem}_high")
    return {key: [row[place] for row in rows] for place, key in enumerate(keys)}


def _flags(tally: CellCounts, settings: Settings, *, check_span: bool) -> tuple[str, ...]:
    flags = []
    mention = tally.mention
    if (mention.total if isinstance(mention, Count) else tally.valid) < settings.min_mention_runs:
        flags.append(f"under {settings.min_mention_runs} runs")
    elif 0 < tally.source_runs < settings.min_source_runs:
        flags.append(f"under {settings.min_source_runs} runs for sources")
    if check_span:
        days = [entry.day for entry in tally.entries if entry.day]
        if days and (days[-1] - days[0]).days + 1 < settings.min_days:
            flags.append(f"under {settings.min_days} days")
    return tuple(flags)


def _zero_means(tally: CellCounts) -> str | None:
    if isinstance(tally.mention, Missing) or tally.mention.hits:
        return None
    return "competitors named instead" if tally.names_rival else "no tracked brand named"


def cell_data(tallies: Sequence[CellCounts], data: Dataset, *, check_span: bool) -> Data:
    def sources(value: Callable[[CellCounts], int]) -> Mapped:
        return Mapped(tallies, lambda t: value(t) if t.source_runs else t.no_sources)

    def overlap(part: int) -> Mapped:
        return Mapped(
            tallies, lambda t: o if isinstance(o := t.source_jaccard, Missing) else o[part]
        )

    thin = [_flags(t, data.study.settings, check_span=check_span) for t in tallies]
    has_rivals = not data.own.issuperset(data.tracked)
    zeros = [_zero_means(t) if has_rivals else None for t in tallies]
    found: Data = {
        "prompt": [t.cell.prompt for t in tallies],
        "prompt_text": [data.text_of(t.cell) for t in tallies],
        "engine": [t.cell.engine for t in tallies],
        "version": [str(t.cell.version) for t in tallies],
        "branded": [data.is_branded(t.cell) for t in tallies],
        "valid": [t.valid for t in tallies],
        "runs": [len(t.entries) for t in tallies],
        "excluded": [len(t.entries) - t.valid for t in tallies],
        "excluded_reasons": [
            tuple([f"{reason}: {n}" for reason, n in sorted(t.failures.items())]) for t in tallies
        ],
        "unclassified_citations": sources(lambda t: t.unclassified),
        "source_domains": sources(lambda t: t.sources.domains),
        "source_urls": sources(lambda t: t.sources.pages),
        "source_jaccard_mean": overlap(0),
        "source_jaccard_median": overlap(1),
        "thin": [bool(flags) for flags in thin],
        "notes": [
            (*flags, zero) if zero else flags for flags, zero in zip(thin, zeros, strict=True)
        ],
    }
    for field, stem, hits, *_ in RATES:
        found |= _rate_data([t.count(field) for t in tallies], stem, hits)
    flips = _rate_data([t.flips for t in tallies], "flip", "flips")
    found |= {"flips": flips["flips"], "flip_pairs": flips["flip_runs"]}
    return found | {"flip_rate": flips["flip_rate"]}


def identity_columns(data: Dataset) -> list[Column]:
    versioned = len({cell.version for cell in data.cells}) > 1
    return [columns.PROMPT_WITH_TEXT, columns.PROMPT_TEXT, ENGINE, shown_if(VERSION, versioned)]


def rate_columns() -> list[Column]:
    about = "Runs that gave an answer, over all runs. Failed runs are in no denominator."
    return [
        shown_if(BRANDED, False),
        Column("valid", "Valid runs", "count", about, public=True, of=("valid", "runs")),
        count("runs", "All runs"),
        count("excluded", "Excluded", shown=False),
        Column("excluded_reasons", "Excluded, by reason", "list", shown=False),
        *(column for _, *words in RATES for column in _rate_columns(*words)),
    ]


FLIP_COLUMNS = (
    count("flips", "Flips", shown=False),
    count("flip_pairs", "Consecutive pairs", shown=False),
    Column(
        "flip_rate",
        "Flips",
        "share",
        "Consecutive valid runs of which one names the target and the other does not.",
        public=True,
        of=("flips", "flip_pairs"),
    ),
)
SOURCE_COLUMNS = (
    count("source_domains", "Domains", "Distinct domains cited."),
    count("source_urls", "Pages", "Distinct pages cited."),
    count("unclassified_citations", "Unclassified", "Runs citing a source that has no role."),
    Column("source_jaccard_mean", "Source Jaccard, mean", "score", public=True),
    Column(
        "source_jaccard_median",
        "Source Jaccard, median",
        "score",
        "How far the sources of consecutive runs overlap.",
        public=True,
    ),
)
NOTE_COLUMNS = (
    Column("thin", "Thin", "flag", public=True, shown=False),
    Column("notes", "Notes", "list", "Thin data by the study's floors, and what a 0% means."),
)
