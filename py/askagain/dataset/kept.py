"""Work that several views ask for, done once for a dataset or a sample."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

_Owner = TypeVar("_Owner")
_Rest = ParamSpec("_Rest")
_Found = TypeVar("_Found")


def kept(
    work: Callable[Concatenate[_Owner, _Rest], _Found],
) -> Callable[Concatenate[_Owner, _Rest], _Found]:
    """Each result lasts as long as the first argument, so it must not refer to that argument."""
    known: WeakKeyDictionary[_Owner, dict[object, _Found]] = WeakKeyDictionary()

    @wraps(work)
    def once(owner: _Owner, /, *rest: _Rest.args, **named: _Rest.kwargs) -> _Found:
        results, key = known.setdefault(owner, {}), (rest, *named.items())
        if key not in results:
            results[key] = work(owner, *rest, **named)
        return results[key]

    return once
