"""Caveats on the figures of a selection. The workspace attaches them to every result."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Literal

from askagain.analysis.market import market_of
from askagain.dataset.citations import THIRD_PARTY, UNCLASSIFIED
from askagain.dataset.columns import Flags, Numbers
from askagain.dataset.counting import count, days_of, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.facts import UNDATED, Facts
from askagain.dataset.kept import kept
from askagain.dataset.rates import Fraction, Rate, fraction, rate
from askagain.dataset.samples import Sample, differing_models, together
from askagain.dataset.scope import ALL_DAYS, PRESETS, period_edit
from askagain.dataset.windows import DAY, WEEK, calendar_unit, previous_period
from askagain.model.ordering import natural
from askagain.model.problem import Action
from askagain.model.result import Finding
from askagain.model.selection import ANSWERED, Basis, Event, Selection, Window
from askagain.model.wording import counted

# What a view shows. period: anything at all of the period's runs. versions: figures of each
# engine's leading version. unbranded: figures of its unbranded prompts. The rest are kinds of rate.
Subject = Literal["period", "versions", "unbranded", "mentions", "citations", "third_parties"]

MOST_STRAYS = 3  # up to this many runs of another version are not reported to a client
_MOST_VERSIONS = 3
_NEARLY_ALL = 0.9
_NOTICEABLE = 0.02
_WIDEN = (Action("Use all days", ALL_DAYS),)
_TO_BRANDS = (Action("Open Brands", screen="brands"),)


def caveats(data: Dataset, subjects: Sequence[Subject]) -> list[Finding]:
    """Warnings first."""
    found = [one for subject in subjects for rule in _RULES[subject] for one in _found(data, rule)]
    return sorted(found, key=lambda one: one.tone != "warning")


@kept
def _found(data: Dataset, rule: Callable[[Dataset], Iterator[Finding]]) -> list[Finding]:
    return list(rule(data))


def are_uneven(prompts: Sequence[set[str]]) -> bool:
    return len(set.intersection(*prompts)) < _NEARLY_ALL * max(map(len, prompts))


def _answers_days(data: Dataset) -> Numbers:
    """The day of each valid run under the filters, ignoring the period."""
    return data.facts.day.take(select(data.facts, data.selection.during(None).where(ANSWERED)))


def _undated(data: Dataset) -> Iterator[Finding]:
    days = _answers_days(data)
    undated = int((days == UNDATED).sum())
    if undated and (data.period or undated < len(days)):
        yield Finding(
            "caveat.undated" if data.period else "caveat.undated_counted",
            {"runs": undated},
            audience="client" if undated > _NOTICEABLE * len(days) else "analyst",
            tone="warning",
            actions=_WIDEN if data.period else (),
        )


def _outside_the_period(data: Dataset) -> Iterator[Finding]:
    if not (period := data.period):
        if data.days and data.has_default_period and data.study.settings.window != "dates":
            yield Finding("caveat.one_round")
        return
    facts, every = data.facts, data.selection.during(None)
    runs = int((_answers_days(data) < period.start.toordinal()).sum())
    if runs and data.has_default_period:
        yield Finding("caveat.outside", {"runs": runs}, actions=_WIDEN)
    later = every.during(Window(min(period.end, date.max - DAY) + DAY, date.max))
    if runs := len(select(facts, later.where(ANSWERED))):
        is_week = period.end - period.start < WEEK
        latest = calendar_unit(period) or ("week" if is_week else "four_weeks")
        onward = Action(f"Use t{PRESETS[latest][1:]}", period_edit(latest))
        yield Finding("caveat.newer", {"runs": runs}, tone="warning", actions=(onward,))
    elif failed := days_of(facts, rows := select(facts, later)):
        values, basis = {"runs": len(rows), "days": failed}, Basis(every.during(failed))
        yield Finding("caveat.newer_failed", values, basis, audience="client", tone="warning")


def _other_versions(data: Dataset) -> Iterator[Finding]:
    leaders = {one.engine: one for one in data.speaking}
    others = [
        one
        for one in data.samples
        if one.valid and not one.leads and (lead := leaders.get(one.engine))
        if one.branded == lead.branded
    ]
    for other in others[-_MOST_VERSIONS:]:
        yield _other_version(data, leaders[other.engine], other)
    if more := len(others[:-_MOST_VERSIONS]):
        yield Finding("caveat.more_versions", {"versions": more}, audience="client", tone="warning")


def _other_version(data: Dataset, lead: Sample, other: Sample) -> Finding:
    facts, both = data.facts, (lead, other)
    models = differing_models(facts, lead.selection, other.selection)
    names = models or [str(one.version) for one in both]
    values = {"engine": lead.engine, "ours": names[0], "theirs": names[1], "runs": other.valid}
    ours, theirs = (rate(facts, one.selection, data.named) for one in both)
    basis, more = Basis(other.selection.where(ANSWERED)), []
    if isinstance(ours, Rate) and isinstance(theirs, Rate):
        rates = {"target": data.target, "ours": ours, "theirs": theirs}
        basis, more = theirs.basis, [Finding("caveat.both_rates", rates)]
    matters = other.valid > MOST_STRAYS
    return Finding(
        "caveat.model" if models else "caveat.version",
        values | {"days": lead.days, "other_days": other.days},
        basis,
        more=tuple(more),
        audience="client" if matters else "analyst",
        tone="warning" if matters else "info",
    )


def _earlier_wordings(data: Dataset) -> Iterator[Finding]:
    cells = [cell for one in data.speaking for cell in one.selection.superseded]
    runs = {cell: int(data.facts.valid[data.cells[cell]].sum()) for cell in cells}
    if prompts := sorted({cell.prompt for cell in cells if runs[cell]}, key=natural):
        values = {"prompts": prompts, "runs": sum(runs.values())}
        yield Finding("caveat.reworded", values, audience="client")


def _branded(data: Dataset) -> Iterator[Finding]:
    branded = [one for one in data.samples if one.leads and one.branded]
    if branded and not data.leading:
        yield Finding("caveat.all_branded", {"target": data.target}, audience="client")
    elif rates := [
        Finding("caveat.branded_rate", {"rate": found, "engine": one.engine})
        for one in branded
        if isinstance(found := rate(data.facts, one.selection, data.named), Rate)
    ]:
        values = {"target": data.target, "rates": rates}
        basis = Basis(together(branded), data.named)
        yield Finding("caveat.branded", values, basis, audience="client")


def _absent_engines(data: Dataset) -> Iterator[Finding]:
    facts, speaking = data.facts, {one.engine for one in data.speaking}
    asked = facts.engine.met(select(facts, data.selection.during(None)))
    if speaking and (absent := [one for one in asked if one and one not in speaking]):
        yield Finding("caveat.absent", {"engines": absent}, audience="client")


def _uneven_prompts(data: Dataset) -> Iterator[Finding]:
    facts, asked = data.facts, {}
    for one in data.leading:
        if prompts := facts.prompt.met(select(facts, one.selection.where_known(data.named))):
            asked[one] = set(prompts)
    if len(asked) < 2 or not are_uneven(list(asked.values())):
        return
    fullest = max(asked, key=lambda one: len(asked[one]))
    most = len(asked[fullest])
    sizes = [
        Finding("caveat.uneven_size", {"prompts": len(own), "engine": one.engine})
        for one, own in asked.items()
        if len(own) < most or one is fullest or len(asked) < 4
    ]
    more = []
    if shared := sorted(set.intersection(*asked.values())):
        rates = [
            Finding("caveat.shared_rate", {"rate": found, "engine": one.engine})
            for one in asked
            for found in [rate(facts, one.selection.of_prompts(shared), data.named)]
        ]
        values = {"prompts": shared, "target": data.target, "rates": rates}
        more.append(Finding("caveat.shared", values))
    yield Finding(
        "caveat.uneven", {"sizes": sizes}, more=tuple(more), audience="client", tone="warning"
    )


def _equal_weight(data: Dataset) -> Iterator[Finding]:
    """Only where the mean over prompts differs noticeably from plain hits over answers."""
    rates = [*data.leading_rates(data.named).values(), *data.leading_rates(data.own_site).values()]
    if any(abs(one.rate - one.hits / one.total) >= _NOTICEABLE for one in rates):
        yield Finding("caveat.equal_weight", audience="client")


def _part(some: int, runs: int, engine: str, which: Finding | None = None) -> Finding:
    return Finding("caveat.part", {"some": some, "runs": runs, "engine": engine, "which": which})


def many_failed(
    facts: Facts, runs: Selection, engine: str, which: Finding | None = None
) -> Iterator[Finding]:
    """A phrase for `caveat.failed`, if many of one engine's runs failed but not all."""
    rows = select(facts, runs)
    if 0 < (valid := int(facts.valid[rows].sum())) < _NEARLY_ALL * len(rows):
        yield _part(valid, len(rows), engine, which)


