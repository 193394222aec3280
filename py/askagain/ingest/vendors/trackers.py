"""Exports that are known by their headings: other trackers', and this product's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from askagain.ingest.cell_words import is_nothing, is_number
from askagain.ingest.files.grid import Cell, Grid, each_distinct, text_of
from askagain.ingest.ledger import Ledger
from askagain.ingest.roles import squeezed
from askagain.ingest.tables.list_cells import guess_separator, names_in
from askagain.ingest.tables.shapes import Preset

_TARGET = "Target named (derived)"


class Tracker(NamedTuple):
    name: str
    signature: str  # headings that it always has
    preset: Preset = Preset()  # with its usual spelling of each heading
    prepare: Callable[[Grid, Ledger], Grid] | None = None


def _column(grid: Grid, heading: str) -> list[str]:
    found = grid.find(heading)
    return each_distinct(text_of, grid.columns[found]) if found else [""] * len(grid.rows)


def _keep(grid: Grid, keep: list[bool], reason: str, ledger: Ledger) -> Grid:
    for row, kept in zip(grid.rows, keep, strict=True):
        if not kept:
            ledger.set_aside(row, reason)
    return grid.take([place for place, kept in enumerate(keep) if kept])


def _positive(text: str) -> str:
    number = text.strip("#% ")
    return str(float(number) > 0) if is_number(number) else ""


def _ansvisor(grid: Grid, ledger: Ledger) -> Grid:
    real = [text.upper() != "WARNING" for text in _column(grid, "created_at")]
    if not all(real):
        ledger.warn(
            "capped_export",
            "Ansvisor capped this export, so some runs are missing from it.",
            "Export shorter periods, and open them together.",
            grid.rows[real.index(False)],
        )
        grid = _keep(grid, real, "notice of a capped export", ledger)
    grid.columns[_TARGET] = each_distinct(_positive, _column(grid, "mention_count"))
    counts = _column(grid, "competitor_mentions")
    separator = guess_separator(counts)

    def named(text: str) -> Cell:
        pairs = (entry.rpartition(":") for entry in names_in(text, separator))
        return tuple(
            name if colon and is_number(count.strip()) else name + colon + count
            for name, colon, count in pairs
            if _positive(count) != "False"
        )

    grid.columns[grid.find("competitor_mentions") or ""] = each_distinct(named, counts)
    return grid


def _geo_aeo(grid: Grid, _ledger: Ledger) -> Grid:
    own = _column(grid, "Brand Mentions")
    grid.columns[_TARGET] = [_positive(text) or str(not is_nothing(text)) for text in own]
    return grid


def _oneglanse(grid: Grid, ledger: Ledger) -> Grid:
    keys = zip(_column(grid, "prompt"), _column(grid, "model"), strict=True)
    grid = _keep(grid, list(map(all, keys)), "summary row", ledger)
    scores = zip(_column(grid, "position"), _column(grid, "visibility"), strict=True)
    # `max` prefers "True" to "False", and both to the "" of an unscored answer.
    grid.columns[_TARGET] = [max(map(_positive, pair)) for pair in scores]
    return grid


def _canonry(grid: Grid, ledger: Ledger) -> Grid:
    """Canonry's CSV has `cited_urls_json` where its JSON has `citedUrls`."""

    def cells(name: str) -> Sequence[Cell]:
        found = grid.find(f"{name}_json") or grid.find(name)
        return grid.columns[found] if found else [None] * len(grid.rows)

    def cited(urls: Cell, domains: Cell, capture: str) -> Cell:
        filled = (x for x in (urls, domains) if not is_nothing(text_of(x)) and text_of(x) != "[]")
        return next(filled, None if capture.casefold() in ("failed", "unsupported") else ())

    citations = map(
        cited, cells("cited_urls"), cells("cited_domains"), _column(grid, "capture_status")
    )
    grid.columns[grid.find("cited_urls_json") or "cited_urls_json"] = list(citations)
    # Only Perplexity's grounding sources are search results. The others' are the cited ones.
    if found := grid.find("groundingSources[].uri") or grid.find("grounding_sources_json"):
        sources = zip(grid.columns.pop(found), _column(grid, "provider"), strict=True)
        grid.columns["grounding_sources_json"] = [
            cell if "perplexity" in provider.casefold() else None for cell, provider in sources
        ]
    return grid


