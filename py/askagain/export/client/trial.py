"""The trial's verdicts, as far as the Trial view gives them to a client."""

from collections.abc import Iterator
from dataclasses import replace

from askagain.dataset.windows import previous_period
from askagain.export.client.parts import (
    DASH,
    GridCell,
    Material,
    ReportGrid,
    ReportPart,
    share_or_dash,
)
from askagain.metrics.trials import NEGATIVE, NULL, POSITIVE
from askagain.model.result import Finding
from askagain.model.table import Row, Value
from askagain.model.wording import whole
from askagain.views.registry import TRIAL
from askagain.words import say, sentence

_HEADS = ("label.engines", "client.trial_targets", "client.trial_controls", "client.trial_effect")


def trial_result(material: Material) -> Iterator[ReportPart]:
    period, trial = material.data.period, material.data.study.trial
    if not (trial and trial.end) or (result := material.shown(TRIAL)).needs:
        return
    # The report of an earlier period must not tell of what came after it.
    if period and period.end < trial.end and material.data.has_later_runs:
        return
    if period and trial.end < previous_period(period).start:  # it is old news
        return
    rows = [
        (str(row["engine"]), _rates(row, "targets"), _rates(row, "controls"), _effect(row))
        for row in result.tables["results"].rows()
    ]
    design = [one for one in result.blocks if isinstance(one, Finding) and one.name == "design"]
    remarks = [_told(one) for one in result.remarks if one.audience == "client"]
    verdicts = [_told(one) for one in result.summary if one.audience == "client"]
    yield ReportPart(paragraphs=[*map(_told, design)], bullets=verdicts)
    grid = ReportGrid.of("trial-results", list(map(say, _HEADS)), rows, (1, 2, 3))
    yield ReportPart(grid=grid, notes=[say("client.trial_rates"), *remarks])


def _told(finding: Finding) -> str:
    more = tuple(one for one in finding.more if one.audience == "client")
    return sentence(replace(finding, more=more))


def _rates(row: Row, arm: str) -> GridCell:
    before, after = (share_or_dash(row[f"{arm}_{period}"]) for period in ("before", "after"))
    return GridCell(say("client.then", before=before, after=after))


def _signed(change: Value) -> str:
    size = min(whole(change), 100) if isinstance(change, float) else 0
    return f"{'+' if isinstance(change, float) and change > 0 else '−'}{size}" if size else "0"


def _effect(row: Row) -> str:
    """A dash where there is no verdict, since a figure would be read as one."""
    if row["verdict"] not in (POSITIVE, NEGATIVE, NULL):
        return DASH
    return say("client.effect", **{key: _signed(row[key]) for key in ("effect", "low", "high")})
