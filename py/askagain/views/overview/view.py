"""The Overview as a result: findings, the leaderboard, and the rest behind tabs."""

from dataclasses import replace

from askagain.dataset.cells import Dataset
from askagain.model.chart import Chart
from askagain.model.problem import Action, Problem
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Method, Notice, Result
from askagain.model.table import Table
from askagain.model.wording import day_span
from askagain.views.common import needs
from askagain.views.overview import charts, notices, tables
from askagain.views.overview.contests import TRAITS
from askagain.views.overview.findings import findings
from askagain.views.overview.picture import Picture
from askagain.views.overview.steps import next_steps
from askagain.views.registry import OVERVIEW

HOW = (
    "A brand's rate is the mean of its rates on each prompt, so a prompt counts once however often "
    "it was asked. Its 95% interval speaks of these prompts on these days. Failed runs, branded "
    "prompts and other versions of an engine are left out, and engines are never pooled.",
    "A lead compares two brands within each answer. A rival is ahead or behind only where the "
    "lead's interval excludes zero. The target's rank could be anywhere among the level ones.",
    "The clearest loss and win are the topics whose lead over their strongest rival has its "
    "interval furthest from zero. Without such a topic, the findings count prompts.",
    "A change is claimed only by the weekly report's rule for a lasting shift.",
)
LIMITS = (
    "Ranks and shares of voice move with the list of brands. They are not market share.",
    "The widest of many gaps is partly luck, and will tend to be narrower next time.",
    "A page that is cited where the target is missing need not be the reason. No step is sure to "
    "work; a trial can test one.",
)
_LEAD_INS = {
    "loss": "Losing",
    "win": "Winning",
    "level": "Level",
    "change": "Over time",
    "page": "To pursue",
}


def overview(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    """`focus["by"]` chooses the heatmap's trait."""
    title, picture = OVERVIEW.title(data.study), Picture(data)
    progress("Ranking the brands", 0)
    if not picture.boards:
        return Result(OVERVIEW.name, title, needs=_needs(picture))
    found = findings(picture)
    progress("Looking for next steps", 0.7)
    steps = next_steps(picture)
    traits = sorted(TRAITS, key=lambda trait: trait != focus.get("by"))
    by = next(filter(picture.segments, traits), None)
    segments = picture.segments(by) if by else []
    # A warning on how to read the figures goes before them.
    of_samples = list(notices.sample_notices(picture))
    blocks: list[Notice | Chart | Table] = [
        *notices.opening_notices(picture),
        *notices.choice_notice(picture),
        *(notice for notice in of_samples if notice.tone == "warning"),
        charts.leaderboard_chart(picture),
        *(notices.wording_notice(picture) if picture.target else ()),
        *(notice for notice in of_samples if notice.tone != "warning"),
        *(
            Notice(s.evidence, name=s.id, heading=s.advice, runs=s.runs, actions=s.actions)
            for s in steps
        ),
        tables.steps_table(steps),
        *notices.ranking_notices(picture),
        tables.standing_table(picture),
        tables.rivals_table(picture),
        *([charts.heatmap(picture, segments)] if segments else []),
        tables.groups_table(picture, segments),
        tables.contests_table(picture, lost=True),
        tables.contests_table(picture, lost=False),
    ]
    return Result(
        OVERVIEW.name,
        title,
        tuple(one.text for one in found),
        blocks=tuple(blocks),
        method=_method(picture, by),
        how=HOW,
        limits=LIMITS,
        tabs={
            "What to do next": (*(step.id for step in steps), "steps"),
            "Brands": ("ranking", "standing"),
            "Rivals": ("rivals",),
            "Where we win and lose": ("heatmap", "groups"),
            "Lost prompts": ("losses", "wins"),
        },
        behind={one.text: one.runs for one in found if one.runs},
        lead_ins={one.text: _LEAD_INS[one.id] for one in found if one.id in _LEAD_INS},
    )


def _method(picture: Picture, by: str | None) -> Method:
    study, window = picture.data.study, picture.scope.window
    return {
        "target": study.target,
        "period_start": str(window.start) if window else None,
        "period_end": str(window.end) if window else None,
        "grouped_by": by,
        "names": study.settings.names,
        "roll_up": study.settings.roll_up,
        "ordered": study.settings.ordered,
        "first_mention_order": study.settings.first_mention_order,
        "timezone": study.timezone,
        "confidence": 0.95,
    }


def _needs(picture: Picture) -> Problem:
    data, scope = picture.data, picture.scope
    if problem := needs.no_valid_runs(data):
        return problem
    actions: tuple[Action, ...] = ()
    if scope.leading and not picture.target:
        message = "No brand is known yet."
        remedy = "Name your brand as the target, and it will be looked for in the answers."
    elif scope.leading:
        return needs.uncaptured(data, "brands")
    elif scope.branded:
        message = f"Every prompt here names {picture.target}, which makes a mention likely."
        remedy = "Add prompts that name no brand. Visibility has the rates on these."
        actions = (Action("See Visibility", screen="visibility"),)
    else:
        message = "No run in this period gave an answer."
        remedy = f"Choose another. The runs are from {day_span(data.days[0], data.days[-1])}."
        actions = (Action("Use all days", {"period": {"start": str(data.days[0]), "end": None}}),)
    return replace(needs.lacking(message, remedy), actions=actions)