TRACKERS = (
    Tracker("", "entity_id set_member", Preset({"entity": "entity_id"}, "long", guarded=True)),
    Tracker(
        "Profound citations",
        "run_id url hostname citationCategory",
        Preset(
            {"run": "run_id", "source_url": "url", "answer": "", "target_named": ""}, "citations"
        ),
    ),
    Tracker(
        "Profound export",
        "run_id platformId normalized_mentions",
        Preset({"run": "run_id", "engine": "platform", "position": ""}, "runs", list_separator=","),
    ),
    Tracker("Profound API export", "run_id prompt_type asset response", Preset({}, "runs")),
    Tracker(
        "Scrunch export",
        "brand_present competitors_present platform",
        Preset({"run": "id", "position": "", "entity": ""}, "runs"),
    ),
    Tracker(
        "Canonry export",
        "snapshot_id citation_state answer_mentioned",
        Preset(
            {
                "run": "snapshot_id",
                "time": "snapshot_created_at",
                "status": "",  # run_status describes the sweep, not this run
                "citations": "cited_urls_json",
                "search_results": "grounding_sources_json",
            },
            "runs",
            guarded=True,
        ),
        _canonry,
    ),
    Tracker(
        "Ansvisor export",
        "created_at mention_count competitor_mentions",
        Preset({"target_named": _TARGET, "competitors": "competitor_mentions"}, "runs"),
        _ansvisor,
    ),
    Tracker(
        "geo-aeo-tracker export",
        "provider visibility_score brand_mentions competitor_mentions",
        Preset({"target_named": _TARGET}, "runs", list_separator=";"),
        _geo_aeo,
    ),
    Tracker(
        "OneGlanse export",
        "prompt_run_at geo_score source_urls",
        Preset(
            {"time": "prompt_run_at", "target_named": _TARGET, "citations": "source_urls"}, "runs"
        ),
        _oneglanse,
    ),
    Tracker(
        "Elmo table",
        "brand_id web_search_enabled brand_mentioned",
        Preset({"run": "id", "engine": "model", "model": "version", "entity": ""}, "runs"),
    ),
    Tracker("Ahrefs export", "question response last_updated data_source", Preset({}, "runs")),
)
_AGGREGATES: Mapping[str, str] = {
    "asset visibility shareOfVoice": "Profound's summary",
    "prompt position visibility volume": "Peec's prompt summary",
    "domain used avg_citations": "Peec's domain summary",
    "url used_total avg_citations": "Peec's address summary",
}


@lru_cache(maxsize=64)
def _known_by(headings: tuple[str, ...]) -> tuple[str | None, Tracker | None]:
    """The name of the summary, and the tracker, that these headings match, if any."""
    present = {squeezed(heading.partition("[]")[0]) for heading in headings}

    def has(signature: str) -> bool:
        return present.issuperset(map(squeezed, signature.split()))

    summaries = () if present & {"response", "answer", "brands"} else _AGGREGATES.items()
    return (
        next((name for signature, name in summaries if has(signature)), None),
        next((tracker for tracker in TRACKERS if has(tracker.signature)), None),
    )


def recognise(grid: Grid, ledger: Ledger) -> tuple[Grid, Preset]:
    summary, tracker = _known_by(tuple(grid.columns))
    if summary:
        raise ledger.error(
            "aggregates",
            f"This is {summary}. It holds aggregates only, and the measures need single answers.",
            "Export the raw answers, with one row for each run.",
        )
    if tracker is None:
        return grid, Preset()
    if tracker.name:
        ledger.kind = f"{tracker.name} ({ledger.kind})"
    grid = tracker.prepare(grid, ledger) if tracker.prepare else grid
    found = {role: grid.find(h) if h else "" for role, h in tracker.preset.roles.items()}
    roles = {role: heading for role, heading in found.items() if heading is not None}
    return grid, replace(tracker.preset, roles=roles)
