"""The trial result: a verdict for each engine, and the evidence for it."""

from collections.abc import Iterator, Sequence
from functools import partial

from askagain.analysis.caveats import hidden_links, many_failed
from askagain.analysis.registration import DECISION_RULE, Deviation, deviations, is_intact
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import UNDATED
from askagain.metrics.trials import MATCHED_WITHIN, MIN_PROMPTS, MIN_RUNS, poorly_matched
from askagain.model.problem import Problem
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Finding, Focus, Method, Result
from askagain.model.selection import ANSWERED, Basis, Window
from askagain.model.study import Period, Study, Trial
from askagain.model.wording import size
from askagain.views.common import needs
from askagain.views.common.picked import picked
from askagain.views.registry import TRIAL
from askagain.views.trial import charts, checks, tables
from askagain.views.trial.engine_trial import Arms, branded_prompts, on_each_engine
from askagain.views.trial.gates import uncounted
from askagain.views.trial.judging import PENDING, Effect, Judgement, which_stand
from askagain.words import say, sentence

HOW = (
    "Each prompt has a rate before the change and a rate after it. The day of the change counts "
    "as after, and runs past the end date are ignored.",
    "The effect is the targets' mean rate after, minus the controls', once each is adjusted for "
    "its baseline. The controls take out what happened to every prompt; the adjustment takes out "
    "the rebound of prompts that were picked for doing badly.",
    "The interval comes from how much the prompts differ, so more prompts narrow it most. If the "
    f"arms' baselines are over {size(MATCHED_WITHIN)} apart, it is widened to take in the "
    "plain difference of the arms' changes.",
    f"The verdict: {DECISION_RULE[0].lower()}{DECISION_RULE[1:]} The thresholds are proposed "
    "operating rules.",
)
LIMITS = (
    "The prompts were not assigned at random. Anything else that reached only one arm, such as "
    "news on its topic, looks the same as the page change, so a verdict does not prove cause.",
    "Each engine is judged apart. The more engines, the likelier that one is positive by chance, "
    "so a verdict stands only if a wider interval, for all of them at once, gives it too.",
    "It says nothing of traffic, sales, other prompts or later weeks.",
)
_NO_RUNS = needs.lacking(
    "None of the trial's prompts has a run here.",
    "Open the trial's runs, or choose another engine.",
)
_TABS = {
    "Verdict": ("effect", "results", "design"),
    "Both arms": ("arms", "prompts"),
    "Gates": ("gates",),
    "Checkpoints": ("checkpoints",),
    "Deviations": ("deviations",),
}
_warning = partial(Finding, tone="warning")


