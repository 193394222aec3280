"""Several engines' shares as one range, for a summary sentence."""

from collections.abc import Collection, Mapping

from askagain.model.result import Finding
from askagain.words.locale import share


def engines_to_name(engines: Collection[str], among: int) -> list[str | Finding]:
    """Empty if a sentence holds for all `among` engines, unless that is one engine with a name."""
    if len(engines) < among:
        return [one or Finding("engines.unnamed") for one in engines]
    return list(filter(None, engines)) if among == 1 else []


def engine_range(shares: Mapping[str, float], among: int) -> dict[str, object]:
    """A sentence's values `range`, `engines` and `varies`. `among` is the number of engines."""
    low, high = min(shares.values()), max(shares.values())
    differs, engines = share(low) != share(high), engines_to_name(shares, among)
    return {
        "range": Finding("engines.range", {"low": low, "high": high if differs else None}),
        "engines": engines,
        "varies": Finding("engines.varies") if differs and not engines else None,
    }
