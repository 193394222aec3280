"""Four doors between a page and an answer: access, indexing, retrieval and selection."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cache
from itertools import chain

from askagain.coding.citations.urls import page_of
from askagain.dataset.cells import Dataset
from askagain.dataset.outcomes import mentions
from askagain.metrics.intervals import wilson
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Focus, Notice, Result
from askagain.model.run import CodedRun
from askagain.model.study import Study
from askagain.model.table import Column, Missing, Row, Table, Value
from askagain.model.wording import counted, listing
from askagain.views.common.columns import ENGINE, count, estimate, runs_link
from askagain.views.doors.pages import (
    LOGGED,
    UNKNOWN,
    listed_pages,
    log_by_page,
    logged_state,
    pages_without_site,
)
from askagain.views.doors.robots import blocks_for, robots_sentences, robots_table
from askagain.views.registry import DOORS

_RATES = {
    "retrieved": ("Retrieved", "Runs whose search results held the page."),
    "cited": ("Cited", "Runs that cite the page."),
    "named": ("Named when retrieved", "Of the runs that retrieved it, those naming the target."),
}


def access_state(study: Study, engine: str, until: date) -> str:
    """The access door over all logged pages, in a word or two."""
    states = [logged_state(entries, engine, until) for entries in log_by_page(study).values()]
    for door, closed in (("allowed", "blocked"), ("fetched", "not fetched")):
        if shut := sum(state[door] is False for state in states):
            return closed if shut == len(states) else f"{shut} of {len(states)} pages {closed}"
    for door in ("fetched", "allowed"):
        if opened := sum(state[door] is True for state in states):
            return door if opened == len(states) else f"{opened} of {len(states)} pages {door}"
    return UNKNOWN.reason


def doors(data: Dataset, _focus: Focus, progress: Progress = silent) -> Result:
    study = data.study
    log = log_by_page(study)
    listed = listed_pages(data)
    pages, addresses = list(listed), list(chain.from_iterable(listed.values()))
    rows: list[Row] = []
    for engine in reported(data.engines, len(data.engines), "Following pages", progress):
        runs = [coded for cell in data.cells if cell.engine == engine for coded in cell.valid]
        for page, counts in zip(pages, _counts(runs, pages, study.target), strict=True):
            state = logged_state(log.get(page, ()), engine, study.filters.end or date.max)
            row: dict[str, Value] = {"page": page, "engine": engine, **state}
            row["kept_out"] = kept_out = tuple(blocks_for(study, listed[page], engine))
            row["why"] = f"robots.txt blocks {listing(kept_out)}" if kept_out else ""
            row["logged"] = tuple(
                door if seen else f"not {door}" for door, seen in state.items() if seen != UNKNOWN
            )
            for stem, (hits, total) in counts.items():
                row |= _rate_values(stem, hits, total, captured=counts["retrieved"][1] > 0)
            rows.append(row | {"drops_out": _drops_out(row)})
    rows.sort(key=lambda row: pages.index(str(row["page"])))
    robots = robots_table(study, addresses)
    uncaptured = rows and all(isinstance(row["retrieved_rate"], Missing) for row in rows)
    advice = Notice("Retrieval was not captured. Add a filled search results column to see it.")
    siteless = tuple(pages_without_site(study))
    notices = [Notice(f"{one.message} {one.remedy}", "warning") for one in siteless]
    return Result(
        DOORS.name,
        DOORS.title(data.study),
        (*_summary(rows, has_runs=bool(data.entries)), *robots_sentences(study, robots, addresses)),
        blocks=(*notices, *([advice] if uncaptured else []), _doors_table(rows), robots),
        method={"target": study.target, "confidence": 0.95},
        problems=siteless,
        tabs={"Pages": ("doors",), "Crawlers": ("robots",)} if rows else {},
        how=(
            "Access and indexing are the latest entries in your log. Retrieval comes from the "
            "runs' search results and selection from their citations, over all valid runs of an "
            "engine. Each door is recorded apart, and any may be unknown.",
            "The pages are those in the log, the trial's page, and the target's pages that are "
            "cited or retrieved most.",
            "A crawler follows the group in robots.txt that names it, or else the group for all. "
            "The longest matching rule wins. A block shuts the access door of the engines that "
            "search with that crawler.",
        ),
        limits=(
            "An open door promises nothing about the next one.",
            "The intervals pool runs over prompts, so they describe these prompts only.",
        ),
    )


def _counts(
    runs: Sequence[CodedRun], pages: Sequence[str], target: str | None
) -> list[dict[str, tuple[int, int]]]:
    wanted, normalised = set(pages), cache(page_of)
    citing = [coded.citations for coded in runs if coded.citations is not None]
    cited = Counter(chain.from_iterable([wanted & {c.page for c in found} for found in citing]))
    searched = [
        (wanted.intersection(map(normalised, results)), mentions(coded, target) if target else None)
        for coded in runs
        if (results := coded.run.search_results) is not None
    ]
    if not any(coded.run.search_results for coded in runs):
        searched = []  # a column that is blank throughout was not captured
    retrieved = Counter([page for found, _ in searched for page in found])
    named = Counter([(page, hit) for found, hit in searched for page in found])
    return [
        {
            "retrieved": (retrieved[page], len(searched)),
            "cited": (cited[page], len(citing)),
            "named": (named[page, True], named[page, True] + named[page, False]),
        }
        for page in pages
    ]


def _rate_values(stem: str, hits: int, total: int, *, captured: bool) -> dict[str, Value]:
    keys = [stem, *(f"{stem}_{part}" for part in ("runs", "rate", "low", "high"))]
    if not total:
        why = "not applicable" if stem == "named" and captured else "not captured"
        return dict.fromkeys(keys, Missing(why))
    return dict(zip(keys, (hits, total, hits / total, *wilson(hits, total)), strict=True))


def _drops_out(row: Row) -> str:
    """The first door known to be shut."""
    if row["allowed"] is False or row["fetched"] is False or row["kept_out"]:
        return "access"
    if row["indexed"] is False:
        return "indexing"
    if str(row["page"]).lstrip().startswith("/"):
        return "unknown"
    if isinstance(row["cited"], int) and row["cited"]:
        return "gets through"
    if isinstance(row["named"], int) and row["named"]:
        return "named, not cited"
    if row["retrieved"] == 0:
        return "retrieval"
    return "selection" if isinstance(row["retrieved"], int) and row["cited"] == 0 else "unknown"


def _doors_table(rows: Sequence[Row]) -> Table:
    columns = [
        Column("page", "Page"),
        ENGINE,
        Column("drops_out", "Drops out at", help="The first door known to be shut.", caption="why"),
        Column("why", "Why", shown=False),
        Column("logged", "Your log", "list", shown=any(row["logged"] for row in rows)),
        *(Column(door, door.capitalize(), "flag", shown=False) for door in LOGGED),
        Column("kept_out", "Crawlers that robots.txt blocks", "list", shown=False),
    ]
    for stem, (label, about) in _RATES.items():
        of = (stem, f"{stem}_runs")
        columns += [count(of[0], f"{label}, runs"), count(of[1], f"{label}, out of")]
        columns += estimate(f"{stem}_rate", label, "share", about, bounds=stem, of=of)
    link = runs_link("page", "engine")
    return Table.of_rows(
        "doors", "Each page on each engine", columns, rows, link=link, folded=not rows
    )


def _summary(rows: Sequence[Row], *, has_runs: bool) -> tuple[str, ...]:
    sentences = []
    if rows:
        ends = Counter(row["drops_out"] for row in rows)
        shut = [door for door in ("access", "indexing", "retrieval", "selection") if ends[door]]
        words = f"Of {counted(len(rows), 'pairing')} of a page and an engine, "
        parts = [f"{ends['gets through']:,} got through to a citation"]
        named = ends["named, not cited"]
        parts += [f"{named:,} to a mention without one"] if named else []
        parts += [f"{ends[door]:,} stopped at {door}" for door in shut]
        parts += [f"{ends['unknown']:,} cannot be told"] if ends["unknown"] else []
        sentences.append(f"{words}{listing(parts, 7)}.")
        if stuck := [row for row in rows if row["drops_out"] in shut]:
            places = [
                f"{r['page']} at {r['drops_out']} on {r['engine'] or 'the engine'}" for r in stuck
            ]
            sentences.append(f"Stopped: {listing(places, 3)}.")
        if any(row["kept_out"] and isinstance(row["cited"], int) and row["cited"] for row in rows):
            sentences.append("A blocked page was still cited, perhaps from before the block.")
    elif has_runs:
        sentences.append("No page to follow yet. Add one to the log, or the target's domain.")
    else:
        sentences.append("With no runs open, only a robots.txt can be checked.")
    return tuple(sentences)
