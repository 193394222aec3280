"""The trial result: a verdict for each engine, and the evidence for it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from askagain.dataset.cells import Dataset
from askagain.dataset.windows import Window
from askagain.metrics.trials import MATCHED_WITHIN, MIN_PROMPTS, MIN_RUNS, poorly_matched
from askagain.model.chart import Chart
from askagain.model.problem import Problem
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Focus, Method, Notice, Result
from askagain.model.study import Filters, Study, Trial
from askagain.model.table import Table
from askagain.model.wording import counted, listing, long_date, points
from askagain.study.registration import DECISION_RULE, deviations, is_intact
from askagain.views.common import needs
from askagain.views.registry import TRIAL
from askagain.views.trial import charts, checks, tables
from askagain.views.trial.gates import TrialData
from askagain.views.trial.history import Arms, baseline_window, histories
from askagain.views.trial.judging import Judgement, judge, margin_words, which_stand

HOW = (
    "Each prompt has a rate before the change and a rate after it. The day of the change counts "
    "as after, and runs past the end date are ignored.",
    "The effect is the targets' mean rate after, minus the controls', once each is adjusted for "
    "its baseline. The controls take out what happened to every prompt; the adjustment takes out "
    "the rebound of prompts that were picked for doing badly.",
    "The interval comes from how much the prompts differ, so more prompts narrow it most. If the "
    f"arms' baselines are over {margin_words(MATCHED_WITHIN)} apart, it is widened to take in the "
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
    "Verdict": ("effect", "results"),
    "Both arms": ("arms", "prompts"),
    "Gates": ("gates",),
    "Checkpoints": ("checkpoints",),
    "Deviations": ("deviations",),
}


def trial(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    design = data.study.trial
    if design is None:
        return _lacking(checks.NO_TRIAL)
    lack = checks.blanks(design) or checks.uncountable(data, design)
    if lack or not (data.days and design.intervention and design.end):
        return _lacking(lack or needs.TIMES)
    checks.check(data, design)
    every = _judge_engines(data, design, Window(design.intervention, design.end), progress)
    judged = [one for one in every if focus.get("engine", one.engine) == one.engine]
    if not judged:
        return _lacking(_NO_RUNS)
    drawn = (charts.effect_chart(judged, design), charts.arms_chart(judged, design))
    blocks: tuple[Notice | Chart | Table, ...] = (
        *_registration_notices(data.study, design),
        *_data_notices(data, design, judged),
        *(chart for chart in drawn if chart.points),
        tables.results_table(judged),
        tables.gates_table(judged),
        tables.prompts_table(judged),
        tables.checkpoints_table(judged),
        tables.deviations_table(deviations(data.study)),
        *([tables.registration_table(design.registration)] if design.registration else []),
    )
    summary = (*(one.sentence for one in judged), *which_stand(judged, len(every)))
    figures = tuple(map(_figure, judged))
    return Result(
        TRIAL.name,
        TRIAL.question,
        summary,
        figures,
        blocks,
        method(data.study, design),
        HOW,
        LIMITS,
        tabs=_TABS,
    )


def _lacking(lack: Problem) -> Result:
    blocks = (tables.results_table([]),)
    return Result(TRIAL.name, TRIAL.question, blocks=blocks, how=HOW, limits=LIMITS, needs=lack)


def _judge_engines(
    data: Dataset, design: Trial, after: Window, progress: Progress
) -> list[Judgement]:
    prompts = {*design.targets, *design.controls}
    days: dict[str, set[date | None]] = defaultdict(set)
    for cell in data.cells:
        if cell.prompt in prompts:
            days[cell.engine].update([entry.day for entry in cell.entries])
    by_engine = histories(data, design, prompts)
    judged = []
    for place, (engine, own) in enumerate(by_engine.items()):
        progress("Judging the trial", place / len(by_engine))
        evidence = TrialData(data, design, engine, own, baseline_window(design), after)
        judged.append(judge(evidence, sorted(filter(None, days[engine])), len(by_engine)))
    return judged


def _figure(one: Judgement) -> Figure:
    verdict = one.verdict.capitalize() if isinstance(one.verdict, str) else "No verdict yet"
    return Figure(one.engine or "Verdict", verdict, str(one.effect or ""), one.focus())


def method(study: Study, design: Trial) -> Method:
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


def _registration_notices(study: Study, design: Trial) -> Iterator[Notice]:
    registration = design.registration
    if registration is None:
        yield Notice(
            "This trial was not registered, so nothing shows that its prompts, dates and margin "
            "were chosen before the results were seen.",
            "warning",
        )
        return
    day, changed = long_date(registration.day), deviations(study)
    if not is_intact(registration):
        text = "The registration no longer matches its fingerprint: it was edited after saving."
        yield Notice(
            f"{text} Restore the saved study file, or treat it as unregistered.", "warning"
        )
    elif changed:
        parts = listing([deviation.part.lower() for deviation in changed])
        text = f"Changed since the trial was registered on {day}: {parts}."
        yield Notice(f"{text} The result uses the design as it is now.", "warning")
    if design.intervention and registration.day > design.intervention:
        text = f"The trial was registered on {day}, after the page changed."
        yield Notice(f"{text} Its design may have been shaped by early results.", "warning")
    elif not changed:
        yield Notice(f"Registered on {day}, with no deviation since.", "good")


def _data_notices(data: Dataset, design: Trial, judged: Sequence[Judgement]) -> Iterator[Notice]:
    prompts = Arms.of(design).prompts
    if data.study.filters != Filters():
        yield Notice("The trial ignores the filters: its design fixes which runs it uses.")
    for one in judged:
        yield from _engine_notices(one)
    if branded := [prompt for prompt in prompts if prompt in data.branded]:
        text = f"These prompts name the brand themselves: {listing(branded)}."
        yield Notice(f"{text} Their rates have little room to move.", "warning")
    undated = sum(h.days.count(date.max) for one in judged for h in one.evidence.histories.values())
    if undated:
        yield Notice(f"Left out for want of a date: {counted(undated, 'valid run')}.", "warning")


def _engine_notices(one: Judgement) -> Iterator[Notice]:
    evidence, where = one.evidence, f" on {one.engine}" if one.engine else ""
    if evidence.sightings and evidence.said_retrievable is False:
        yield Notice(
            f"The page is recorded as not retrievable{where}, but "
            f"{counted(evidence.sightings, 'run')} since the change cited or retrieved it. "
            "The verdict goes by the runs.",
            "warning",
        )
    if one.effect and poorly_matched(one.effect.gap):
        plain = one.effect.effect - (1 - one.effect.slope) * one.effect.gap
        yield Notice(
            f"The arms are poorly matched{where}: the targets started at "
            f"{points(one.effect.gap)} against the controls. The effect allows for that, and its "
            f"interval takes in the plain difference of the arms' changes, {points(plain)}.",
            "warning",
        )
    if (
        evidence.page
        and sum(evidence.citing(p, evidence.after) for p in evidence.arms.targets) == 1
    ):
        text = f"One target run{where} has cited the page since the change."
        yield Notice(f"{text} Treat that as an observation until it repeats.")
