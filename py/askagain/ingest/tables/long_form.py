"""Runs whose brands or cited addresses take a row each."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat

from askagain.ingest.cell_words import is_nothing
from askagain.ingest.files.grid import Cell, each_distinct
from askagain.ingest.ledger import quoted
from askagain.ingest.roles import worded
from askagain.ingest.tables import listed_brands
from askagain.ingest.tables.fields import Fields
from askagain.ingest.tables.list_cells import addresses_in
from askagain.ingest.tables.listed_brands import Entries
from askagain.ingest.tables.runs import Addresses, build_runs, listed_in, redirect_titles
from askagain.model.limits import MAX_RUNS
from askagain.model.run import CONDITIONS, NO_DETAILS, Covers, PlacedAddresses, Run

_MOST_BLANK = 0.1  # of a column's cells; with more, it is taken to be filled once a run


def runs_by_group(
    fields: Fields, declared: Mapping[str, str]
) -> tuple[list[Run], dict[int, Sequence[int]], Sequence[int]]:
    """The runs; each run's rows, keyed by its first row; and the index of each first row."""
    groups = _groups(fields)
    rows = [_rows_at(group, fields.grid.rows) for group in groups]
    heads = fields.take([group[0] for group in groups])
    lists, covers = _grouped_brands(fields, groups) if "entity" in fields else listed_in(heads, ())
    citations: list[Addresses] = heads.addresses("citations")
    titles: Iterable[Mapping[str, str]] = repeat(NO_DETAILS)
    found: list[tuple[str, ...]] = []
    if "source_url" in fields and (fields.is_filled("source_url") or "captured" in fields):
        urls = each_distinct(lambda text: _one_or_more(text, fields), fields.texts("source_url"))
        if "source_cited" in fields:
            found = [tuple(chain.from_iterable(map(urls.__getitem__, own))) for own in groups]
            marks = fields.truths("source_cited")
            urls = [() if mark is False else own for own, mark in zip(urls, marks, strict=True)]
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
    runs = build_runs(heads, lists, citations, titles, declared, covers)
    if found:
        runs = [run._replace(search_results=own) for run, own in zip(runs, found, strict=True)]
    return runs, {own[0]: own for own in rows}, [group[0] for group in groups]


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
    roles = ["prompt", "engine", "run", "time", "clock", "response_id", *CONDITIONS]
    is_numbered = bool(fields.headings.keys() & {"run", "response_id"})
    for role in ("prompt_text", *(() if is_numbered else ("answer", "model"))):
        is_on_each_row = fields.cells(role).count("") < _MOST_BLANK * len(fields)
        roles += [role] * (is_on_each_row or "" in fields.cells("prompt"))
    keys: list[Sequence[Cell]] = [fields.texts(role) for role in roles if role in fields]
    keys += [fields.grid.columns[heading] for heading in fields.segments.values()]
    keys = keys or [fields.texts("run")]
    if "run" in fields and "" in (labels := fields.texts("run")) and any(labels):
        raise fields.ledger.error(
            "blank_key",
            "This row does not say which run it belongs to.",
            "Fill in the run on every row (unmerge any merged cells).",
            fields.grid.rows[labels.index("")],
            fields.headings["run"],
        )
    by_key: dict[tuple[Cell, ...], list[int]] = {}
    for place, key in enumerate(zip(*keys, strict=True)):
        if key in by_key:
            by_key[key].append(place)
        elif len(by_key) < MAX_RUNS:
            by_key[key] = [place]
        else:
            raise fields.ledger.too_many_runs()
    groups = list(by_key.values())
    if (
        "entity" in fields
        and not is_numbered
        and not {"source_url", "answer"} & set(fields.headings)
    ):
        groups = _parted_where_brands_recur(fields, groups)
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


def _grouped_brands(
    fields: Fields, groups: list[list[int]]
) -> tuple[Sequence[Entries | None], Covers]:
    entries = listed_brands.from_rows(fields)
    ties = fields.texts("tie_group") if fields.is_filled("tie_group") else None
    result: list[Entries | None] = []
    for group in groups:
        own = list(filter(None, map(entries.__getitem__, group)))
        if ties:
            own = listed_brands.with_ties(own, [ties[place] for place in group if entries[place]])
        result.append(tuple(own if "captured" in fields else dict.fromkeys(own)))
    # A table that says no of some brands has not looked for those that it has no row for.
    is_checklist = "target_named" in fields and any(
        entry.absence for entry in filter(None, entries)
    )
    return result, "listed" if is_checklist else "all"


def _parted_where_brands_recur(fields: Fields, groups: list[list[int]]) -> list[list[int]]:
    """With no run numbers, a brand that comes again may start another run."""
    names, ranks = fields.texts("entity"), fields.texts("position")
    parted: list[list[int]] = []
    for group in groups:
        parted.append([group[0]])
        for place in group[1:]:
            if "position" in fields:
                starts = ranks[place] == "1" != ranks[parted[-1][-1]]
            else:
                starts = any("" != names[place] == names[at] for at in parted[-1][-200:])
            parted += [[]] * starts
            parted[-1].append(place)
    if len(parted) == len(groups) or fields.options.repeated_keys == "same":
        return groups
    if fields.options.repeated_keys == "ask":
        firsts = {group[0] for group in groups}
        again = next(own[0] for own in parted if own[0] not in firsts)
        fields.ledger.ask(
            "no_run_column",
            f"No column numbers the runs. Does another run of the same prompt, engine and date "
            f"start at {quoted(names[again])}?",
            "Set separate or same as repeated_keys",
            fields.ledger.action("Yes, they are separate runs", repeated_keys="separate"),
            fields.ledger.action("No, it is one run", repeated_keys="same"),
            row=fields.grid.rows[again],
        )
        return groups
    return parted