def hidden_links(
    facts: Facts, runs: Selection, engine: str, which: Finding | None = None
) -> Iterator[Finding]:
    """A phrase for `caveat.hidden_links`, if enough answers have links that hide their site."""
    rows = select(facts, runs.where(ANSWERED))
    if (some := int(facts.citations.has_hidden[rows].sum())) > _NOTICEABLE * len(rows):
        yield _part(some, len(rows), engine, which)


def _failed_runs(data: Dataset) -> Iterator[Finding]:
    parts = {s: p for s in data.speaking for p in many_failed(data.facts, s.selection, s.engine)}
    if parts:
        basis = Basis(together(list(parts)), ANSWERED)
        yield Finding("caveat.failed", {"parts": list(parts.values())}, basis, audience="client")


def _uncaptured(data: Dataset, known: Flags, what: str) -> Iterator[Finding]:
    """Names the engines on which `what` is never or only partly captured, if any captures it."""
    counts = {one: int(known[data.rows_of(one)].sum()) for one in data.speaking}
    if not any(counts.values()):
        return
    target = {"target": data.target}
    if lacking := [one.engine for one, some in counts.items() if not some]:
        yield Finding(f"caveat.no_{what}", {"engines": lacking, **target}, audience="client")
    if parts := [
        _part(n, one.valid, one.engine)
        for one, n in counts.items()
        if 0 < n < _NEARLY_ALL * one.valid
    ]:
        values = {"parts": parts, **target}
        yield Finding(f"caveat.few_{what}", values, audience="client", tone="warning")


