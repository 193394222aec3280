"""The next answers of the spot check. The rule's guess is not sent, so as not to bias it."""

from askagain.analysis.spot_check import check_progress, next_to_check
from askagain.bridge.collect_replies import SpotCheck
from askagain.workspace import Workspace

_AHEAD = 4  # so that a quick reader does not wait


def spot_check(space: Workspace, brand: str) -> SpotCheck:
    data = space.loaded.settled().filtered
    keys = [data.facts.runs[row].run.key for row in next_to_check(data, brand, _AHEAD)]
    checked, goal, owed, _ = check_progress(data, brand)
    return SpotCheck(checked, goal, owed, tuple(map(space.evidence, keys)))
