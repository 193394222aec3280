"""What a report is made from."""

from dataclasses import dataclass, replace
from functools import cached_property

from askagain.model.result import Result
from askagain.model.study import Study
from askagain.views.overview.findings import Finding, findings
from askagain.views.overview.picture import Picture
from askagain.views.overview.steps import Step, next_steps


@dataclass(frozen=True, eq=False, kw_only=True)
class Material:
    """The very results that the screens show. One that lacks data has `needs`."""

    picture: Picture
    sources: Result
    weekly: Result
    rates: Result | None  # stands in for the weekly table of undated runs
    trial: Result

    @property
    def study(self) -> Study:
        return self.picture.data.study

    @property
    def target(self) -> str:
        return self.picture.target or ""

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(self.picture)

    @cached_property
    def steps(self) -> list[Step]:
        """Those that are a client's business, dropped or not."""
        return [step for step in next_steps(self.picture) if step.client]

    @property
    def actions(self) -> list[Step]:
        """Those that are printed, in the words that the analyst left."""
        choices = self.study.report
        return [
            replace(step, client=choices.reworded.get(step.id, "").strip() or step.client)
            for step in self.steps
            if step.id not in choices.dropped and "actions" not in choices.left_out
        ]