def _uncaptured_mentions(data: Dataset) -> Iterator[Finding]:
    return _uncaptured(data, outcomes(data.facts, data.named).known, "mentions")


def _unobserved_brands(data: Dataset) -> Iterator[Finding]:
    if not data.speaking:
        return
    facts, rows = data.facts, select(data.facts, together(data.speaking))
    if not outcomes(facts, data.named).known[rows].any():
        return
    unseen = [b for b in data.rivals if not outcomes(facts, Event.of("named", b)).known[rows].any()]
    if runs := int(facts.verdict_only[rows].sum()):
        values = {"runs": runs, "target": data.target}
        tone: Literal["info", "warning"] = "warning" if data.rivals else "info"
        yield Finding("caveat.verdict_only", values, audience="client", tone=tone)
    elif unseen:
        yield Finding("caveat.unobserved", {"brands": unseen}, audience="client", tone="warning")


def _choice_of_prompts(data: Dataset) -> Iterator[Finding]:
    filters = data.study.filters
    if market := market_of(data):
        prompts, topics = counted(len(market.prompts), "prompt"), market.topics
        actions = [Action(f"Focus on the {prompts}", {"filters": {"prompt": market.prompts}})]
        if topics:
            label = f"Focus on its {counted(len(topics), 'topic')}"
            actions.insert(0, Action(label, {"filters": {"topic": topics}}))
        values = {"target": data.target, "named": len(market.prompts), "asked": market.asked}
        yield Finding("caveat.market", values, tone="warning", actions=tuple(actions))
    if data.leading and (filters.prompt or filters.topic) and _leaves_out_only_misses(data):
        yield Finding("caveat.chosen", {"target": data.target}, audience="client", tone="warning")


def _leaves_out_only_misses(data: Dataset) -> bool:
    """Whether the prompt and topic filters drop answers, but none that names the target."""
    kept = together(data.leading)
    others = tuple(pair for pair in kept.segments if pair[0] != "topic")
    (hits, runs), (all_hits, all_runs) = (
        map(sum, count(data.facts, one, data.named, data.facts.engine))
        for one in (kept, kept._replace(prompts=None, segments=others))
    )
    return bool(0 < hits == all_hits and runs < all_runs)


def _part_period(data: Dataset) -> Iterator[Finding]:
    """Where the period lacks prompts that the one before had, as an unfinished week does."""
    if not (data.period and data.leading):
        return
    now = data.selection._replace(branded=False).where_known(data.named)
    asked, earlier = (
        set(data.facts.prompt.met(select(data.facts, one)))
        for one in (now, now.during(previous_period(data.period)))
    )
    if asked and len(earlier - asked) > (1 - _NEARLY_ALL) * len(earlier):
        values = {"missing": len(earlier - asked), "prompts": len(earlier)}
        yield Finding("caveat.part_period", values, audience="client", tone="warning")


def _stand_ins(data: Dataset) -> Iterator[Finding]:
    if data.target and data.brands != data.tracked:
        yield Finding("caveat.stand_ins", actions=(Action("Choose rivals", screen="brands"),))


def _citations(data: Dataset) -> Iterator[Finding]:
    facts, captured = data.facts, data.facts.citations.captured
    if parts := [p for s in data.speaking for p in hidden_links(facts, s.selection, s.engine)]:
        yield Finding("caveat.hidden_links", {"parts": parts}, audience="client")
    yield from _uncaptured(data, captured, "citations")
    is_captured = any(captured[data.rows_of(one)].any() for one in data.speaking)
    if is_captured and data.target and not data.has_site(data.target):
        yield Finding("caveat.no_domain", {"target": data.target}, actions=_TO_BRANDS)


def _unclassified(data: Dataset) -> Iterator[Finding]:
    facts = data.facts
    if data.speaking and outcomes(facts, Event("role", THIRD_PARTY)).known.any():
        share = fraction(facts, together(data.speaking), Event.of("role", UNCLASSIFIED))
        if isinstance(share, Fraction) and share.hits:
            yield Finding("caveat.unclassified", {"share": share}, share.basis)


_RULES: dict[Subject, Sequence[Callable[[Dataset], Iterator[Finding]]]] = {
    "period": (_undated, _outside_the_period),
    "versions": (
        _other_versions,
        _earlier_wordings,
        _absent_engines,
        _uncaptured_mentions,
        _unobserved_brands,
    ),
    "unbranded": (_branded, _failed_runs, _choice_of_prompts, _stand_ins),
    "mentions": (_part_period, _uneven_prompts, _equal_weight),
    "citations": (_citations,),
    "third_parties": (_unclassified,),
}
