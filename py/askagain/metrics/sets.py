"""How alike two lists are when order does not count. Items compare as given, and count once."""

from collections.abc import Iterable

from askagain.metrics.lists import Entry, as_set


def jaccard(a: Iterable[Entry], b: Iterable[Entry]) -> float:
    """Items in both lists over items in either (Jaccard 1901). Two empty lists score 1.

    >>> jaccard(["Acme", "Birch", "Cedar"], ["Birch", "Cedar", "Dune", "Elm"])
    0.4
    """
    first, second = as_set(a, "a"), as_set(b, "b")
    return len(first & second) / len(first | second) if first or second else 1.0


def exact_match(a: Iterable[Entry], b: Iterable[Entry]) -> bool:
    """Whether the lists hold the very same items, in any order.

    >>> exact_match(["Acme", "Birch"], ["Birch", "Acme"])
    True
    """
    return as_set(a, "a") == as_set(b, "b")


def overlap_coefficient(a: Iterable[Entry], b: Iterable[Entry]) -> float | None:
    """Items in both lists over items in the shorter one (Szymkiewicz 1934; Simpson 1943).

    Two empty lists score 1. With just one empty there is nothing to divide by, which gives None.

    >>> overlap_coefficient(["Acme", "Birch"], ["Birch", "Cedar", "Acme"])
    1.0
    """
    first, second = as_set(a, "a"), as_set(b, "b")
    if first and second:
        return len(first & second) / min(len(first), len(second))
    return None if first or second else 1.0
