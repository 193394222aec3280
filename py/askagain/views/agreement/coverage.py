"""Each brand on each engine: named, recommended, cited and placed near the top."""

from dataclasses import replace
from functools import cache

from askagain.dataset.counting import commonest_in, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.rates import fraction, rate
from askagain.dataset.samples import together
from askagain.model.ordering import natural
from askagain.model.selection import Event, EventKind
from askagain.model.table import Column, Table
from askagain.views.common.columns import BRAND, ENGINE, figure_columns, valued


def coverage_table(data: Dataset) -> Table:
    facts, selection = data.facts, together(data.speaking)
    named = dict(commonest_in(facts, selection, facts.named))
    brands = sorted(
        {*data.tracked, *(named if data.study.settings.universe == "observed" else ())},
        key=lambda name: (name != data.target, -named.get(name, 0), natural(name)),
    )
    k = data.study.settings.k
    rows, samples = select(facts, selection), {s.engine: s.selection for s in data.speaking}

    def rates(stem: str, label: str, about: str, kind: EventKind, shown: object) -> list[Column]:
        figure, within = (fraction, k) if kind == "placed" else (rate, None)
        found = cache(
            lambda row: figure(facts, samples[row[1]], Event.of(kind, row[0], within=within))
        )
        keys = f"{stem}_rate", f"{stem}_hits", f"{stem}_runs"
        share, *counts = figure_columns(keys, label, about, found)
        return [replace(share, averaged=figure is rate, shown=bool(shown)), *counts]

    judged, cited = facts.judged.sizes[rows].any(), facts.citations.captured[rows].any()
    top = f"Ranked runs with it in the first {k}. A tie counts at its best place."
    columns = [
        valued(BRAND, lambda row: row[0]),
        valued(ENGINE, lambda row: row[1]),
        *rates("mention", "Named", "Valid runs that name the brand.", "named", True),
        *rates("recommendation", "Recommended", "Runs that recommend it.", "recommended", judged),
        *rates("citation", "Own site cited", "Runs that cite its site.", "own_site", cited),
        *rates("top_k", f"In the top {k}", top, "placed", facts.ranked[rows].any()),
    ]
    items = [(brand, engine) for brand in brands for engine in samples]
    note = "Rates are means over prompts, as in Visibility. Top places are of all ranked runs."
    return Table.of_rows("coverage", "Each brand on each engine", columns, items, note=note)
