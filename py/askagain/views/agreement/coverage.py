"""Each brand on each engine: mentioned, recommended, cited and placed near the top."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from askagain.dataset.cells import Dataset
from askagain.dataset.kept import kept
from askagain.model.ordering import natural
from askagain.model.run import CodedRun, parted_by_ties, places_taken
from askagain.model.study import Study
from askagain.model.table import NOT_CAPTURED, Column, Missing, Table, Value
from askagain.views.agreement.measures import NO_ORDER
from askagain.views.agreement.pairing import ranking_without, tracked_names
from askagain.views.common.columns import BRAND, ENGINE, count, runs_link, shown_if


class _Event(NamedTuple):
    """How often each brand had an event, among the runs of one engine that captured it."""

    hits: Counter[str] | dict[str, float]
    runs: int
    unknown: Counter[str]
    uncaptured: Missing = NOT_CAPTURED

    def values(self, brand: str) -> tuple[Value, Value, Value]:
        total = self.runs - self.unknown.get(brand, 0)
        if not total:
            return (Missing("never observed") if self.runs else self.uncaptured,) * 3
        hits = self.hits.get(brand, 0)
        return hits / total, hits, total


def _events(runs: Sequence[CodedRun], study: Study) -> dict[str, _Event]:
    def unknown(among: Sequence[CodedRun]) -> Counter[str]:
        if study.settings.absence == "absent":
            return Counter()
        return Counter(chain.from_iterable([coded.unknown for coded in among]))

    named = [coded for coded in runs if coded.brands is not None]
    judged = [coded for coded in runs if coded.recommended is not None]
    ranked = [coded for coded in runs if coded.ranking is not None]
    owners = [{c.owner for c in coded.citations} for coded in runs if coded.citations is not None]
    mentions = Counter(chain.from_iterable([coded.brands or () for coded in named]))
    advice = Counter(chain.from_iterable([coded.recommended or () for coded in judged]))
    cited = Counter(filter(None, chain.from_iterable(owners)))
    return {
        "mention": _Event(mentions, len(named), unknown(named)),
        "recommendation": _Event(advice, len(judged), unknown(judged)),
        "citation": _Event(cited, len(owners), Counter()),
        "top_k": _Event(_top_places(ranked, study), len(ranked), unknown(ranked), NO_ORDER),
    }


def _top_places(runs: Sequence[CodedRun], study: Study) -> dict[str, float]:
    """A brand in a tie across place k counts by its chance of making the cut."""
    tracked = tracked_names(study)
    k, rankings = study.settings.k, [coded.ranking for coded in runs]
    if study.settings.universe == "tracked":
        rankings = [ranking_without(c.ranking, frozenset(c.brands or ()) - tracked) for c in runs]
    untied, tied = parted_by_ties([one[:k] for one in rankings if one])
    sure = Counter(chain.from_iterable(chain.from_iterable(untied)))
    shares: dict[str, list[float]] = {brand: [times] for brand, times in sure.items()}
    tops = Counter([(top, tuple(map(places_taken, top))) for top in tied])
    for (top, widths), times in tops.items():
        room = k
        for group, width in zip(top, widths, strict=True):
            share = times if room >= width else times * max(room, 0) / width
            room -= width
            for brand in group:
                shares.setdefault(brand, []).append(share)
    return {brand: math.fsum(parts) for brand, parts in shares.items()}


@kept
def coverage_table(data: Dataset) -> Table:
    study = data.study
    runs: dict[str, list[CodedRun]] = {engine: [] for engine in data.engines}
    for cell in data.cells:
        runs[cell.engine] += cell.valid
    events = {engine: _events(own, study) for engine, own in runs.items()}
    rolled_up = {brand.name for brand in study.brands if brand.parent and study.settings.roll_up}
    tracked = tracked_names(study) - rolled_up
    mentions: Counter[str] = Counter()
    for found in events.values():
        mentions.update(found["mention"].hits)
    brands = sorted(
        tracked if study.settings.universe == "tracked" else tracked | set(mentions),
        key=lambda name: (name != study.target, -mentions[name], natural(name)),
    )
    citable = {brand.name for brand in study.brands if brand.domains}
    citable.update(*(found["citation"].hits for found in events.values()))
    citable.update(b.parent for b in study.brands if b.name in rolled_up and b.domains and b.parent)
    rows = [(brand, engine) for brand in brands for engine in events]
    columns = [BRAND, ENGINE]
    values: dict[str, Sequence[Value]] = {
        "brand": [brand for brand, _ in rows],
        "engine": [engine for _, engine in rows],
    }
    k = study.settings.k
    for key, label, about in (
        ("mention", "Mentioned", "Valid runs that name the brand."),
        ("recommendation", "Recommended", "Runs that recommend it, of those marked either way."),
        ("citation", "Cited", "Runs that cite one of its own domains."),
        ("top_k", f"In the top {k}", f"Ranked runs with it in the first {k}. Ties share a place."),
    ):
        cells = [
            (Missing("no domain declared"),) * 3
            if key == "citation" and brand not in citable and events[engine][key].runs
            else events[engine][key].values(brand)
            for brand, engine in rows
        ]
        keys = f"{key}_rate", f"{key}_hits", f"{key}_runs"
        values |= {name: [cell[at] for cell in cells] for at, name in enumerate(keys)}
        rate = Column(keys[0], label, "share", about, public=True, of=keys[1:])
        columns += [
            shown_if(rate, any(isinstance(cell[0], float) for cell in cells)),
            Column(keys[1], f"{label}, runs", "number", public=True, shown=False),
            count(keys[2], f"{label}, out of", shown=False),
        ]
    lacking = [c.label.lower() for c in columns if c.of and not c.shown]
    note = "All of an engine's prompts together."
    note += f" The data cannot tell: {'; '.join(lacking)}." if lacking else ""
    link = runs_link("engine", "brand")
    return Table("coverage", "Each brand on each engine", tuple(columns), values, note, link)
