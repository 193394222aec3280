"""The Overview as a result: the first screen in sentences, and the rest behind tabs."""

from collections.abc import Iterator
from dataclasses import replace

from askagain.analysis.contests import first_segments
from askagain.analysis.standing import board_answers, leaderboards
from askagain.analysis.steps import next_steps
from askagain.analysis.unsettled import brand_tasks, study_advice, wording_tasks
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.model.problem import Action, Problem
from askagain.model.progress import Progress, silent
from askagain.model.result import Finding, Focus, Result
from askagain.views.common import needs
from askagain.views.overview import tables
from askagain.views.overview.summary import summary
from askagain.views.registry import OVERVIEW

HOW = (
    "A brand's rate is the mean of its rates on each prompt, so a prompt counts once however often "
    "it was asked. Its 95% interval speaks of these prompts on these days. Failed runs, branded "
    "prompts and other versions of an engine are left out, and only the labelled average "
    "mixes engines.",
    "A lead compares two brands within each answer. A rival is ahead or behind only where the "
    "lead's interval excludes zero. The target's rank could be anywhere among the level ones.",
    "The previous period is counted on the prompts that both periods have, in the same version. "
    "“Up” and “down” are said only of a lasting shift, which Over time explains.",
    "Steps are ordered by the answers at stake, after any engine that hardly ever names "
    "the target.",
)
LIMITS = (
    "Ranks and shares of voice move with the list of brands. They are not market share.",
    "The widest of many gaps is partly luck, and will tend to be narrower next time.",
    "A page that is cited where the target is missing need not be the reason. No step is sure to "
    "work; a trial can test one.",
)
_FEW_RANKED = 0.5


def overview(data: Dataset, _focus: Focus, progress: Progress = silent) -> Result:
    title, settings = OVERVIEW.title(data.study), data.study.settings
    progress("Ranking the brands", 0)
    if not leaderboards(data):
        return Result(OVERVIEW.name, title, needs=_needs(data))
    found, segments = list(summary(data)), first_segments(data)
    progress("Looking for next steps", 0.7)
    steps = next_steps(data)
    told = [
        replace(step.evidence or Finding("overview.own_step"), name="step", heading=step.advice)
        for step in steps
    ]
    return Result(
        OVERVIEW.name,
        title,
        tuple(found),
        blocks=(
            *brand_tasks(data),
            *wording_tasks(data),
            *told,
            *study_advice(data),
            tables.headlines_table([*found, *(step.advice for step in steps[:3])]),
            tables.steps_table(steps),
            *_ranking_offer(data),
            tables.standing_table(data),
            tables.rivals_table(data),
            tables.groups_table(data, segments),
            tables.contests_table(data, lost=True),
            tables.contests_table(data, lost=False),
        ),
        method={
            "target": data.target,
            "grouped_by": segments[0].trait if segments else None,
            "names": settings.names,
            "roll_up": settings.roll_up,
            "ordered": settings.ordered,
            "first_mention_order": settings.first_mention_order,
            "timezone": data.study.timezone,
            "confidence": 0.95,
        },
        how=HOW,
        limits=LIMITS,
        tabs={
            "All steps": ("step", "advice", "steps", "headlines"),
            "Brands": ("ranking", "standing"),
            "Rivals": ("rivals",),
            "Groups": ("groups",),
            "Lost prompts": ("losses", "wins"),
        },
    )


def _ranking_offer(data: Dataset) -> Iterator[Finding]:
    facts, settings = data.facts, data.study.settings
    rows = select(facts, board_answers(data))
    rows = rows[facts.named.sizes[rows] > 0]
    unranked = [one.run for one in facts.coded(rows[~facts.ranked[rows]]) if not one.run.unordered]
    rule, label = "first_mention_order", "Rank by first mention"
    if settings.brand_source != "answer" and any(run.listed for run in unranked):
        rule, label = "ordered", "Rank in the order listed"
    if len(unranked) > _FEW_RANKED * len(rows) and not getattr(settings, rule):
        values = {"ranked": int(facts.ranked[rows].sum()), "runs": len(rows)}
        declare = (Action(label, {"settings": {rule: True}}),)
        yield Finding("overview.unranked", values, name="ranking", actions=declare)


def _needs(data: Dataset) -> Problem:
    if problem := needs.no_valid_runs(data):
        return problem
    if not data.leading:
        return needs.lacking(
            f"Every prompt here names {data.target}, which makes a mention likely.",
            "Add prompts that name no brand. Visibility has the rates on these.",
            Action("See Visibility", screen="visibility"),
        )
    if data.target:
        return needs.uncaptured(data, "brands")
    remedy = "Name your brand as the target, and it will be looked for in the answers."
    return needs.lacking("No brand is known yet.", remedy)
