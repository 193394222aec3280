"""Keep a study's names for engines that an earlier release labelled wrongly."""

from collections.abc import Mapping, Sequence

from askagain.ingest.ledger import quoted
from askagain.ingest.part import Part
from askagain.model.run import FORMER_ENGINE


def inherited_names(parts: Sequence[Part], names: Mapping[str, str]) -> dict[str, str]:
    """The names given to former labels, by present label. None of them pools two engines."""
    heirs: dict[str, dict[str, Part]] = {}
    for part in parts if names else ():
        for run in part.runs:
            former = run.details.get(FORMER_ENGINE, "")
            if former and former in names and run.engine not in names.values():
                heirs.setdefault(former, {})[run.engine] = part
    taken = {run.engine for part in parts for run in part.runs} if heirs else set()
    inherited = {}
    for former, engines in heirs.items():
        name = names[former]
        is_free = len(engines) == 1 and name not in taken
        outcome = "goes to" if is_free else "would pool two engines, so it is not given to"
        taken.add(name)
        for engine, part in engines.items():
            if is_free:
                inherited[engine] = name
            part.ledger.warn(
                "former_engine",
                f"The name {quoted(name)}, chosen for {quoted(former)}, {outcome} "
                f"{quoted(engine)}, which an earlier release read under that label.",
                f"To settle it, give {quoted(engine)} a name of its own.",
            )
    return inherited
