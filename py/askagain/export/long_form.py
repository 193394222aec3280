"""Coded runs as CSV with a row for each brand and citation, which askagain can read back."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest

import numpy as np

from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.export.csv_output import csv_pieces
from askagain.export.selection import setting_words
from askagain.model.formulas import as_text
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Method
from askagain.model.run import UNKNOWN_ABSENCES, CodedRun, places_in
from askagain.model.selection import Event

_RUN = ("prompt_id", "prompt_text", "engine", "run_id", "time", "model", "status")
_ENTITY = ("entity_id", "raw_position", "set_member", "tie_group", "absence_state", "recommended")
_SOURCE = ("source_url", "source_title")
_CODEBOOK = "codebook_version"


def long_form_csv(data: Dataset, method: Method, progress: Progress = silent) -> Iterator[bytes]:
    return csv_pieces(_rows(data, method, progress))


def _rows(data: Dataset, method: Method, progress: Progress) -> Iterator[tuple[str, ...]]:
    facts, rows = data.facts, data.rows.tolist()
    runs, judgements, unknowns = facts.coded(rows), _judgements(data), _unknowns(data)
    parts = {
        "brands": facts.named.captured,
        "order": facts.ranked,
        "citations": facts.citations.captured,
    }
    details = sorted(set[str]().union(*(coded.run.details for coded in runs)) - {_CODEBOOK})
    yield *_RUN, *_ENTITY, *_SOURCE, _CODEBOOK, "captured", *details, "policies"
    policies = as_text("; ".join(setting_words(key, value) for key, value in method.items()))
    text = cache(as_text)
    each = zip(rows, runs, strict=True)
    for row, coded in reported(each, len(runs), "Writing the long form", progress):
        run = coded.run
        when = run.time.isoformat() if run.time else ""
        prompt = run.prompt_id or run.prompt
        fields = (prompt, run.prompt_text, run.engine, run.run, when, run.model, run.status)
        codebook, *rest = (text(run.details.get(key, "")) for key in (_CODEBOOK, *details))
        captured = "|".join([name for name, flags in parts.items() if flags[row]])
        head, tail = tuple(map(text, fields)), (codebook, captured, *rest)
        entities = _entities(coded, judgements.get(row, {}), unknowns.get(row, ()))
        # A redirect that hides its page is known only by its title, which named the domain.
        sources = [
            (text(one.url), text(run.titles.get(one.url, "")) if one.page is None else "")
            for one in coded.citations or ()
        ]
        # To keep the file small, brands and sources share rows, and policies appear once a run.
        for entity, source, stated in zip_longest(entities, sources, [policies]):
            yield *head, *(entity or ("",) * 6), *(source or ("", "")), *tail, stated or ""


def _judgements(data: Dataset) -> dict[int, dict[str, str]]:
    """By row and brand, 1 or 0 where it is known whether the brand was recommended."""
    found: dict[int, dict[str, str]] = defaultdict(dict)
    for brand in data.facts.judged.values:
        yes, known, _ = outcomes(data.facts, Event.of("marked", brand))
        for row in np.flatnonzero(known).tolist():
            found[row][brand] = "1" if yes[row] else "0"
    return found


def _unknowns(data: Dataset) -> dict[int, list[str]]:
    """By row, the brands that the run could not observe. If omitted, they would read as absent."""
    facts, found = data.facts, defaultdict(list)
    for brand in sorted({*facts.unobserved.values, *data.brands}):
        known = outcomes(facts, Event.of("named", brand)).known
        for row in np.flatnonzero(facts.named.captured & ~known).tolist():
            found[row].append(brand)
    return found


def _entities(
    coded: CodedRun, judged: Mapping[str, str], unknown: Sequence[str]
) -> Iterator[tuple[str, ...]]:
    places: dict[str, tuple[str, str]] = {}
    ranks = places_in(coded.ranking or ())
    for number, group in enumerate(coded.ranking or (), 1):
        places |= {brand: (str(ranks[brand]), str(number) if group[1:] else "") for brand in group}
    for brand in coded.brands or ():
        position, tie = places.get(brand, ("", ""))
        yield as_text(brand), position, "1", tie, "", judged.get(brand, "")
    states = {one.name: one.absence for one in coded.run.listed or ()} if unknown else {}
    for brand in unknown:
        state = states.get(brand)
        absence = state if state and state in UNKNOWN_ABSENCES else "unobserved"
        yield as_text(brand), "", "", "", absence, ""
