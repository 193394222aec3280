"""Repeated AI search answers, and what they support.

The names in `__all__` are the public API. The modules beneath may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from askagain.model.release import VERSION as _VERSION

if TYPE_CHECKING:
    from askagain.api import Stability, analyse, stability
    from askagain.metrics.intervals import Interval, newcombe, wilson
    from askagain.metrics.ranks import kendall, rbo, spearman, top_k
    from askagain.metrics.sets import exact_match, jaccard, overlap_coefficient
    from askagain.model.problem import InputError, Problem

__version__ = _VERSION
__all__ = [
    "InputError",
    "Interval",
    "Problem",
    "Stability",
    "analyse",
    "exact_match",
    "jaccard",
    "kendall",
    "newcombe",
    "overlap_coefficient",
    "rbo",
    "spearman",
    "stability",
    "top_k",
    "wilson",
]
_HOMES = ("model.problem", "metrics.intervals", "metrics.sets", "metrics.ranks", "api")


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the page's start-up loads only what it needs.
    for home in _HOMES if name in __all__ else ():
        module = import_module(f"askagain.{home}")
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module 'askagain' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
