"""Build runs from a table's columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import repeat
from typing import Any

from askagain.ingest.cell_words import is_no_run, is_nothing, stance_of
from askagain.ingest.files.grid import LONGEST_CELL, Cell, each_distinct, text_of, too_long
from askagain.ingest.ledger import quoted
from askagain.ingest.roles import DETAIL_ROLES, PROMPT_IDS, name_of
from askagain.ingest.tables import listed_brands
from askagain.ingest.tables.brand_flags import from_flags
from askagain.ingest.tables.fields import Fields
from askagain.ingest.tables.list_cells import addresses_in, field_in
from askagain.ingest.tables.listed_brands import Entries
from askagain.ingest.tables.statuses import ERROR_TEXT, ask_of_status, statuses
from askagain.model.limits import MAX_RUNS
from askagain.model.run import NO_DETAILS, VALID, Covers, Run
from askagain.model.wording import listing

Addresses = tuple[str, ...] | None
_REDIRECTS = ("grounding-api-redirect", "google.com/goto")
_UNFILLED = "not_filled_in"
_LEAST_UNFILLED = 4  # rows of one day


def build_runs(
    fields: Fields,
    lists: Sequence[Entries | None],
    citations: Sequence[Addresses],
    titles: Iterable[Mapping[str, str]],
    declared: Mapping[str, str],
    covers: Covers,
) -> list[Run]:
    """One run per row of `fields`. `declared` holds the user's verdicts on status words."""
    if len(fields) > MAX_RUNS:
        raise fields.ledger.too_many_runs()
    prompts, prompt_texts = _prompts(fields)
    answers = _answers(fields, lists)
    states = statuses(fields, declared)
    said = answers
    if "excerpt" in fields:  # which may be blank because nobody was named
        said = [None if is_nothing(text) else text for text in fields.texts("excerpt")]
    if any(answer is not None for answer in said):
        from askagain.ingest.tables.logged_errors import answer_status

        states = [
            state if state != VALID or answer is None or _names_any(own) else answer_status(answer)
            for state, answer, own in zip(states, said, lists, strict=True)
        ]
        if declared.get(ERROR_TEXT) == "valid":
            states = [VALID if state == ERROR_TEXT else state for state in states]
    times = fields.times()
    for role in fields.headings.keys() & {"target_named", *["brands"] * (not any(answers))}:
        states = _with_failures_in(fields.cells(role), states, declared)
    if "brands" in fields and not any(answers):
        states = _with_unmade_runs(fields, states, times, declared)
    if None in times and any(times):
        _warn_undated(fields, times, states)
    columns: tuple[Iterable[Any], ...] = (
        prompts,
        _required(fields, "engine", fields.texts("engine"), fields.options.engine),
        each_distinct(_run_label, fields.texts("run" if "run" in fields else "custom_id")),
        states,
        times,
        lists,
        answers,
        citations,
        prompt_texts,
        fields.texts("model"),
        repeat(fields.ledger.name),
        fields.grid.rows,
        fields.addresses("search_results"),
        fields.phrases("queries"),
        titles,
        fields.truths("target_named") if "entity" not in fields else repeat(None),
        repeat(NO_DETAILS),
        _unordered(fields),
        repeat(covers),
        repeat(""),
        repeat(""),
    )
    # Run._make, without a Python call for each of half a million runs.
    return list(map(tuple.__new__, repeat(Run), zip(*columns, strict=False)))


def _unordered(fields: Fields) -> Iterable[bool]:
    if "captured" not in fields:
        return repeat(False)
    return ["order" not in captured for captured in fields.texts("captured")]


def _with_failures_in(
    cells: Sequence[Cell], states: list[str], declared: Mapping[str, str]
) -> list[str]:
    words = {cell: word for cell in set(cells) if is_no_run(word := text_of(cell))}
    own = {cell: word.casefold().replace(" ", "_") for cell, word in words.items()}
    failures = {cell: word for cell, word in own.items() if declared.get(word) != "valid"}
    return list(map(failures.get, cells, states)) if failures else states


def _with_unmade_runs(
    fields: Fields, states: list[str], times: Sequence[date | None], declared: Mapping[str, str]
) -> list[str]:
    """Marks days whose rows are all blank, since a sheet may be laid out before collecting."""
    cells = fields.cells("brands")
    if "" not in cells or declared.get(_UNFILLED) == "valid":
        return states
    days = [str(when)[:10] for when in times]
    said = zip(days, cells, fields.cells("citations"), fields.cells("status"), strict=True)
    filled = {day for day, *own in said if any(own)}
    blank = {day for day, n in Counter(days).items() if day not in filled and n >= _LEAST_UNFILLED}
    if not (blank := blank - {"None"} if filled else set()):
        return states
    if _UNFILLED not in declared:
        asked = f"Every row of {listing(sorted(blank), 3)} is blank. Were those prompts asked?"
        row = fields.grid.rows[days.index(min(blank))]
        ask_of_status(fields, _UNFILLED, asked, row, ("Yes, and they named nobody", "Not yet"))
        return states
    return [_UNFILLED if day in blank else state for day, state in zip(days, states, strict=True)]


