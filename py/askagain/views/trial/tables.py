"""The tables of a trial's result."""

import math
from collections.abc import Iterator, Sequence
from datetime import date

from askagain.dataset.windows import Window
from askagain.metrics.intervals import wilson
from askagain.metrics.planning import Hits
from askagain.metrics.trials import poorly_matched
from askagain.model.study import Registration
from askagain.model.table import Column, Link, Missing, Row, Table, Value
from askagain.study.registration import PARTS, Deviation
from askagain.views.common.columns import (
    ENGINE,
    PROMPT,
    PROMPT_TEXT,
    count,
    estimate,
    runs_link,
    shown_if,
)
from askagain.views.trial.history import pooled, rates_of
from askagain.views.trial.judging import TOO_FEW, Judgement, arm_counts, effect_of, has_reached

NO_RUNS = Missing("no valid runs")
ARM = Column("arm", "Arm")
WINDOW = (
    Column("window_start", "From", "date", shown=False),
    Column("window_end", "To", "date", shown=False),
)

_EFFECT = "How far the targets moved against the controls, allowing for their baselines."
_ARM_KEYS = ("targets", "controls")
_BOTH_ARMS = Link("runs", ("engine", "window_start", "window_end"), lambda _: {"arm": "both"})
_PERIODS = ("before", "after")


def rate_columns(key: str, label: str) -> tuple[Column, ...]:
    about = "Runs with the outcome over valid runs, with a Wilson interval."
    return (
        *estimate(f"{key}_rate", label, "share", about, bounds=key, of=_fraction(key)),
        *_fraction_columns(key, label),
    )


def _fraction(key: str) -> tuple[str, str]:
    return f"{key}_hits", f"{key}_runs"


def _fraction_columns(key: str, label: str) -> tuple[Column, Column]:
    hits, runs = _fraction(key)
    return count(hits, f"{label}, hits", shown=False), count(runs, f"{label}, runs", shown=False)


def rate_values(key: str, tally: Hits) -> dict[str, Value]:
    hits, runs = tally
    low, high = wilson(hits, runs) if runs else (NO_RUNS, NO_RUNS)
    values = (hits / runs if runs else NO_RUNS, low, high, hits, runs)
    parts = ("rate", "low", "high", "hits", "runs")
    return {f"{key}_{part}": value for part, value in zip(parts, values, strict=True)}


def mean_rate(tallies: Sequence[Hits]) -> float | Missing:
    rates = rates_of(tallies)
    return math.fsum(rates) / len(rates) if rates else NO_RUNS


def _arm_columns() -> Iterator[Column]:
    for arm in _ARM_KEYS:
        for period in _PERIODS:
            key, label = f"{arm}_{period}", f"{arm.capitalize()} {period}"
            about = "Runs with the outcome over valid runs, in the whole arm."
            yield Column(key, label, "share", about, public=True, of=_fraction(key))
            yield from _fraction_columns(key, label)


def _arm_values(one: Judgement, after: Window) -> dict[str, Value]:
    evidence = one.evidence
    values: dict[str, Value] = {}
    for arm, prompts in zip(_ARM_KEYS, evidence.arms, strict=True):
        for period, window in zip(_PERIODS, (evidence.before, after), strict=True):
            hits, runs = pooled(evidence.histories[prompt].tally(window) for prompt in prompts)
            key = f"{arm}_{period}"
            values |= {key: hits / runs if runs else NO_RUNS}
            values |= dict(zip(_fraction(key), (hits, runs), strict=True))
    return values


def _window(one: Judgement, end: date) -> dict[str, Value]:
    start = one.evidence.trial.start or min([*one.days[:1], one.evidence.after.start])
    return {"engine": one.engine, "window_start": start, "window_end": end}


def results_table(judged: Sequence[Judgement]) -> Table:
    # The limits are exported as computed, and cut off at 100 points only on screen.
    shown = ("display_low", "display_high")
    columns = (
        ENGINE,
        Column("verdict", "Verdict"),
        Column("effect", "Effect", "change", _EFFECT, public=True, interval=shown),
        Column("low", "Effect, low", "change", public=True, shown=False),
        Column("high", "Effect, high", "change", public=True, shown=False),
        Column(shown[0], "Effect, low as shown", "change", shown=False),
        Column(shown[1], "Effect, high as shown", "change", shown=False),
        Column(
            "stands",
            "Stands",
            "flag",
            "After allowing for the number of engines.",
            public=True,
            shown=len(judged) > 1,
        ),
        Column(
            "joint_low", "Effect, low for all engines at once", "change", public=True, shown=False
        ),
        Column(
            "joint_high", "Effect, high for all engines at once", "change", public=True, shown=False
        ),
        Column("reason", "Reason", shown=False),
        *_arm_columns(),
        Column("margin", "Margin", "change", public=True, shown=False),
        Column("baseline_gap", "Baseline gap", "change", public=True, shown=False),
        Column("slope", "Baseline slope", "score", public=True, shown=False),
        Column("matched", "Arms matched", "flag", public=True, shown=False),
        Column("retrievable", "Page retrievable", "flag", public=True, shown=False),
        count("targets", "Target prompts", shown=False),
        count("controls", "Control prompts", shown=False),
        *WINDOW,
        Column("stopped", "Runs stopped early on", "date", shown=False),
    )
    link = _BOTH_ARMS
    return Table.of_rows("results", "Result by engine", columns, map(_result, judged), link=link)


