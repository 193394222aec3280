"""Pieces of sentences for a client: whole percents, and “answers” for runs."""

from collections.abc import Iterable

from askagain.dataset.scope import Sample
from askagain.dataset.windows import Window
from askagain.model.wording import day_span, listing
from askagain.views.overview.contests import Contest
from askagain.views.report.shift_words import whole
from askagain.views.visibility.counts import Count
from askagain.views.visibility.roster import RosterRate

_LONGEST_QUOTE = 160


def share(rate: float) -> str:
    """Only none reads 0%, and only all reads 100%."""
    rounded = whole(rate)
    if 0 < rate < 1 and rounded in (0, 100):
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def likely(rate: RosterRate) -> str:
    return f"{whole(rate.fixed.low)}% to {whole(rate.fixed.high)}%"


def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"} if number % 100 not in (11, 12, 13) else {}
    return f"{number}{endings.get(number % 10, 'th')}"


def on(sample: Sample) -> str:
    return f" on {sample.engine}" if sample.engine else ""


def during(days: Window | None) -> str:
    return f", {day_span(*days)}" if days else ""


def names(brands: Iterable[str], most: int = 3) -> str:
    """Never “and 1 more”, which is as long as the name."""
    listed = list(brands)
    return listing(listed, most + (len(listed) == most + 1))


def quoted(contest: Contest) -> str:
    text = " ".join((contest.text or contest.prompt).split())
    return f"“{text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + '…'}”"


def ended(words: str) -> str:
    """With a full stop, unless a quotation brings its own."""
    return words if words.endswith(("?”", ".”", "!”")) else f"{words}."


def beside(theirs: Count, ours: Count) -> str:
    """A rival's count. Its total is said only where it is not the one just given for the target."""
    return f"{theirs.hits:,}" + f" of {theirs.total:,}" * (theirs.total != ours.total)
