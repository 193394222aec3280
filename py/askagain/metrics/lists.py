"""Checks on the plain lists that the public set and rank measures take."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from numbers import Integral
from typing import Any

from askagain.model.problem import refuse

# An item, or a list, tuple or set of items that tie.
Entry = Hashable | Iterable[Hashable]
Groups = Sequence[Sequence[Hashable]]


def _entries(given: Iterable[Entry], name: str) -> list[list[Hashable]]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise refuse(
            f"A list of items is needed, and this is a {type(given).__name__}.",
            'Pass a list, such as ["Acme", "Birch"].',
            field=name,
        )
    groups: list[list[Any]] = [list(e) if isinstance(e, list | tuple | Set) else [e] for e in given]
    for group in groups:
        for item in group:
            if isinstance(item, tuple | Set) or not isinstance(item, Hashable):
                raise refuse(
                    f"{item!r} cannot be an item.",
                    "Use names or numbers, and nest one level only, for items that tie.",
                    field=name,
                )
            # Only NaN differs from itself, and it is how data frames mark a blank.
            if item is None or item != item:
                raise refuse(f"The list holds {item}.", "Leave blanks out.", field=name)
    return groups


def as_set(given: Iterable[Entry], name: str) -> set[Hashable]:
    return {item for group in _entries(given, name) for item in group}


def as_groups(given: Iterable[Entry], name: str) -> Groups:
    """Tie groups, best first. An item that is repeated keeps its first place."""
    if isinstance(given, Set):
        raise refuse(
            "A set has no order, so it has no ranks.",
            "Pass a list with the best item first, or use a set measure such as jaccard.",
            field=name,
        )
    seen: set[Hashable] = set()
    groups = []
    for group in _entries(given, name):
        if fresh := [item for item in dict.fromkeys(group) if item not in seen]:
            seen.update(fresh)
            groups.append(fresh)
    return groups


def as_depth(given: int, name: str) -> int:
    whole: object = given
    if isinstance(whole, bool) or not isinstance(whole, Integral) or given < 1:
        raise refuse(
            f"{given!r} is not a number of places.", "Use a whole number from 1 up.", field=name
        )
    return int(given)


def check_choice(given: str, choices: Sequence[str], name: str) -> None:
    if given not in choices:
        raise refuse(f"{given!r} is not known.", f"Use one of {', '.join(choices)}.", field=name)


def to_depth(groups: Groups, depth: int | None) -> Groups:
    """The groups that start within `depth` places. Splitting a tie would invent an order."""
    if depth is None:
        return groups
    places = 0
    for kept, group in enumerate(groups):
        if places >= depth:
            return groups[:kept]
        places += len(group)
    return groups
