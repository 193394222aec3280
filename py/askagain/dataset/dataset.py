"""What every view starts from: the study, its facts, and the selection in force."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np

from askagain.coding.coder import Coding
from askagain.coding.matcher.terms import spelling
from askagain.dataset.columns import Numbers
from askagain.dataset.counting import commonest_in, select
from askagain.dataset.facts import UNDATED, Facts
from askagain.dataset.rates import Rate, rate
from askagain.dataset.samples import Sample, samples_of
from askagain.dataset.timeline import Calendar, timeline
from askagain.dataset.versions import Boundary
from askagain.dataset.windows import period_of
from askagain.model.reading import FileReport
from askagain.model.run import PROMPT_LABELS
from askagain.model.selection import Cell, Event, Selection, Window
from askagain.model.site import SiteFile
from askagain.model.study import Outcome, Period, Study
from askagain.study.clients import without_clients_words

_MOST_STAND_INS = 8
_LEAST_CUT_OFF = 10  # prompts of one engine


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """`study` already holds what side tables declared, and its target is a display name."""

    study: Study
    facts: Facts
    reports: tuple[FileReport, ...] = ()
    site: tuple[SiteFile, ...] = ()
    selection: Selection = field(default_factory=Selection)
    is_filtered: bool = False  # the selection is the study's period and filters

    @classmethod
    def of(cls, coding: Coding, study: Study) -> "Dataset":
        """All the runs, whatever the period and the filters."""
        shown = as_coded(study, coding)
        line = timeline([one.run for one in coding.runs], Calendar.of(shown))
        return cls(shown, Facts(coding, line, study))

    def filtered(self) -> "Dataset":
        """Under the study's period and filters."""
        filters = self.study.filters
        names = dict.fromkeys([*PROMPT_LABELS, *filters.segments])
        period = period_of(self.study, self.answered_days)
        if period and self.has_default_period and _cuts_one_round(self.facts, period):
            period = None
        selection = Selection(
            period=period,
            engines=filters.engines or None,
            prompts=tuple(self.facts.prompts_under(filters.wanted("prompt"))) or None,
            repeats=filters.wanted("run") or None,
            branded=filters.branded,
            segments=tuple((name, own) for name in names if (own := filters.wanted(name))),
        )
        return replace(self, selection=selection, is_filtered=True)

    # The selected runs

    @property
    def period(self) -> Window | None:
        return self.selection.period

    @property
    def has_default_period(self) -> bool:
        filters = self.study.filters
        return self.study.period == Period() and not (filters.start or filters.end)

    @property
    def has_later_runs(self) -> bool:
        """Whether a valid run is dated after the period, whatever the filters."""
        days = self.answered_days
        return bool(self.period and days and days[-1] > self.period.end)

    @cached_property
    def answered_days(self) -> list[date]:
        """Those with a valid run, whatever the period and the filters."""
        return _days(self.facts, np.flatnonzero(self.facts.valid))

    @property
    def clients_rows(self) -> Numbers:
        """Whatever the period and the other filters: the target's, in a file of several clients."""
        own = self.study.filters.segments.get("client")
        return select(self.facts, Selection(segments=(("client", own),) if own else ()))

    @property
    def rows(self) -> Numbers:
        return select(self.facts, self.selection)

    def rows_of(self, sample: Sample) -> Numbers:
        return select(self.facts, sample.selection)

    @cached_property
    def cells(self) -> dict[Cell, Numbers]:
        """Each with its rows, failed runs included. Sorted by prompt, engine and version."""
        return self.facts.cell.split(self.rows)

    @cached_property
    def engines(self) -> list[str]:
        return self.facts.engine.met(self.rows)

    @cached_property
    def days(self) -> list[date]:
        return _days(self.facts, self.rows)

    @cached_property
    def boundaries(self) -> list[Boundary]:
        """Those of the filtered engines and prompts. An earlier period has none from after it."""
        rows = select(self.facts, self.selection.during(None))
        engines, prompts = (
            {None, *labels.met(rows)} for labels in (self.facts.engine, self.facts.prompt)
        )
        last = self.period.end if self.period and self.has_later_runs else date.max
        every = [one for one in self.facts.line.boundaries if (one.day or last) <= last]
        return [one for one in every if one.engine in engines and one.prompt in prompts]

    @property
    def samples(self) -> list[Sample]:
        return samples_of(self.facts, self.selection)

    @cached_property
    def leading(self) -> list[Sample]:
        """The sample that speaks for each engine with a valid run of an unbranded prompt."""
        return [one for one in self.samples if one.leads and not one.branded]

    @cached_property
    def speaking(self) -> list[Sample]:
        """The `leading` samples or, where every prompt is branded, the branded ones that lead."""
        return self.leading or [one for one in self.samples if one.leads]

    def leading_rates(self, event: Event) -> dict[str, Rate]:
        """By engine, where the event is known."""
        found = {one.engine: rate(self.facts, one.selection, event) for one in self.leading}
        return {engine: one for engine, one in found.items() if isinstance(one, Rate)}

    # Brands

    @property
    def target(self) -> str | None:
        return self.study.target

    @property
    def other_client(self) -> str | None:
        """Whom the study was written for, if that is not the target."""
        return other_client(self.study, self.facts.coding)

    @property
    def own(self) -> frozenset[str]:
        """The target with its parents and variants."""
        return self.facts.coding.own

    @property
    def tracked(self) -> tuple[str, ...]:
        """The declared brands as they are counted, the target first."""
        return self.facts.coding.tracked

    @property
    def named(self) -> Event:
        return Event.of("named", self.target)

    @property
    def own_site(self) -> Event:
        return Event.of("own_site", self.target)

    @property
    def missed(self) -> Event:
        """A rival is named, and the target is known not to be."""
        return Event("missed", (self.target, *self.rivals) if self.target else ())

    def outcome(self, name: Outcome) -> Event:
        return self.named if name == "mention" else self.own_site

    def has_site(self, brand: str | None) -> bool:
        """Whether a citation could ever count as this brand's own."""
        return brand is not None and bool(self.facts.coding.site_owners(brand))

    @cached_property
    def brands(self) -> tuple[str, ...]:
        """The brands compared: the tracked ones, or else those named most beside the target."""
        if len(self.tracked) > 1:
            return self.tracked
        undated = self.selection.during(None)
        ours = self.facts.prompt.met(select(self.facts, undated.where(self.named)))
        stand_ins = self.most_named(undated.of_prompts(ours) if ours else undated)
        return tuple(dict.fromkeys([*self.tracked, *stand_ins]))

    @cached_property
    def rivals(self) -> tuple[str, ...]:
        return tuple(brand for brand in self.brands if brand not in self.own)

    @property
    def names_a_rival(self) -> bool:
        """Whether a tracked one is named on any day. Another client's rivals may never be."""
        rivals = Event.of("named", *(brand for brand in self.tracked if brand not in self.own))
        return bool(len(select(self.facts, self.selection.during(None).where(rivals))))

    def most_named(self, selection: Selection) -> list[str]:
        named = commonest_in(self.facts, selection, self.facts.named)
        return [name for name, _ in named[:_MOST_STAND_INS]]