def _result(one: Judgement) -> Row:
    evidence, effect = one.evidence, one.effect
    keys = ("effect", "low", "high", "slope", "baseline_gap", "display_low", "display_high")
    numbers: Sequence[Value] = (*effect, *effect.shown[1:]) if effect else [TOO_FEW] * len(keys)
    known = evidence.retrievable
    return {
        **_window(one, evidence.after.end),
        **dict(zip(keys, numbers, strict=True)),
        **_arm_values(one, evidence.after),
        "verdict": one.verdict,
        "stands": one.stands,
        "stopped": one.stopped,
        "joint_low": one.joint.low if one.joint else TOO_FEW,
        "joint_high": one.joint.high if one.joint else TOO_FEW,
        "reason": one.reason,
        "margin": evidence.trial.margin,
        "matched": not poorly_matched(effect.gap) if effect else TOO_FEW,
        "retrievable": Missing("not known") if known is None else known,
        "targets": len(evidence.arms.targets),
        "controls": len(evidence.arms.controls),
    }


def gates_table(judged: Sequence[Judgement]) -> Table:
    columns = (
        ENGINE,
        Column("gate", "Gate key", shown=False),
        Column("label", "Gate"),
        Column("state", "State"),
        Column("detail", "Detail"),
    )
    rows = (
        {"engine": one.engine, "gate": gate.key, **gate._asdict()}
        for one in judged
        for gate in one.gates
    )
    note = "One failed gate makes the trial inconclusive. A gate that was not checked does not."
    return Table.of_rows("gates", "Was it a fair test?", columns, rows, note=note)


def prompts_table(judged: Sequence[Judgement]) -> Table:
    citing = count("page_citations", "Cites the page", "Runs since the change that cite the page.")
    columns = (
        ENGINE,
        ARM,
        PROMPT,
        PROMPT_TEXT,
        *rate_columns("before", "Before"),
        *rate_columns("after", "After"),
        Column("change", "Change", "change", "After minus before, unadjusted.", public=True),
        shown_if(citing, any(one.evidence.page for one in judged)),
        *WINDOW,
    )
    rows = (
        _prompt(one, arm, prompt)
        for one in judged
        for arm, prompts in zip(("target", "control"), one.evidence.arms, strict=True)
        for prompt in prompts
    )
    link = runs_link("prompt", "engine", "window_start", "window_end")
    return Table.of_rows("prompts", "Each prompt, before and after", columns, rows, link=link)


def _prompt(one: Judgement, arm: str, prompt: str) -> Row:
    evidence = one.evidence
    history, known = evidence.histories[prompt], evidence.data.prompts.get(prompt)
    before, after = history.tally(evidence.before), history.tally(evidence.after)
    rates = rates_of((before, after))
    citing: Value = Missing("citations not captured" if evidence.page else "no page named")
    if evidence.page and any(
        c.citations is not None for c in evidence.runs(prompt, evidence.after)
    ):
        citing = evidence.citing(prompt, evidence.after)
    return {
        **_window(one, evidence.after.end),
        "arm": arm,
        "prompt": prompt,
        "prompt_text": known.text if known else "",
        **rate_values("before", before),
        **rate_values("after", after),
        "change": rates[1] - rates[0] if len(rates) == 2 else NO_RUNS,
        "page_citations": citing,
    }


def checkpoints_table(judged: Sequence[Judgement]) -> Table:
    columns = (
        ENGINE,
        Column("checkpoint", "Checkpoint", "date"),
        Column("reached", "Reached", "flag", public=True, shown=False),
        *_arm_columns(),
        Column("effect", "Effect so far", "change", _EFFECT, public=True),
        *WINDOW,
    )
    rows = (
        _checkpoint(one, day)
        for one in judged
        for day in sorted(set(one.evidence.trial.checkpoints))
    )
    note = "Checkpoints carry no verdict: stopping on a good-looking day makes false wins likely."
    link = _BOTH_ARMS
    return Table.of_rows("checkpoints", "Checkpoints", columns, rows, note=note, link=link)


def _checkpoint(one: Judgement, day: date) -> Row:
    evidence = one.evidence
    so_far, reached = Window(evidence.after.start, day), has_reached(evidence, one.days, day)
    values = _arm_values(one, so_far)
    if reached:
        targets, controls = (arm_counts(evidence, arm, so_far) for arm in evidence.arms)
        effect = effect_of(targets, controls)
        values["effect"] = effect.effect if effect else TOO_FEW
    else:
        pending = ["effect", *(key for key in values if "_after" in key)]
        values |= dict.fromkeys(pending, Missing("not reached yet"))
    return {**_window(one, day), "checkpoint": day, "reached": reached, **values}


def deviations_table(found: Sequence[Deviation]) -> Table:
    columns = (Column("part", "Part"), Column("registered", "Registered"), Column("current", "Now"))
    rows = (deviation._asdict() for deviation in found)
    title = "Deviations from the registration"
    return Table.of_rows("deviations", title, columns, rows, folded=not found)


def registration_table(registration: Registration) -> Table:
    parts = {
        "Registered on": str(registration.day),
        "Fingerprint (SHA-256)": registration.fingerprint,
        **{label: registration.design.get(key) or "not set" for key, label in PARTS.items()},
    }
    rows = ({"part": part, "value": value} for part, value in parts.items())
    columns = (Column("part", "Part"), Column("value", "As registered"))
    return Table.of_rows("registration", "The registered design", columns, rows, folded=True)
