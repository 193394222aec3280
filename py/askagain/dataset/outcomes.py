"""Whether one run counts for a brand. None takes the run out of the denominator."""

from askagain.model.run import VALID, CodedRun
from askagain.model.study import Outcome


def mentions(coded: CodedRun, brand: str) -> bool | None:
    if coded.brands is None or brand in coded.unknown:
        return None
    return brand in coded.brands


def cites_own(coded: CodedRun, brand: str) -> bool | None:
    if coded.citations is None:
        return None
    return brand in [citation.owner for citation in coded.citations]


def outcome_of(coded: CodedRun, brand: str, outcome: Outcome) -> bool | None:
    if coded.run.status != VALID:
        return None
    return mentions(coded, brand) if outcome == "mention" else cites_own(coded, brand)
