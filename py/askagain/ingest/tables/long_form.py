"""Runs whose brands or cited addresses take a row each."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat

from askagain.ingest.cell_words import is_nothing
from askagain.ingest.files.grid import each_distinct
from askagain.ingest.ledger import quoted
from askagain.ingest.roles import worded
from askagain.ingest.tables import listed_brands
from askagain.ingest.tables.fields import Fields
from askagain.ingest.tables.list_cells import addresses_in
from askagain.ingest.tables.listed_brands import Entries
from askagain.ingest.tables.runs import Addresses, build_runs, redirect_titles
from askagain.model.limits import MAX_RUNS
from askagain.model.problem import Action
from askagain.model.run import NO_DETAILS, Listed, PlacedAddresses, Run


def runs_by_group(
    fields: Fields, declared: Mapping[str, str]
) -> tuple[list[Run], dict[int, Sequence[int]]]:
    """The runs, and by each one's first row all the rows that it took."""
    groups = _groups(fields)
    rows = [_rows_at(group, fields.grid.rows) for group in groups]
    heads = fields.take([group[0] for group in groups])
    lists = _grouped_brands(fields, heads, groups)
    citations: list[Addresses] = heads.addresses("citations")
    titles: Iterable[Mapping[str, str]] = repeat(NO_DETAILS)
    if "source_url" in fields and (fields.is_filled("source_url") or "captured" in fields):
        urls = each_distinct(lambda text: _one_or_more(text, fields), fields.texts("source_url"))
        once = "entity" in fields and "captured" not in fields
        citations = [
            _placed(list(map(urls.__getitem__, group)), own, fields.ledger.name, once=once)
            for group, own in zip(groups, rows, strict=True)
        ]
        if "titles" in fields:
            names = fields.texts("titles")
            titles = [redirect_titles((u, names[p]) for p in g for u in urls[p]) for g in groups]
    if "captured" in fields:
        captured = heads.texts("captured")
        lists = [x if x or "brands" in c else None for x, c in zip(lists, captured, strict=True)]
        citations = [
            x if x or "citations" in c else None for x, c in zip(citations, captured, strict=True)
        ]
    runs = build_runs(heads, lists, citations, titles, declared)
    if "sentiment" in fields and "entity" in fields and "captured" not in fields:
        # It is then each brand's own, and the first row's would pass for the target's.
        runs = [_without_sentiment(run) for run in runs]
    return runs, {own[0]: own for own in rows}


def _without_sentiment(run: Run) -> Run:
    return run._replace(details={k: v for k, v in run.details.items() if k != "sentiment"})


def _rows_at(places: list[int], rows: Sequence[int]) -> Sequence[int]:
    first, last = rows[places[0]], rows[places[-1]]
    return range(first, last + 1) if last - first + 1 == len(places) else [rows[p] for p in places]


def _placed(
    cells: list[tuple[str, ...]], rows: Sequence[int], file: str, *, once: bool
) -> tuple[str, ...]:
    """The addresses of a run's rows. With `once`, one that several rows repeat counts once."""
    urls = list(chain.from_iterable(cells))
    if len(urls) != len(cells) or () in cells:
        rows = [row for row, cell in zip(rows, cells, strict=True) for _ in cell]
    if once:
        firsts = dict(zip(reversed(urls), reversed(rows), strict=True))
        urls = list(dict.fromkeys(urls))
        rows = [firsts[url] for url in urls]
    if not urls:
        return ()
    placed = PlacedAddresses(urls)
    placed.file, placed.rows = file, rows
    return placed


def _one_or_more(text: str, fields: Fields) -> tuple[str, ...]:
    if is_nothing(text):
        return ()
    if "captured" in fields or not re.search(r"[\s|;,]https?://", text) or text[0] in "[({":
        return (text,)
    return tuple(addresses_in(text))


def _groups(fields: Fields) -> list[list[int]]:
    roles = ["prompt", "engine", "run", "time", "clock", "response_id"]
    if "prompt" not in fields or "" in fields.cells("prompt"):
        roles.append("prompt_text")
    keys = [fields.texts(role) for role in roles if role in fields] or [fields.texts("run")]
    if "run" in fields and "" in (labels := fields.texts("run")) and any(labels):
        raise fields.ledger.error(
            "blank_key",
            "This row does not say which run it belongs to.",
            "Fill in the run on every row (unmerge any merged cells).",
            fields.grid.rows[labels.index("")],
            fields.headings["run"],
        )
    by_key: dict[tuple[str, ...], list[int]] = {}
    for place, key in enumerate(zip(*keys, strict=True)):
        if key in by_key:
            by_key[key].append(place)
        elif len(by_key) < MAX_RUNS:
            by_key[key] = [place]
        else:
            raise fields.ledger.too_many_runs()
    groups = list(by_key.values())
    for role in ("status", "model", "answer", "brands"):
        if role in fields:
            _settle(fields, role, groups)
    return groups


def _settle(fields: Fields, role: str, groups: list[list[int]]) -> None:
    """Give each run's first row the one value that its rows hold for a whole-run field."""
    cells, texts = list(fields.cells(role)), fields.texts(role)
    for group in groups:
        values = {texts[place] for place in group} - {""}
        if len(values) > 1 and len({value.casefold() for value in values}) > 1:
            first, other = list({texts[p].casefold(): p for p in group if texts[p]}.values())[:2]
            raise fields.ledger.error(
                "repeated_key",
                f"This row and row {fields.grid.rows[first]} belong to one run, but their "
                f"{worded(role)} differs: {quoted(texts[other])} and {quoted(texts[first])}.",
                "Correct one, or give each run its own number or date.",
                fields.grid.rows[other],
                fields.headings[role],
            )
        if values and not texts[group[0]]:
            cells[group[0]] = next(cells[place] for place in group if texts[place])
    fields.grid.columns[fields.headings[role]] = cells


def _grouped_brands(fields: Fields, heads: Fields, groups: list[list[int]]) -> list[Entries | None]:
    if "entity" not in fields:
        return listed_brands.from_lists(heads) if "brands" in fields else [None] * len(groups)
    entries = listed_brands.from_rows(fields)
    ties = fields.texts("tie_group") if fields.is_filled("tie_group") else None
    result: list[Entries | None] = []
    for group in groups:
        own = list(filter(None, map(entries.__getitem__, group)))
        if ties:
            own = listed_brands.with_ties(own, [ties[place] for place in group if entries[place]])
        result.append(tuple(own if "captured" in fields else dict.fromkeys(own)))
    if not fields.headings.keys() & {"run", "response_id", "source_url"}:
        _warn_of_merged_runs(fields, entries, groups)
    return result


def _warn_of_merged_runs(
    fields: Fields, entries: Sequence[Listed | None], groups: list[list[int]]
) -> None:
    for group in groups:
        counts = Counter(entry.name for place in group if (entry := entries[place]))
        if counts and max(counts.values()) > 1:
            fields.ledger.warn(
                "no_run_column",
                "No column numbers the runs, so rows with one prompt, engine and date were read "
                f"as one run, although {quoted(counts.most_common(1)[0][0])} is in it twice.",
                "If they are separate runs, add or choose a run column.",
                fields.grid.rows[group[0]],
                actions=[Action("Choose the column", screen="check")],
                doubt=True,
            )
            return
