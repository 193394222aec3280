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
    """The share of all their items that two lists have in common.

    Parameters
    ----------
    a, b : iterable of hashable
        The items. They compare as given, and one that is repeated counts once.

    Returns
    -------
    float
        ``|A ∩ B| / |A ∪ B|``, from 0 to 1. Two empty lists score 1.

    Raises
    ------
    InputError
        If `a` or `b` is a string or a mapping, or holds None or NaN.

    References
    ----------
    Jaccard, P. (1901). Bulletin de la Société Vaudoise des Sciences Naturelles 37, 547–579.

    Examples
    --------
    >>> jaccard(["Acme", "Birch", "Cedar"], ["Birch", "Cedar", "Dune", "Elm"])
    0.4
    """
    return jaccard_of_sets(as_set(a, "a"), as_set(b, "b"))


def exact_match(a: Iterable[Entry], b: Iterable[Entry]) -> bool:
    """Whether two lists hold the very same items, in any order.

    Parameters
    ----------
    a, b : iterable of hashable
        The items. They compare as given, and one that is repeated counts once.

    Returns
    -------
    bool
        ``A == B`` as sets, which holds for two empty lists.

    Raises
    ------
    InputError
        If `a` or `b` is a string or a mapping, or holds None or NaN.

    Examples
    --------
    >>> exact_match(["Acme", "Birch"], ["Birch", "Acme"])
    True
    """
    return as_set(a, "a") == as_set(b, "b")


def overlap_coefficient(a: Iterable[Entry], b: Iterable[Entry]) -> float | None:
    """How much of the shorter list is in the longer: the Szymkiewicz–Simpson coefficient.

    Parameters
    ----------
    a, b : iterable of hashable
        The items. They compare as given, and one that is repeated counts once.

    Returns
    -------
    float or None
        ``|A ∩ B| / min(|A|, |B|)``. Two empty lists score 1, and just one gives None.

    Raises
    ------
    InputError
        If `a` or `b` is a string or a mapping, or holds None or NaN.

    References
    ----------
    Simpson, G. G. (1943). Mammals and the nature of continents. Am. J. Sci. 241, 1–31.

    Examples
    --------
    >>> overlap_coefficient(["Acme", "Birch"], ["Birch", "Cedar", "Acme"])
    1.0
    """
    first, second = as_set(a, "a"), as_set(b, "b")
    shared, whole = overlap_fraction(len(first & second), *sorted([len(first), len(second)]))
    return shared / whole if whole else None
