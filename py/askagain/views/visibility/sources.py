"""Cited sources: how often, in which role, and in whose company."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from askagain.dataset.cells import Dataset
from askagain.dataset.outcomes import mentions
from askagain.model.chart import Chart
from askagain.model.run import Citation, Run
from askagain.model.table import Column, Row, Table
from askagain.views.common.columns import BRANDED, count, runs_link, shown_if
from askagain.views.common.histogram import histogram
from askagain.views.visibility.counts import CellCounts
from askagain.views.visibility.roles import OWN, Roles

_COLUMNS = (
    Column("domain", "Source"),
    Column("engine", "Engine"),
    Column("role", "Role", help="Any role but “unrelated” counts as a third-party citation."),
    shown_if(BRANDED, False),
    count("cited", "Cited"),
    count("runs", "Runs"),
    Column("cited_rate", "Cited", "share", public=True, of=("cited", "runs")),
    count("with_target", "With the target", "Runs that cite it and name the target."),
    count("with_competitors", "With competitors", "Runs that cite it and name a competitor."),
)


def source_tables(data: Dataset, roles: Roles, rivals: frozenset[str]) -> list[Table]:
    """Every source per engine, and those cited beside competitors and never beside the target."""
    target = data.study.target or ""
    rows: list[Row] = []
    for engine in data.engines:
        runs = [
            coded
            for cell in data.cells
            if cell.engine == engine and not data.is_branded(cell)
            for coded in cell.valid
            if coded.citations is not None
        ]
        domains = [{c.domain for c in coded.citations or ()} for coded in runs]
        pairs = list(zip(runs, domains, strict=True))
        cited = Counter(chain.from_iterable(domains))
        ours = Counter(chain.from_iterable([d for coded, d in pairs if mentions(coded, target)]))
        theirs = Counter(
            chain.from_iterable([d for c, d in pairs if not rivals.isdisjoint(c.brands or ())])
        )
        labels = _role_labels(set().union(*[coded.citations or () for coded in runs]), roles)
        rows += [
            {
                "domain": domain,
                "engine": engine,
                "role": labels[domain],
                "branded": False,
                "cited": times,
                "runs": len(runs),
                "cited_rate": times / len(runs),
                "with_target": ours.get(domain, 0) if target else None,
                "with_competitors": theirs.get(domain, 0),
            }
            for domain, times in cited.items()
            if domain
        ]
    rows.sort(key=lambda row: (-row["cited"], row["domain"], row["engine"]))  # type: ignore[operator]
    gaps = [r for r in rows if r["with_competitors"] and r["with_target"] == 0 and r["role"] != OWN]
    link = runs_link("domain", "engine", "branded")
    note = "On unbranded prompts, most cited first."
    title = "Sources cited beside competitors and never beside the target"
    return [
        Table.of_rows("sources", "Sources", _COLUMNS, rows, note=note, link=link),
        Table.of_rows("source_gaps", title, _COLUMNS, gaps, link=link, folded=not gaps),
    ]


def _role_labels(citations: set[Citation], roles: Roles) -> dict[str | None, str]:
    """A domain's pages can differ in role, as when a brand owns one path of it."""
    overall = roles.for_prompt(None)
    found: dict[str | None, set[str]] = {}
    for citation in citations:
        found.setdefault(citation.domain, set()).add(overall[citation])
    return {domain: ", ".join(sorted(names)) for domain, names in found.items()}


def overlap_chart(tallies: Sequence[CellCounts]) -> Chart:
    overlaps: dict[str, list[float]] = {}
    runs: dict[str, list[tuple[Run, Run]]] = {}
    for tally in tallies:
        runs.setdefault(tally.cell.engine, []).extend(tally.overlapping)
        overlaps.setdefault(tally.cell.engine, []).extend(tally.source_overlaps)
    return Chart(
        "source_overlap",
        "How far the sources of consecutive runs overlap",
        "bars",
        histogram(sorted(overlaps.items()), bins=5, runs_of=lambda engine, at: runs[engine][at]),
        label_title="Jaccard",
        value_title="Pairs of runs",
        unit="count",
        panel_title="Engine",
        note="One minus Jaccard is not the chance that a page disappears.",
    )
