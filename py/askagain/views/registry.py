"""Every view, declared once. The command line, the bridge, the exports and the page read this."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Literal

from askagain.analysis.caveats import Subject
from askagain.model.problem import refuse
from askagain.model.result import Result
from askagain.model.study import Study

Collection = Literal["report", "public"]
_CITED: tuple[Subject, ...] = ("period", "versions", "unbranded", "citations")
_RATES: tuple[Subject, ...] = (*_CITED, "mentions")
NOUNS = {"brands": "brand", "domains": "domain", "urls": "page"}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class View:
    """A question, and the function that answers it.

    A view of a study is called as `builder(data, focus, progress)`. A `typed` view takes a form's
    values, and is called as `builder(typed, data or None, focus, progress)`.
    """

    name: str
    question: str  # may hold {target}, {items} and {verb}
    builder: str  # "module:function" under `views`, imported on first use to keep start-up short
    typed: bool = False
    filtered: bool = True  # it obeys the period and the filters
    has_figures: bool = True  # if so, it is withheld while a question about a file is open
    shows: tuple[Subject, ...] = ("period",)  # decides which caveats it carries, if it is filtered
    command: str = ""  # its line in the command's help; without one it has no command
    exports: tuple[Collection, ...] = ()  # the combined exports that include it
    nobody: str = "the target"  # replaces {target} in a study without one

    def title(self, study: Study) -> str:
        items = study.settings.items
        verb = "name" if items == "brands" else "cite"
        target = study.target or self.nobody
        return self.question.format(target=target, items=f"{NOUNS[items]}s", verb=verb)

    @property
    def build(self) -> Callable[..., Result]:
        module, function = self.builder.split(":")
        found: Callable[..., Result] = getattr(import_module(f"askagain.views.{module}"), function)
        return found


CHECK = View(
    name="check",
    question="Were the files read as you meant?",
    builder="check:check",
    filtered=False,
    has_figures=False,
    command="how the files were read, row by row",
)
OVERVIEW = View(
    name="overview",
    question="Where does {target} stand?",
    nobody="each brand",
    builder="overview.view:overview",
    shows=_RATES,
    command="where the target stands, where it loses, and what to do",
    exports=("public",),
)
SOURCES = View(
    name="sources",
    question="Which cited pages should {target} pursue?",
    builder="sources.view:sources",
    shows=(*_CITED, "third_parties"),
    command="which cited pages are worth pursuing?",
    exports=("public",),
)
STANCE = View(
    name="stance",
    question="Is {target} recommended, and what is said of it?",
    builder="stance.view:stance",
    shows=("period", "versions"),
    command="is the target recommended, and what do the answers say of it?",
)
SENTENCES = View(
    name="sentences",
    question="What do the answers say of {target}?",
    builder="sentences:sentences",
    shows=("period", "versions"),
    command="the sentences that name the target, most repeated first",
)
STABILITY = View(
    name="stability",
    question="Does the same question get the same {items}?",
    builder="stability.view:stability",
    shows=("period", "versions"),
    command="does the same question get the same brands?",
    exports=("public",),
)
AGREEMENT = View(
    name="agreement",
    question="Do engines {verb} the same {items}?",
    builder="agreement.view:agreement",
    shows=("period", "versions", "citations"),
    command="do engines name the same brands?",
    exports=("public",),
)
RATES = View(
    name="rates",
    question="How often is {target} named and cited?",
    nobody="each brand",
    builder="visibility.view:rates",
    shows=(*_RATES, "third_parties"),
    command="how often is the target named and cited?",
    exports=("report", "public"),
)
REPORT = View(
    name="report",
    question="How did {target} do, week by week?",
    builder="report.view:report",
    shows=(*_RATES, "third_parties"),
    command="the rates week by week, and lasting shifts",
    exports=("report", "public"),
)
MOVED = View(
    name="moved",
    question="What else moved, before and after?",
    builder="report.moved:moved",
    shows=_RATES,
    command="which prompts, rivals and sources moved?",
)
# A trial's design fixes its runs. A filter set for another view must not change its verdict.
TRIAL = View(
    name="trial",
    question="Did our page change work?",
    builder="trial.view:trial",
    filtered=False,
    command="did the page change work?",
    exports=("report", "public"),
)
TRIAL_DESIGN = View(
    name="trial_design",
    question="How should the trial be set up?",
    builder="trial.design:trial_design",
    filtered=False,
)
SITE = View(
    name="site",
    question="Do crawlers get in, and do visitors come?",
    builder="site.view:site",
    shows=_CITED,
    command="do crawlers get in, do visitors come, and where do pages drop out?",
)
DOORS = replace(SITE, name="doors", command="the same as site")
OWED = View(
    name="owed",
    question="Which runs are still owed?",
    builder="owed:owed",
    filtered=False,
    has_figures=False,
    command="which runs are owed today, and which were missed?",
)
RUNS = View(name="runs", question="What did each run say?", builder="runs.view:runs")
BEHIND = View(
    name="behind",
    question="Which runs are behind this number?",
    builder="runs.view:behind",
    filtered=False,
    has_figures=False,
)
DECISIONS = View(
    name="decisions",
    question="What has the reviewer decided?",
    builder="decisions:decisions",
    filtered=False,
    has_figures=False,
    command="every decision of a reviewer, and whether it counts",
)
SIDE_BY_SIDE = View(
    name="side_by_side",
    question="What did the two engines list?",
    builder="agreement.side_by_side:side_by_side",
)
LISTS = View(
    name="lists",
    question="How alike are these lists?",
    builder="compare_lists:from_form",
    typed=True,
)
COUNTS = View(
    name="counts", question="How sure is this rate?", builder="compare_rates:from_form", typed=True
)
PLAN = View(
    name="plan", question="How many runs do I need?", builder="plan.view:from_form", typed=True
)
PORTFOLIO = View(
    name="portfolio",
    question="Which clients need attention?",
    builder="portfolio:from_form",
    typed=True,
)

VIEWS = {view.name: view for view in list(globals().values()) if isinstance(view, View)}
COMMANDS = {name: view for name, view in VIEWS.items() if view.command}
WITHOUT_RUNS = (OWED.name, SITE.name, DOORS.name)  # a study file is enough for these


def view_named(name: str, among: dict[str, View] = VIEWS) -> View:
    if name not in among:
        raise refuse(f"There is no view “{name}”.", f"Use one of {', '.join(COMMANDS)}.")
    return among[name]


def views_in(collection: Collection) -> list[View]:
    return [view for view in VIEWS.values() if collection in view.exports]
