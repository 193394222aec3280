"""Registering a trial. A design that cannot give a verdict is refused."""

from collections.abc import Sequence
from datetime import date

from askagain.analysis.registration import registered
from askagain.dataset.dataset import Dataset
from askagain.model.problem import InputError, Problem, refuse
from askagain.model.result import Finding
from askagain.model.selection import Window
from askagain.model.study import Study, Trial
from askagain.views.common import needs
from askagain.views.trial import checks
from askagain.views.trial.engine_trial import Arms, EngineTrial, on_each_engine
from askagain.views.trial.gates import Gate, design_gates, sample_gate, small_arms
from askagain.views.trial.judging import Judgement
from askagain.words import say, sentence


def register(study: Study, data: Dataset, day: date) -> Study:
    """`data` is unfiltered. `study` has the target as typed, not its display name."""
    trial = study.trial
    if trial is None:
        raise _refused(checks.NO_TRIAL)
    if lack := checks.blanks(trial) or needs.uncountable(data, trial.outcome):
        raise _refused(lack, "target" if lack is needs.TARGET else "trial")
    checks.check(data, trial)
    arms = Arms.of(trial, data.facts)
    if small := small_arms(arms):
        raise InputError(_no_verdict(small, "prompts"))
    if not data.days:
        raise _refused(needs.TIMES)
    engines = on_each_engine(data, trial, arms.prompts, trial.end)
    failed = [_unfixable_gates(on, trial, day) for on in engines]
    if failed and all(failed):
        where = engines[0].engine if len(engines) > 1 else ""
        raise InputError(*(_no_verdict(gate.details, gate.key, where) for gate in failed[0]))
    return registered(study, trial, day)


def _unfixable_gates(on: EngineTrial, trial: Trial, day: date) -> list[Gate]:
    """The failed gates that runs from `day` on cannot fix."""
    gates = design_gates(on)
    if trial.intervention and trial.end and trial.intervention <= day:
        after = Window(trial.intervention, trial.end)
        is_over = Judgement(on, after, 1).has_reached(trial.end) and trial.end < day
        gates.append(
            sample_gate(on, {"before": on.before, **({"after": after} if is_over else {})})
        )
    return [gate for gate in gates if gate.state == "failed"]


def _refused(lack: Problem, field: str = "trial") -> InputError:
    return refuse(lack.message, lack.remedy, field=field)


def _no_verdict(reasons: Sequence[Finding], remedy: str, engine: str = "") -> Problem:
    message = sentence(Finding("trial.hopeless", {"engine": engine}, more=tuple(reasons)))
    return Problem(message, say(f"trial.remedy_{remedy}"), column="trial", code="setting")