def _names_any(entries: Entries | None) -> bool:
    return bool(entries) and any(not entry.absence for entry in entries or ())


def _run_label(text: str) -> str:
    if not text.isascii() and text.isdecimal():
        return unicodedata.normalize("NFKC", text)
    # Undo a spreadsheet's 1.20E+01, unless digits may have been rounded away.
    shown = "E+" in text and re.fullmatch(r"[1-9]\.?(\d{0,9})E\+0(\d)", text)
    if shown and int(shown[2]) <= len(shown[1]) and float(text).is_integer():
        return str(int(float(text)))
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def _prompts(fields: Fields) -> tuple[list[str], list[str]]:
    ids, texts = fields.texts("prompt"), fields.texts("prompt_text")
    heading = fields.headings.get("prompt", "")
    if "prompt_text" in fields:
        ids = [own or text for own, text in zip(ids, texts, strict=True)] if "" in ids else ids
    if "custom_id" not in fields:
        ids = _required(fields, "prompt", ids, fields.options.prompt)
    elif fields.options.prompt:
        ids = [own or fields.options.prompt for own in ids]
    if "prompt_text" in fields or name_of(heading).endswith(("id", *PROMPT_IDS)):
        return ids, texts
    # A label such as “q1” is no wording, and must not replace the roster's.
    are_labels = all(one.isascii() and " " not in one for one in set(ids))
    return ids, texts if are_labels else ids


def _required(fields: Fields, role: str, values: list[str], default: str | None) -> list[str]:
    if "" not in values:
        return values
    if default:
        return [value or default for value in values]
    if any(values) and not fields.guarded:
        fields.ledger.guess(role, f"{role.capitalize()} where blank", "")
        raise fields.ledger.error(
            "blank_key",
            f"This row has no {role}, though other rows do.",
            f"Fill in the {role} on every row (unmerge any merged cells), or set one for the file.",
            fields.grid.rows[values.index("")],
            fields.headings.get(role, ""),
        )
    return values


def _answers(fields: Fields, lists: Sequence[Entries | None]) -> Sequence[str | None]:
    # A column left wholly blank beside listed brands was not captured; the runs did not all fail.
    otherwise_told = any(lists) or fields.is_filled("target_named")
    if "answer" not in fields or (otherwise_told and not fields.is_filled("answer")):
        return [None] * len(fields)
    for row, cell in zip(fields.grid.rows, fields.cells("answer"), strict=True):
        if cell and len(cell) > LONGEST_CELL:
            raise too_long(row, fields.ledger)
    return [
        None if cell is None and own is not None else fields.clean(cell)
        for cell, own in zip(fields.cells("answer"), lists, strict=True)
    ]


def _warn_undated(fields: Fields, times: Sequence[object], states: Sequence[str]) -> None:
    for row, when, state in zip(fields.grid.rows, times, states, strict=True):
        if when is None and state == VALID:
            fields.ledger.warn(
                "no_date",
                "This run has no date, so views over time leave it out.",
                "Fill in its date, or set a day for the file.",
                row,
                fields.headings["time"],
            )


def with_details(runs: list[Run], fields: Fields, places: Sequence[int], client: str) -> list[Run]:
    """`places` holds each run's first row. `client` applies to every run."""
    headings = {role: fields.headings[role] for role in DETAIL_ROLES if role in fields}
    if "entity" in fields and "captured" not in fields:
        headings.pop("sentiment", None)  # it then describes each row's brand, not the run
    own = replace(fields, headings=headings | dict(fields.segments))
    if not own.headings and not client:
        return runs

    def details(cells: tuple[Cell, ...]) -> Mapping[str, str]:
        found = dict(zip(own.headings, map(own.clean, cells), strict=True))
        found = {"client": client} | found
        if "target_stance" in found:
            found["target_stance"] = stance_of(found["target_stance"])
        return {name: value for name, value in found.items() if value} or NO_DETAILS

    columns = [list(map(own.cells(name).__getitem__, places)) for name in own.headings]
    rows = list(zip(*columns, strict=True)) or [()] * len(runs)
    at, pairs = Run._fields.index("details"), zip(runs, each_distinct(details, rows), strict=True)
    return [tuple.__new__(Run, (*run[:at], found, *run[at + 1 :])) for run, found in pairs]