def other_client(study: Study, coding: Coding) -> str | None:
    if not (study.report.client and coding.target):
        return None
    aliases = (name for one in study.brands if one.name in coding.own for name in one.aliases)
    is_ours = spelling(study.report.client) in map(spelling, (*coding.own, *aliases))
    return None if is_ours else study.report.client


def as_coded(study: Study, coding: Coding) -> Study:
    """With the target's display name. Among several clients, it keeps to the target's rows."""
    if other_client(study, coding):
        study = without_clients_words(replace(study, target=coding.target))
    own = [label for label, brand in coding.clients.items() if brand in coding.own]
    filters = study.filters
    if 0 < len(own) < len(coding.clients) and "client" not in filters.segments:
        own += [""] * any("client" not in one.run.details for one in coding.runs)
        filters = replace(filters, segments={**filters.segments, "client": tuple(own)})
    return replace(study, target=coding.target, filters=filters)


def _cuts_one_round(facts: Facts, period: Window) -> bool:
    """Whether the period would split a single pass over the prompts, with none asked twice."""
    is_earlier = facts.day < period.start.toordinal()
    engines = len(facts.engine.values)
    pairs = facts.prompt.codes.astype(np.int64) * engines + facts.engine.codes
    before, inside = (np.unique(pairs[facts.valid & some]) for some in (is_earlier, ~is_earlier))
    cut_off = np.isin(before % engines, inside % engines).sum()
    return bool(cut_off >= _LEAST_CUT_OFF) and not np.isin(before, inside).any()


def _days(facts: Facts, rows: Numbers) -> list[date]:
    return [date.fromordinal(day) for day in np.unique(facts.day[rows]).tolist() if day != UNDATED]
