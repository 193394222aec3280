"""What moved along with a shift, in a sentence or three."""

from collections.abc import Iterator

from askagain.model.wording import listing
from askagain.views.report.comparison import Comparison, Move
from askagain.views.report.shift_words import whole
from askagain.views.sources.pages import gained_and_lost

_MOST_NAMED = 2


def moved_with(comparison: Comparison) -> str:
    """For a comparison across a shift."""
    shift = comparison.shift
    where = f" on {shift.engine}" if shift.engine else ""
    rising = shift.split is not None and shift.split.change > 0
    what = "mentions" if shift.outcome == "mention" else "citations"
    prompts = [
        f"“{comparison.texts[move.name]}” (from {_rates(move)})"
        for move in comparison.prompts
        if move.change and (move.change > 0) == rising
    ]
    opening = f"The {'rise' if rising else 'fall'} in {what}{where} is largest for"
    words = [f"{opening} {listing(prompts[:_MOST_NAMED])}."]
    if shift.outcome == "mention":
        words += [*_rivals(comparison), *_sources(comparison)]
    return " ".join(words)


def _rates(move: Move) -> str:
    return f"{whole(move.before)}% to {whole(move.after)}%"


def _rivals(comparison: Comparison) -> Iterator[str]:
    moved = [
        f"{move.name} {'rose' if move.change > 0 else 'fell'} from {_rates(move)}"
        for move in comparison.rivals
        if move.stands_out
    ]
    if moved:
        yield f"Over the same days, {listing(moved[:_MOST_NAMED])}."
    elif comparison.rivals:
        yield "No rival moved clearly."


def _sources(comparison: Comparison) -> Iterator[str]:
    both = gained_and_lost(comparison.data, comparison.before, comparison.after)
    for words, sources in zip(("Newly cited", "No longer cited"), both, strict=True):
        if sources:
            yield f"{words}: {listing([source.address for source in sources], _MOST_NAMED)}."