def trial(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    design = data.study.trial
    if design is None:
        return _lacking(checks.NO_TRIAL)
    lack = checks.blanks(design) or needs.uncountable(data, design.outcome)
    if lack or not (data.days and design.intervention and design.end):
        return _lacking(lack or needs.TIMES)
    checks.check(data, design)
    progress("Judging the trial", 0)
    every = on_each_engine(data, design, Arms.of(design, data.facts).prompts, design.end)
    judged = [
        Judgement(on, Window(design.intervention, design.end), len(every))
        for on in every
        if focus.get("engine", on.engine) == on.engine
    ]
    if not judged:
        return _lacking(_NO_RUNS)
    drawn, changed = (charts.effect_chart, charts.arms_chart), deviations(data)
    return Result(
        TRIAL.name,
        TRIAL.question,
        (*(one.finding for one in judged), *which_stand(judged)),
        tuple(map(_figure, judged)),
        (
            *_registration_notes(design, changed),
            *_data_notes(data, judged),
            *(chart for draw in drawn if (chart := draw(judged, design)).points),
            tables.results_table(judged),
            _design_summary(judged[0]),
            tables.gates_table(judged),
            tables.prompts_table(judged),
            tables.checkpoints_table(judged),
            tables.deviations_table(changed),
            *([tables.registration_table(design.registration)] if design.registration else []),
        ),
        _method(data.study, design),
        HOW,
        LIMITS,
        tabs=_TABS,
    )


def _lacking(lack: Problem) -> Result:
    blocks = (tables.results_table([]),)
    return Result(TRIAL.name, TRIAL.question, blocks=blocks, how=HOW, limits=LIMITS, needs=lack)


def _figure(one: Judgement) -> Figure:
    detail = sentence(one.effect.clause) if isinstance(one.effect, Effect) else ""
    return Figure(one.on.engine or "Verdict", say(f"trial.{one.name}_label"), detail, one.basis)


def _design_summary(one: Judgement) -> Finding:
    """What was tried, for a reader who has not seen the design."""
    on = one.on
    values = {"target": on.data.target, "page": on.page, "after": one.after, **on.arms._asdict()}
    return Finding(
        f"trial.design_{on.trial.outcome}",
        values,
        more=(Finding("trial.no_proof", audience="client"),),
        audience="client",
        name="design",
        heading=Finding("trial.design_heading"),
    )


def _method(study: Study, design: Trial) -> Method:
    registration = design.registration
    return {
        "target": study.target,
        "outcome": design.outcome,
        "margin": design.margin,
        "start": str(design.start) if design.start else None,
        "intervention": str(design.intervention),
        "end": str(design.end),
        "timezone": study.timezone,
        "page": design.page,
        "retrievable": design.retrievable,
        "min_prompts": MIN_PROMPTS,
        "min_runs": MIN_RUNS,
        "confidence": 0.95,
        "registered": str(registration.day) if registration else None,
        "fingerprint": registration.fingerprint if registration else None,
    }


def _registration_notes(design: Trial, changed: Sequence[Deviation]) -> Iterator[Finding]:
    warn, registration = partial(_warning, audience="client"), design.registration
    if registration is None:
        yield warn("trial.unregistered")
        return
    values = {"day": registration.day, "parts": [one.part.lower() for one in changed]}
    if not is_intact(registration):
        yield warn("trial.edited", more=(Finding("trial.restore"),))
    elif changed:
        yield warn("trial.deviated", values)
    if design.intervention and registration.day > design.intervention:
        yield warn("trial.registered_late", values)
    elif not changed:
        yield Finding("trial.registered", values, audience="client", tone="good")
    if "names" not in registration.design:
        yield Finding("trial.counting_unrecorded", audience="client")


def _data_notes(data: Dataset, judged: Sequence[Judgement]) -> Iterator[Finding]:
    facts, first = data.facts, judged[0]
    if data.study.filters.are_any or data.study.period != Period():
        yield Finding("trial.unfiltered", audience="client")
    for one in judged:
        yield from _engine_notes(one)
    yield from _missing_data(judged)
    runs = first.on.both_arms._replace(engines=tuple(one.on.engine for one in judged))
    if branded := branded_prompts(facts, runs):
        yield _warning("trial.branded", {"prompts": branded})
    rows = select(facts, runs.during(None).where(ANSWERED))
    days, end = facts.day[rows], first.after.end
    left_out = {"trial.undated": rows[days == UNDATED]}
    if any(one.verdict == PENDING for one in judged):
        left_out["trial.beyond"] = rows[(days > end.toordinal()) & (days != UNDATED)]
    for kind, own in left_out.items():
        if len(own):
            yield _warning(kind, {"runs": len(own)}, picked(facts, [own]))


def _missing_data(judged: Sequence[Judgement]) -> Iterator[Finding]:
    """Failed runs and hidden links by arm and period: an imbalance can look like an effect."""
    rules = {"caveat.failed": many_failed}
    if judged[0].on.trial.outcome == "own_citation":
        rules["caveat.hidden_links"] = hidden_links
    for kind, rule in rules.items():
        parts = [
            part
            for on, after in ((one.on, one.after) for one in judged)
            for arm, prompts in on.arms._asdict().items()
            for name, days in (("before", on.before), ("after", after))
            for part in rule(
                on.facts, on.runs(days, prompts), on.engine, Finding(f"trial.of_{arm}_{name}")
            )
        ]
        if parts:
            yield _warning(kind, {"parts": parts}, audience="client")


def _engine_notes(one: Judgement) -> Iterator[Finding]:
    on, effect, where = one.on, one.effect, {"engine": one.on.engine}
    yield from uncounted(on)
    if (seen := one.access.seen) and one.access.said_retrievable is False:
        yield _warning("trial.seen_anyway", {**where, **seen.values}, seen.basis)
    if isinstance(effect, Effect) and poorly_matched(effect.gap):
        plain = effect.effect - (1 - effect.slope) * effect.gap
        yield _warning("trial.unmatched", {**where, "gap": effect.gap, "plain": plain})
    citing = on.runs(one.after, on.arms.targets).where(on.cites_page)
    if len(select(on.facts, citing)) == 1:
        yield Finding("trial.cited_once", where, Basis(citing))
