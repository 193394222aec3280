"""Each engine's leading rate, in sentences and figures that carry their days and their count."""

from collections.abc import Iterator, Mapping, Sequence

from askagain.dataset.scope import leading_version
from askagain.model.result import Figure, Focus
from askagain.model.run import VALID
from askagain.model.wording import counted, day_span, listing, percent, span
from askagain.views.visibility.counts import CellCounts
from askagain.views.visibility.roster import (
    Group,
    RosterRate,
    equal_weight,
    like_for_like,
    roster_rate,
)

Groups = Mapping[Group, Sequence[CellCounts]]


def leading_groups(groups: Groups) -> Groups:
    """One version of each engine, on unbranded prompts."""
    unbranded = {group: tallies for group, tallies in groups.items() if not group.branded}
    versions = {
        engine: leading_version(
            entry
            for group, tallies in unbranded.items()
            if group.engine == engine
            for tally in tallies
            for entry in tally.entries
        )
        for engine in {group.engine for group in unbranded}
    }
    return {g: tallies for g, tallies in unbranded.items() if g.version == versions[g.engine]}


def counted_runs(group: Group, brand: str) -> Focus:
    """Those that a brand's rate is a share of."""
    return {**group.focus, "status": VALID, "observed": brand, "brand": brand}


def _rates(groups: Groups, measure: str) -> Iterator[tuple[Group, RosterRate, str]]:
    """Each with its days in words, if it has any."""
    for group, tallies in groups.items():
        rate = roster_rate(tally.count(measure) for tally in tallies)
        entries = (entry for tally in tallies for entry in tally.entries)
        days = {entry.day for entry in entries if entry.day and entry.coded.run.status == VALID}
        if isinstance(rate, RosterRate):
            yield group, rate, day_span(min(days), max(days)) if days else ""


def _on(group: Group) -> str:
    return f" on {group.engine}" if group.engine else ""


def _listed(groups: Groups, measure: str) -> str:
    """Days that all engines share are said once."""
    found = list(_rates(groups, measure))
    spans = {days for _, _, days in found}
    parts = [
        f"{percent(rate.rate)} of {counted(rate.total, 'run')}{_on(group)}"
        + (f" ({days})" if days and len(spans) > 1 else "")
        for group, rate, days in found
    ]
    return ", ".join(filter(None, [listing(parts, 8), *(spans if len(spans) == 1 else ())]))


def summary(groups: Groups, leading: Groups, target: str | None) -> tuple[str, ...]:
    if not target:
        return ("These are the brands named most. Choose a target to see its rate per prompt.",)
    others = {g: tallies for g, tallies in groups.items() if not g.branded and g not in leading}
    named, apart = _listed(leading, "mention"), _listed(others, "mention")
    cited = _listed(leading, "own")
    weights = equal_weight(*(rate for _, rate, _ in _rates(leading, "mention")))
    sentences = [
        named and f"On prompts that do not name it, {target} is named in {named}.{weights}",
        *like_for_like(leading),
        apart and f"Kept apart, as measured in another way: {apart}.",
        cited and f"Its own site is cited in {cited}.",
    ]
    return tuple(filter(None, sentences))


def figures(leading: Groups, target: str | None) -> tuple[Figure, ...]:
    return tuple(
        Figure(
            f"Named{_on(group)}",
            percent(rate.rate),
            f"{span(*rate.fixed, 'share')}, from {counted(rate.total, 'run')} of "
            f"{counted(rate.prompts, 'prompt')}{f', {days}' if days else ''}",
            counted_runs(group, target or ""),
        )
        for group, rate, days in _rates(leading, "mention")
    )
