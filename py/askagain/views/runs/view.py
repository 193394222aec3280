"""The list of runs."""

from collections.abc import Iterator

import numpy as np

from askagain.dataset.columns import Numbers
from askagain.dataset.counting import days_of, rows_behind
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.facts import Facts
from askagain.dataset.rates import Rate, rate
from askagain.dataset.scope import label_of
from askagain.model.progress import Progress, silent
from askagain.model.result import Finding, Focus, Result
from askagain.model.selection import ANSWERED, Basis, Event, Selection, Version
from askagain.model.table import Column
from askagain.model.wording import key_words
from askagain.views.common.run_table import runs_table
from askagain.views.registry import BEHIND, RUNS
from askagain.views.runs.text_search import TextSearch
from askagain.words import sentence
from askagain.words.locale import share


def runs(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    """The selected runs. With `focus["text"]`, only those that contain it."""
    facts, rows, title = data.facts, data.rows, RUNS.title(data.study)
    if not (text := focus.get("text")):
        return Result(RUNS.name, title, (_listed(data, rows),), blocks=(runs_table(facts, rows),))
    search = TextSearch(text)
    column = Column(
        "found", "Found in", sortable=False, value=lambda row: search.excerpt(facts.runs[row].run)
    )
    found = rows[np.array([search.excerpt(one.run) is not None for one in facts.coded(rows)], bool)]
    summary = Finding("runs.found", {"text": text, "found": len(found), "runs": len(rows)})
    return Result(RUNS.name, title, (summary,), blocks=(runs_table(facts, found, found=column),))


def behind(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    """A figure's denominator, with its numerator marked. Its basis holds the filters too."""
    basis, facts = Basis.from_text(focus["basis"]), data.facts
    rows, mark = rows_behind(facts, basis), None
    summary = _listed(data, rows)
    if basis.event:
        yes, event = outcomes(facts, basis.event).yes, _event(basis.event)
        mark = Column("counted", sentence(event), "flag", value=lambda row: bool(yes[row]))
        values = {"hits": int(yes[rows].sum()), "runs": len(rows), "event": event}
        summary = Finding("runs.counted", values, more=tuple(_as_a_mean(facts, basis)))
        rows = rows[np.argsort(~yes[rows], kind="stable")]
    described = basis.selection.during(basis.selection.period or days_of(facts, rows))
    title = " · ".join(map(sentence, _described(described)))
    table = runs_table(facts, rows, mark=mark)
    return Result(BEHIND.name, title, (summary,), blocks=(table,), method={"selection": title})


def _as_a_mean(facts: Facts, basis: Basis) -> Iterator[Finding]:
    """A note, if the mean over prompts differs from the pooled share of the listed runs."""
    found = basis.event and rate(facts, basis.selection, basis.event)
    if isinstance(found, Rate) and share(found.rate) != share(pooled := found.hits / found.total):
        yield Finding("runs.mean", {"pooled": pooled, "mean": found.rate})


def _listed(data: Dataset, rows: Numbers) -> Finding:
    valid = int(data.facts.valid[rows].sum())
    return Finding("runs.listed", {"runs": len(rows), "valid": valid, "failed": len(rows) - valid})


def _event(event: Event) -> Finding:
    kind, subjects, within = event
    if event == ANSWERED:
        return Finding("runs.valid")
    if kind == "review":
        return Finding(f"runs.{subjects[0]}")
    shown = tuple(map(key_words, subjects)) if kind == "status" else subjects
    return Finding(f"runs.{kind}", {"subjects": shown, "target": subjects[0], "within": within})


def _described(selection: Selection) -> Iterator[Finding]:
    for field in ("engines", "prompts", "repeats"):
        if any(values := getattr(selection, field) or ()):
            yield Finding(f"runs.{field}", {field: values})
    for name, values in selection.segments:
        yield Finding("runs.segment", {"name": label_of(name), "values": values})
    yield from (_event(event) for event in selection.yes if event != ANSWERED)
    yield from (Finding("runs.not", {"event": _event(event)}) for event in selection.no)
    if selection.branded is not None:
        yield Finding("runs.branded" if selection.branded else "runs.unbranded")
    if len(versions := selection.versions or ()) == 1:
        version = Version(versions[0][1], selection.wording or 1)
        yield from [Finding("runs.version", {"version": str(version)})] * (version != Version())
    if selection.period:
        yield Finding("runs.period", {"period": selection.period})
