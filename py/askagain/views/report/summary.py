"""The summary of Over time: lasting shifts first, then each engine's rate in the period."""

from collections.abc import Iterator
from dataclasses import replace

from askagain.analysis.shift_findings import shift_findings, shift_label
from askagain.analysis.shifts import lasting_shifts
from askagain.dataset.dataset import Dataset
from askagain.model.result import Figure, Finding
from askagain.words import say
from askagain.words.locale import share


def figures(data: Dataset) -> Iterator[Figure]:
    labels = {shift.engine: shift_label(shift) for shift in lasting_shifts(data, "mention")}
    for engine, named in data.leading_rates(data.named).items():
        detail = say("report.detail", rate=named, label=labels.get(engine))
        yield Figure(say("report.label", engine=engine), share(named.rate), detail, named.basis)


def summary(data: Dataset) -> Iterator[Finding]:
    """The shifts in mentions, or that there are none. The other findings are folded away."""
    named = lasting_shifts(data, "mention")
    cited = [one for one in lasting_shifts(data, "own_citation") if one.moved]
    has_moved = any(one.moved for one in named)
    for found in shift_findings(named):
        is_news = found.values["verdict"] in ("lasting", "new")
        if is_news or not has_moved:
            yield replace(found, more=())
        if is_news:
            yield replace(found.more[0], more=found.more[1:], restates=True)
        elif has_moved or found.more:
            yield replace(found, restates=True)
    yield from (replace(one, restates=True) for one in shift_findings(cited))