def redirect_titles(pairs: Iterable[tuple[str, str]]) -> Mapping[str, str]:
    titles = {url: title for url, title in pairs if title and any(r in url for r in _REDIRECTS)}
    return titles or NO_DETAILS


def listed_in(fields: Fields, flags: Sequence[str]) -> tuple[Sequence[Entries | None], Covers]:
    """Each row's list of brands, and whom such lists speak of."""
    lists: Sequence[Entries | None] = [None] * len(fields)
    covers: Covers = "listed" if flags else "all"
    if flags:
        lists = from_flags(fields, flags)
    elif "brands" in fields:
        lists = listed_brands.from_lists(fields)
        is_unfilled = fields.is_blank("brands") and "brands" not in fields.options.columns
        if not any(lists) and fields.is_filled("answer"):
            lists = [None] * len(fields)
        elif is_unfilled and len(fields) > 1 and fields.ledger.layout != "quick rows":
            lists = [None] * len(fields)
            message = "This column is blank throughout, so the runs' brands count as not captured."
            remedy = "If every run named nobody, write none in its cells."
            fields.ledger.warn("blank_brands", message, remedy, column=fields.headings["brands"])
        elif "set_member" in fields and any(e.absence for own in lists for e in own or ()):
            covers = "listed"
    if "competitors" in fields and (fields.is_filled("competitors") or "answer" not in fields):
        covers = covers if any(lists) and not flags else "rivals"
        lists = [
            own if more is None else tuple(dict.fromkeys((*(own or ()), *more)))
            for own, more in zip(
                lists, listed_brands.from_lists(fields, "competitors"), strict=True
            )
        ]
    return lists, covers


def runs_by_row(fields: Fields, flags: Sequence[str], declared: Mapping[str, str]) -> list[Run]:
    """`flags` are the headings of 0/1 brand columns, where the table has that shape."""
    lists, covers = listed_in(fields, flags)

    def titles(cell: Cell, beside: Cell) -> Mapping[str, str]:
        names = beside if isinstance(beside, tuple) else field_in(cell, ("title",))
        return (
            redirect_titles(zip(addresses_in(cell), names, strict=False)) if names else NO_DETAILS
        )

    citations = fields.addresses("citations")
    if fields.is_blank("citations") and any("://" in text_of(c) for c in fields.cells("answer")):
        citations = [None] * len(fields)  # so that the links in the answers serve
    _warn_of_nameless_sources(fields)
    cited = fields.cells("citations")
    named: Iterable[Mapping[str, str]] = repeat(NO_DETAILS)
    with fields.lists_checked("citations"):
        if "titles" in fields or any(isinstance(c, str) and "{" in c[:9] for c in cited[:500]):
            named = list(map(titles, cited, fields.cells("titles")))
    runs = build_runs(fields, lists, citations, named, declared, covers)
    if "brands" in fields and None in lists and any(lists):
        _warn_uncaptured(fields, runs)
    # Column order says nothing about rank in the answer.
    return [run._replace(unordered=True) for run in runs] if flags else runs


def _warn_uncaptured(fields: Fields, runs: Sequence[Run]) -> None:
    for run in runs:
        if run.status == VALID and run.listed is None and run.answer is None:
            fields.ledger.warn(
                "no_brands",
                "This record lacks the brands field, so its brands count as not captured.",
                "Give it an empty list if it named nobody, or a status if it failed.",
                run.row,
                fields.headings["brands"],
            )


def _warn_of_nameless_sources(fields: Fields) -> None:
    step = len(fields) // 2000 + 1
    for row, cell in zip(fields.grid.rows[::step], fields.cells("citations")[::step], strict=True):
        if not isinstance(cell, str) or " " not in cell or cell.lstrip()[:1] in "[({":
            continue
        pieces = [piece.strip() for piece in re.split(r"[|;\n]|, ", cell) if piece.strip()]
        lost = [piece for piece in pieces if not re.search(r"\w\.[^\W\d]{2}", piece)]
        if 0 < len(lost) < len(pieces) and lost != pieces[: len(pieces) // 2 * 2 : 2]:  # no titles
            message = f"Without a site, {listing([quoted(p, 40) for p in lost], 3)} cannot count."
            remedy = "Give each source its address or domain."
            heading = fields.headings["citations"]
            fields.ledger.warn("source_without_address", message, remedy, row, heading)
