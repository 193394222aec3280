"""The conditions that must hold on an engine before its trial can have a verdict."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from askagain.analysis.baseline import by_prompt
from askagain.dataset.counting import select
from askagain.dataset.events import outcomes
from askagain.dataset.versions import Boundary
from askagain.metrics.trials import MIN_PROMPTS, MIN_RUNS
from askagain.model.result import Finding
from askagain.model.selection import ANSWERED, Window
from askagain.views.common.picked import picked
from askagain.views.trial.engine_trial import Arms, EngineTrial, reworded_prompts

LABELS = {
    "wording": "No prompt was reworded",
    "versions": "One measurement version",
    "arms": "No prompt is in both arms",
    "controls": "Controls don't cite the page",
    "access": "The engine could reach the page",
    "sample": "Enough prompts and runs",
}


class Gate(NamedTuple):
    key: str
    state: Literal["passed", "failed", "not checked"]
    details: Sequence[Finding]


def checked(key: str, failures: Sequence[Finding], otherwise: Finding) -> Gate:
    return Gate(key, "failed", failures) if failures else Gate(key, "passed", [otherwise])


def unchecked(key: str, why: str) -> Gate:
    return Gate(key, "not checked", [Finding(why)])


def failures_of(gates: Sequence[Gate]) -> list[Finding]:
    return [detail for gate in gates if gate.state == "failed" for detail in gate.details]


def _about_prompts(kind: str, prompts: Sequence[object]) -> list[Finding]:
    return [Finding(kind, {"prompts": prompts, "least": MIN_RUNS})] if prompts else []


def _is_rewording(boundary: Boundary) -> bool:
    return boundary.kind == "roster" and boundary.prompt is not None


def _wording(on: EngineTrial) -> Gate:
    declared = {one.prompt for one in on.boundaries if _is_rewording(one) and one.declared}
    changed = declared | reworded_prompts(on.facts, on.both_arms)
    failures = _about_prompts("trial.reworded", [one for one in on.arms.prompts if one in changed])
    return checked("wording", failures, Finding("trial.one_wording"))


def _versions(on: EngineTrial) -> Gate:
    others = [one for one in on.boundaries if not _is_rewording(one)]
    failures = [
        Finding("trial.new_version", {"day": one.day, "note": one.description.rstrip(".")})
        for one in others
    ]
    # A return to an earlier model makes no boundary, but still mixes two models.
    models = sorted(
        filter(None, on.facts.model.met(select(on.facts, on.both_arms.where(ANSWERED))))
    )
    if len(models) > 1 and not any(one.kind == "model" for one in others):
        failures.append(Finding("trial.models", {"models": models}))
    return checked("versions", failures, Finding("trial.one_version"))


def _untouched_controls(on: EngineTrial) -> Gate:
    if not on.page:
        return unchecked("controls", "trial.no_page")
    counts = by_prompt(on.facts, on.runs(on.whole, on.arms.controls), on.cites_page)
    if not counts:
        return unchecked("controls", "trial.controls_uncaptured")
    citing = [
        Finding("trial.prompt_runs", {"prompt": prompt, "runs": one.hits})
        for prompt, one in counts.items()
        if one.hits
    ]
    fine = Finding("trial.controls_clear", {"runs": sum(one.runs for one in counts.values())})
    return checked("controls", _about_prompts("trial.controls_cite", citing), fine)


def design_gates(on: EngineTrial) -> list[Gate]:
    """The gates that more runs cannot fix."""
    shared = _about_prompts("trial.shared", on.arms.shared)
    arms = checked("arms", shared, Finding("trial.separate"))
    return [_wording(on), _versions(on), arms, _untouched_controls(on)]


def small_arms(arms: Arms) -> list[Finding]:
    return [
        Finding(f"trial.few_{name}", {"prompts": len(arm), "least": MIN_PROMPTS})
        for name, arm in arms._asdict().items()
        if len(arm) < MIN_PROMPTS
    ]


def uncounted(on: EngineTrial) -> list[Finding]:
    """A warning, if the outcome is unknown in some valid runs."""
    rows = select(on.facts, on.both_arms.where(ANSWERED))
    if not len(rows := rows[~outcomes(on.facts, on.outcome).known[rows]]):
        return []
    kind, values = f"trial.uncounted_{on.trial.outcome}", {"runs": len(rows), "engine": on.engine}
    return [Finding(kind, values, picked(on.facts, [rows]), audience="client", tone="warning")]


def sample_gate(on: EngineTrial, periods: Mapping[str, Window | None]) -> Gate:
    """`periods` are named "before" and "after"."""
    failures, prompts = small_arms(on.arms), on.arms.prompts
    values = {name: len(arm) for name, arm in on.arms._asdict().items()}
    for name, window in periods.items():
        runs = [one.runs for one in on.counts(window, prompts)]
        thin = [
            Finding("trial.prompt_count", {"prompt": prompt, "runs": own})
            for prompt, own in zip(prompts, runs, strict=True)
            if own < MIN_RUNS
        ]
        failures += _about_prompts(f"trial.thin_{name}", thin)
        values[name] = min(runs)
    return checked("sample", failures and failures + uncounted(on), Finding("trial.enough", values))
