"""Groups by a key. Keys and members keep the order in which they are met."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeVar

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


def by_key(pairs: Iterable[tuple[_Key, _Item]]) -> dict[_Key, list[_Item]]:
    groups: dict[_Key, list[_Item]] = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return dict(groups)


def grouped_by(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    return by_key((key(item), item) for item in items)


def places_of(values: Iterable[_Key]) -> dict[_Key, list[int]]:
    return by_key(zip(values, count(), strict=False))
