"""How alike two lists are when order does not count. Items compare as given, and count once."""

from collections.abc import Hashable, Iterable, Set
from typing import Any

from askagain.metrics.lists import Entry, as_set

# The counts below are whole numbers, or NumPy arrays of them with one entry for each pair.


def _empty_as_equal(shared: Any, whole: Any, both_empty: Any) -> tuple[Any, Any]:
    """Two empty sets are the same set, so they score 1: their 0 over 0 becomes 1 over 1."""
    return shared + both_empty, whole + both_empty


def jaccard_fraction(shared: Any, sizes: Any, *, may_be_empty: bool = True) -> tuple[Any, Any]:
    """Numerator and denominator, from the items shared and the sum of the two sets' sizes."""
    either = sizes - shared
    return _empty_as_equal(shared, either, either == 0) if may_be_empty else (shared, either)


def overlap_fraction(shared: Any, shorter: Any, longer: Any) -> tuple[Any, Any]:
    """Numerator and denominator. The denominator is 0 where just one set is empty."""
    return _empty_as_equal(shared, shorter, longer == 0)


def jaccard_of_sets(a: Set[Hashable], b: Set[Hashable]) -> float:
    """`jaccard` without the checks on its arguments."""
    shared, either = jaccard_fraction(len(a & b), len(a) + len(b))
    return float(shared / either)


def jaccard(a: Iterable[Entry], b: Iterable[Entry]) -> float:
    """Items in both lists over items in either (Jaccard 1901). Two empty lists score 1.

    >>> jaccard(["Acme", "Birch", "Cedar"], ["Birch", "Cedar", "Dune", "Elm"])
    0.4
    """
    return jaccard_of_sets(as_set(a, "a"), as_set(b, "b"))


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
    shared, whole = overlap_fraction(len(first & second), *sorted([len(first), len(second)]))
    return shared / whole if whole else None
