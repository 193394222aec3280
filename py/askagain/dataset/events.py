"""Whether an event happens in each run: yes, no or unknown. No other code decides that."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from askagain.dataset.citations import COMPETES, THIRD_PARTY
from askagain.dataset.columns import Flags, Lists
from askagain.dataset.facts import Facts
from askagain.dataset.kept import kept
from askagain.model.selection import Event, EventKind
from askagain.model.table import NOT_CAPTURED, Missing

Subjects = tuple[str, ...]
LEAST_CHECKS = 30  # of a brand, before an analyst's verdicts give it a rate


class Outcomes(NamedTuple):
    """`lack` is why a figure is missing, where none of its runs is `known`."""

    yes: Flags
    known: Flags
    lack: Missing = NOT_CAPTURED


@kept
def outcomes(facts: Facts, event: Event) -> Outcomes:
    """A failed run is unknown for all but its status."""
    if not event.subjects:
        return _unknowable(facts, "no target")
    rule = partial(_placed, last=event.within) if event.within else _RULES[event.kind]
    yes, known, lack = rule(facts, event.subjects)
    if event.kind != "status":
        known = known & facts.valid
    return Outcomes(yes & known, known, lack)


def _unknowable(facts: Facts, reason: str) -> Outcomes:
    nothing = np.zeros(facts.size, bool)
    return Outcomes(nothing, nothing, Missing(reason))


def _held(lists: Lists, values: Subjects) -> Outcomes:
    return Outcomes(lists.holding(values), lists.captured)


def _named(facts: Facts, brands: Subjects) -> Outcomes:
    unseen = facts.unobserved.holding(brands)
    if not facts.tracked.issuperset(brands):
        unseen |= facts.tracked_only
    yes = facts.named.holding(brands)
    return Outcomes(yes, yes | (facts.named.captured & ~unseen))


def _missed(facts: Facts, brands: Subjects) -> Outcomes:
    if len(brands) < 2:
        return _unknowable(facts, "no rivals")
    ours, theirs = (outcomes(facts, Event("named", some)) for some in (brands[:1], brands[1:]))
    return Outcomes(theirs.yes & ~ours.yes, ours.known & theirs.known, Missing("no rival observed"))


def _marked(facts: Facts, brands: Subjects) -> Outcomes:
    named = outcomes(facts, Event("named", brands))
    return Outcomes(facts.recommended.holding(brands), named.yes & facts.judged.holding(brands))


def _recommended(facts: Facts, brands: Subjects) -> Outcomes:
    """Unknown on an engine with under half of the brand's mentions judged.

    The runs that do not name it would otherwise count as “no”, with too few others beside them.
    Where it is never named, the mentions of all brands decide. The spot check's sample is
    stratified and a few decisions prove little, so both count only where all are judged.
    """
    named, marked = (outcomes(facts, Event(kind, brands)) for kind in ("named", "marked"))
    engine = facts.engine.codes
    rulings = (pair for brand in brands for pair in facts.decisions.get(brand, {}).items())
    decided = [(row, one.origin == "sample") for row, one in rulings if one.origin != "data"]
    is_even = marked.known.copy()
    is_even[[row for row, is_drawn in decided if is_drawn or len(decided) < LEAST_CHECKS]] = False
    every, even, mentions = (np.bincount(engine, one) for one in (marked.known, is_even, named.yes))
    is_enough = len(decided) >= LEAST_CHECKS or (every == mentions).all()
    judged = np.where((every == mentions) & is_enough, every, even)
    if not mentions.all():
        judged = np.where(mentions, judged, np.bincount(engine, facts.judged.sizes))
        mentions = np.where(mentions, mentions, np.bincount(engine, facts.named.sizes))
    enough = 2 * judged >= np.maximum(mentions, 1)
    return Outcomes(marked.yes, enough[engine] & (marked.known | (named.known & ~named.yes)))


def _placed(facts: Facts, brands: Subjects, last: float = np.inf) -> Outcomes:
    yes = np.any([(place > 0) & (place <= last) for place in map(facts.place, brands)], axis=0)
    is_ranked = np.all(list(map(facts.is_ranked_for, brands)), axis=0)
    known = is_ranked & outcomes(facts, Event("named", brands)).known
    return Outcomes(yes, known, Missing("no ranking"))


def _own_site(facts: Facts, brands: Subjects) -> Outcomes:
    owners = tuple(owner for brand in brands for owner in facts.coding.site_owners(brand))
    if not owners and facts.citations.captured.any():
        return _unknowable(facts, "no domain declared")
    return _held(facts.citations.owners, owners)


def _role(facts: Facts, roles: Subjects) -> Outcomes:
    """A role that no source could have is unknown, and not absent."""
    given, coding = {one.role for one in facts.declared.sources}, facts.coding
    if facts.citations.captured.any():
        if roles == THIRD_PARTY and not given:
            return _unknowable(facts, "no roles given")
        rivals = (brand for brand in coding.tracked if brand not in coding.own)
        if (
            roles == (COMPETES,)
            and COMPETES not in given
            and not any(map(coding.site_owners, rivals))
        ):
            return _unknowable(facts, "no competitor has a domain")
    return _held(facts.citations.roles, roles)


def _status(facts: Facts, statuses: Subjects) -> Outcomes:
    return Outcomes(facts.status.where(statuses.__contains__), np.ones(facts.size, bool))


def _sentiment(facts: Facts, values: Subjects) -> Outcomes:
    given = facts.segment("sentiment")
    return Outcomes(given.where(lambda one: one.casefold() in values), given.where(bool))


def _spelled(facts: Facts, names: Subjects) -> Outcomes:
    yes = facts.flags(lambda run: any(_spells(run.answer or "", name) for name in names))
    return Outcomes(yes, facts.flags(lambda run: run.answer))


def _spells(answer: str, name: str) -> bool:
    """As whole words."""
    escaped = re.escape(name) if name in answer else None
    return bool(escaped and re.search(rf"{escaped}(?<![^\W_]{escaped})(?![^\W_])", answer))


def _review(facts: Facts, reasons: Subjects) -> Outcomes:
    fields = {"flagged": "flagged", "near_miss": "nearly"}
    yes = [any(getattr(one, fields[reason]) for reason in reasons) for one in facts.runs]
    return Outcomes(np.array(yes, bool), facts.valid)


_RULES: dict[EventKind, Callable[[Facts, Subjects], Outcomes]] = {
    "named": _named,
    "missed": _missed,
    "marked": _marked,
    "recommended": _recommended,
    "placed": _placed,
    "own_site": _own_site,
    "page": lambda facts, pages: _held(facts.citations.pages, pages),
    "domain": lambda facts, domains: _held(facts.citations.domains, domains),
    "role": _role,
    "retrieved": lambda facts, pages: _held(facts.results.pages, pages),
    "query": lambda facts, queries: _held(facts.queries, queries),
    "status": _status,
    "sentiment": _sentiment,
    "spelled": _spelled,
    "review": _review,
}
