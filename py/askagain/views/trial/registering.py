"""Registering a trial, which only a complete and sound design allows."""

from datetime import date

from askagain.model.problem import InputError, refuse
from askagain.model.study import Study
from askagain.model.wording import listing
from askagain.study.registration import registered
from askagain.views.common import needs
from askagain.views.trial.checks import NO_TRIAL, blanks, design_mistakes
from askagain.views.trial.history import Arms


def register(study: Study, day: date) -> Study:
    trial = study.trial
    if trial is None:
        raise refuse(NO_TRIAL.message, NO_TRIAL.remedy, field="trial")
    if lack := blanks(trial):
        raise refuse(lack.message, lack.remedy, field="trial")
    if not study.target:
        raise refuse(needs.TARGET.message, needs.TARGET.remedy, field="target")
    if mistakes := design_mistakes(trial):
        raise InputError(*mistakes)
    if shared := Arms.of(trial).shared:
        message = f"Both arms hold {listing(shared)}."
        raise refuse(message, "Make each prompt a target or a control.", field="trial.controls")
    return registered(study, trial, day)
