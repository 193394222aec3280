"""The tables of a trial's result. Each row is a dict of plain values and figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from operator import itemgetter
from typing import Any

from askagain.analysis.registration import PARTS, Deviation
from askagain.dataset.rates import Fraction, Fractions
from askagain.metrics.trials import poorly_matched
from askagain.model.selection import Basis
from askagain.model.study import Registration
from askagain.model.table import Column, Kind, Missing, Table
from askagain.views.common.columns import (
    ENGINE,
    PROMPT,
    PROMPT_TEXT,
    basis_of,
    count,
    figure_columns,
    part_of,
)
from askagain.views.trial.gates import LABELS
from askagain.views.trial.judging import Judgement
from askagain.words import sentence

Item = dict[str, Any]

ARM = Column("arm", "Arm")
_EFFECT = Column(
    "effect",
    "Effect",
    "change",
    "How far the targets moved against the controls, allowing for their baselines.",
    public=True,
    value=part_of(itemgetter("effect"), lambda effect: effect.effect),
    opens=itemgetter("basis"),
)
_PERIODS = ("before", "after")


def fraction_columns(stem: str, label: str) -> list[Column]:
    """Columns for the fraction that each row holds under the key `stem`."""
    about = "Runs with the outcome over valid runs, with a Wilson interval."
    keys = f"{stem}_rate", f"{stem}_hits", f"{stem}_runs"
    return figure_columns(keys, label, about, itemgetter(stem), bounds=stem)


def _arm_columns() -> Iterator[Column]:
    about = "The mean of the arm's prompts' rates. The runs behind it are in brackets."
    for key in (f"{arm}_{period}" for arm in ("targets", "controls") for period in _PERIODS):
        label = key.replace("_", " ").capitalize()
        keys = key, f"{key}_hits", f"{key}_runs"
        share, *counts = figure_columns(keys, label, about, itemgetter(key))
        yield from (replace(share, averaged=True), *counts)


def _arm_figures(one: Judgement, until: date) -> Item:
    on = one.on
    return {
        f"{arm}_{period}": on.mean(window, prompts)
        for arm, prompts in on.arms._asdict().items()
        for period, window in zip(_PERIODS, (on.before, one.until(until)), strict=True)
    }


def results_table(judged: Sequence[Judgement]) -> Table:
    def exported(key: str, label: str, kind: Kind, of: str = "", part: Any = None) -> Column:
        value = part_of(itemgetter(of), part) if of else None
        return Column(key, label, kind, public=True, shown=False, value=value)

    # The limits are exported as computed, and cut off at 100 points only on screen.
    shown = [
        exported("display_low", "Effect, low as shown", "change", "effect", lambda e: e.shown[1]),
        exported("display_high", "Effect, high as shown", "change", "effect", lambda e: e.shown[2]),
    ]
    about = "After allowing for the number of engines."
    joint = "for all engines at once"
    columns = (
        ENGINE,
        Column("verdict", "Verdict"),
        replace(_EFFECT, interval=("display_low", "display_high")),
        exported("low", "Effect, low", "change", "effect", lambda e: e.low),
        exported("high", "Effect, high", "change", "effect", lambda e: e.high),
        *(replace(one, public=False) for one in shown),
        Column("stands", "Stands", "flag", about, public=True, shown=len(judged) > 1),
        exported("joint_low", f"Effect, low {joint}", "change", "joint", lambda e: e.low),
        exported("joint_high", f"Effect, high {joint}", "change", "joint", lambda e: e.high),
        Column("reason", "Reason", shown=False),
        *_arm_columns(),
        exported("margin", "Margin", "change"),
        exported("baseline_gap", "Baseline gap", "change", "effect", lambda e: e.gap),
        exported("slope", "Baseline slope", "score", "effect", lambda e: e.slope),
        exported("matched", "Arms matched", "flag", "effect", lambda e: not poorly_matched(e.gap)),
        exported("retrievable", "Page retrievable", "flag"),
        count("targets", "Target prompts", shown=False),
        count("controls", "Control prompts", shown=False),
        Column("stopped", "Runs stopped early on", "date", shown=False),
    )
    return Table.of_rows("results", "Result by engine", columns, map(_result, judged))


def _result(one: Judgement) -> Item:
    known = one.access.retrievable
    return {
        "engine": one.on.engine,
        "verdict": one.verdict,
        "effect": one.effect,
        "basis": one.basis,
        "joint": one.joint,
        "stands": one.stands,
        "stopped": one.stopped,
        "reason": " ".join(map(sentence, one.reasons)),
        "margin": one.on.trial.margin,
        "retrievable": Missing("not known") if known is None else known,
        "targets": len(one.on.arms.targets),
        "controls": len(one.on.arms.controls),
        **_arm_figures(one, one.after.end),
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
        {"engine": one.on.engine, "gate": key, "label": LABELS[key], "state": state}
        | {"detail": " ".join(map(sentence, details))}
        for one in judged
        for key, state, details in one.gates
    )
    note = "One failed gate makes the trial inconclusive. A gate that was not checked does not."
    return Table.of_rows("gates", "Was it a fair test?", columns, rows, note=note)


def prompts_table(judged: Sequence[Judgement]) -> Table:
    columns = (
        ENGINE,
        ARM,
        PROMPT,
        PROMPT_TEXT,
        *fraction_columns("before", "Before"),
        *fraction_columns("after", "After"),
        Column("change", "Change", "change", "After minus before, unadjusted.", public=True),
        count(
            "page_citations",
            "Cites the page",
            "Runs since the change that cite the page.",
            shown=bool(judged[0].on.page),
            value=part_of(itemgetter("citing"), lambda figure: figure.hits),
            opens=basis_of(itemgetter("citing")),
        ),
    )
    rows = (row for one in judged for row in _prompts(one))
    return Table.of_rows("prompts", "Each prompt, before and after", columns, rows)


def _prompts(one: Judgement) -> Iterator[Item]:
    on, facts = one.on, one.on.facts
    asked = (on.before, on.outcome), (one.after, on.outcome), (one.after, on.cites_page)
    figures = [Fractions(facts, on.runs(window), event, facts.prompt) for window, event in asked]
    for arm, prompts in zip(("target", "control"), on.arms, strict=True):
        for prompt in prompts:
            before, after, citing = (each[prompt] for each in figures)
            change: Fraction | Missing | float = before if isinstance(before, Missing) else after
            if isinstance(before, Fraction) and isinstance(after, Fraction):
                change = after.rate - before.rate
            yield {
                "engine": on.engine,
                "arm": arm,
                "prompt": prompt,
                "prompt_text": facts.prompts[prompt].text if prompt in facts.prompts else "",
                "before": before,
                "after": after,
                "change": change,
                "citing": citing if on.page else Missing("no page named"),
            }


def checkpoints_table(judged: Sequence[Judgement]) -> Table:
    columns = (
        ENGINE,
        Column("checkpoint", "Checkpoint", "date"),
        Column("reached", "Reached", "flag", public=True, shown=False),
        *_arm_columns(),
        replace(_EFFECT, label="Effect so far"),
    )
    days = sorted(set(judged[0].on.trial.checkpoints))
    rows = (_checkpoint(one, day) for one in judged for day in days)
    note = "Checkpoints carry no verdict: stopping on a good-looking day makes false wins likely."
    return Table.of_rows("checkpoints", "Checkpoints", columns, rows, note=note)


def _checkpoint(one: Judgement, day: date) -> Item:
    on, reached = one.on, one.has_reached(day)
    item = {"engine": on.engine, "checkpoint": day, "reached": reached} | _arm_figures(one, day)
    if reached:
        so_far = on.both_arms.during(on.whole and on.whole._replace(end=day))
        return item | {"effect": one.effect_until(day), "basis": Basis(so_far, on.outcome)}
    pending = "effect", "targets_after", "controls_after"
    return item | dict.fromkeys(pending, Missing("not reached yet")) | {"basis": None}


def deviations_table(found: Sequence[Deviation]) -> Table:
    columns = (Column("part", "Part"), Column("registered", "Registered"), Column("current", "Now"))
    rows = (deviation._asdict() for deviation in found)
    title = "Deviations from the registration"
    return Table.of_rows("deviations", title, columns, rows, folded=not found)


def registration_table(registration: Registration) -> Table:
    design = registration.design
    parts = {
        "Registered on": str(registration.day),
        "Fingerprint (SHA-256)": registration.fingerprint,
        **{label: design[key] or "not set" for key, label in PARTS.items() if key in design},
    }
    rows = ({"part": part, "value": value} for part, value in parts.items())
    columns = (Column("part", "Part"), Column("value", "As registered"))
    return Table.of_rows("registration", "The registered design", columns, rows, folded=True)
