"""Coded runs with a row for each brand and citation, in a form that reads back the same."""

from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

from askagain.dataset.cells import Dataset
from askagain.export.csv_output import csv_pieces
from askagain.export.selection import setting_words
from askagain.model.formulas import as_text
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Method
from askagain.model.run import UNKNOWN_ABSENCES, CodedRun, places_in

_RUN = ("prompt_id", "prompt_text", "engine", "run_id", "time", "model", "status")
_ENTITY = ("entity_id", "raw_position", "set_member", "tie_group", "absence_state", "recommended")
_SOURCE = ("source_url", "source_title")
_CODEBOOK = "codebook_version"


def long_form_csv(data: Dataset, method: Method, progress: Progress = silent) -> Iterator[bytes]:
    return csv_pieces(_rows(data, method, progress))


def _rows(data: Dataset, method: Method, progress: Progress) -> Iterator[tuple[str, ...]]:
    runs = [entry.coded for entry in data.entries]
    details = sorted(set[str]().union(*(coded.run.details for coded in runs)) - {_CODEBOOK})
    yield *_RUN, *_ENTITY, *_SOURCE, _CODEBOOK, "captured", *details, "policies"
    policies = as_text("; ".join(setting_words(key, value) for key, value in method.items()))
    text = cache(as_text)
    for coded in reported(runs, len(runs), "Writing the long form", progress):
        run = coded.run
        when = run.time.isoformat() if run.time else ""
        fields = (run.prompt, run.prompt_text, run.engine, run.run, when, run.model, run.status)
        codebook, *rest = (text(run.details.get(key, "")) for key in (_CODEBOOK, *details))
        head, tail = tuple(map(text, fields)), (codebook, _captured(coded), *rest)
        # A redirect that hides its page is known only by its title, which named the domain.
        sources = [
            (text(one.url), text(run.titles.get(one.url, "")) if one.page is None else "")
            for one in coded.citations or ()
        ]
        # Brands and sources share rows, and policies stand once a run, to keep the file small.
        for entity, source, stated in zip_longest(_entities(coded), sources, [policies]):
            yield *head, *(entity or ("",) * 6), *(source or ("", "")), *tail, stated or ""


def _captured(coded: CodedRun) -> str:
    parts = {"brands": coded.brands, "order": coded.ranking, "citations": coded.citations}
    return "|".join(name for name, found in parts.items() if found is not None)


def _entities(coded: CodedRun) -> Iterator[tuple[str, ...]]:
    places: dict[str, tuple[str, str]] = {}
    ranks = places_in(coded.ranking or ())
    for number, group in enumerate(coded.ranking or (), 1):
        places |= {brand: (str(ranks[brand]), str(number) if group[1:] else "") for brand in group}
    for brand in coded.brands or ():
        position, tie = places.get(brand, ("", ""))
        advised = "" if coded.recommended is None else str(int(brand in coded.recommended))
        yield as_text(brand), position, "1", tie, "", advised
    if coded.unknown:
        states = {one.name: one.absence for one in coded.run.listed or ()}
        for brand in sorted(coded.unknown):
            state = states.get(brand)
            absence = state if state and state in UNKNOWN_ABSENCES else "unobserved"
            yield as_text(brand), "", "0", "", absence, ""
