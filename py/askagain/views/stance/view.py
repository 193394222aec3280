"""Recommended, or only named? And what do the answers say?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from askagain.analysis.rival_card import rival_card, rivals_by_rate
from askagain.analysis.sayings import MOST_READ, readable
from askagain.analysis.spot_check import Shares, check_progress, shares
from askagain.analysis.stance_findings import (
    told_checked,
    told_owed,
    told_rival,
    told_shares,
    told_wrong,
)
from askagain.analysis.themes import themes
from askagain.analysis.warned import warning
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import LEAST_CHECKS
from askagain.dataset.samples import together
from askagain.dataset.stances import treatment
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Finding, Focus, Result
from askagain.model.run import RECOMMENDING
from askagain.model.selection import Event
from askagain.views.common import needs
from askagain.views.registry import STANCE
from askagain.views.stance import tables

_MOST_CARDS = 3
_HOW = (
    "A pick or an option counts as recommended. Your decision beats a column in the data, which "
    "beats the rule. The rule goes by layout, and by cue phrases in English, German, French and "
    "Spanish.",
    "The rule alone gives no rate. It sorts the answers into two piles for each engine, and the "
    "spot check draws at random from each. The range is a 95% interval for the share among these "
    f"mentions, and includes the rule's mistakes. It needs {LEAST_CHECKS} checks, some "
    "in each pile.",
    "Guesses, themes and figures come from a random sample of the answers that name "
    "the brand. A figure that you mark as wrong is counted in every answer.",
    "A theme stands in the brand's own items and sentences more than in its rivals', by weighted "
    "log-odds. It counts once an answer, and needs two prompts.",
)
_LIMITS = (
    "The rule misses many warnings that are put gently, and takes some sources for options.",
    "A figure may be of one product or plan, so two that differ can both be right.",
    "A rival's card describes, and claims no cause.",
)


def stance(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    """For `focus["brand"]`, by default the target. The table of mentions has every brand."""
    brand, title = focus.get("brand") or data.target, STANCE.title(data.study)
    if not data.speaking or not data.brands:
        return Result(STANCE.name, title, needs=needs.no_valid_runs(data) or needs.TARGET)
    brand = brand or data.brands[0]
    counted = set(select(data.facts, together(data.speaking)).tolist())
    rows = [row for row in readable(data, brand) if row in counted][:MOST_READ]
    guesses = [
        treatment(data.facts, row, brand).stance
        for row in reported(rows, len(rows), "Reading the answers", progress)
    ]
    rivals = rivals_by_rate(data)
    others = [one for one in (data.target, *rivals) if one and one != brand]
    cards = rivals[:_MOST_CARDS] if brand == data.target else [brand] * (brand in rivals)
    return Result(
        STANCE.name,
        STANCE.title(replace(data.study, target=brand)),
        tuple(_summary(data, brand, Counter(guesses))),
        blocks=(
            tables.shares_table(data, brand),
            tables.guesses_table(data, rows, guesses),
            tables.themes_table(data, themes(data, brand, others), brand),
            *told_wrong(data, brand),
            tables.claims_table(data, brand),
            *(_card(data, one) for one in cards if data.target),
            tables.mentions_table(data),
        ),
        method={"brand": brand},
        how=_HOW,
        limits=_LIMITS,
        tabs={
            "Recommended": ("shares", "guesses"),
            "Themes": ("themes",),
            "Prices and figures": ("wrong", "claims"),
            "Rivals": ("rival",),
            "Each mention": ("mentions",),
        },
    )


def _summary(data: Dataset, brand: str, guesses: Counter[str]) -> Iterator[Finding]:
    if found := brand == data.target and warning(data):
        yield found
    if owed := told_owed(data, brand):
        yield owed
    if checked := told_checked(data, brand):
        yield replace(checked, restates=bool(found))
        for one in data.speaking:
            if isinstance(own := shares(data, one.selection, brand), Shares):
                told = told_shares(own, "stance", brand=brand, engine=one.engine)
                yield from (replace(each, restates=True) for each in told)
        yield from _checks(data, brand)
    elif guesses.total() > guesses["unclear"]:
        guessed = sum(guesses[one] for one in RECOMMENDING) / guesses.total()
        unclear = guesses["unclear"] / guesses.total() or None
        yield Finding(
            "stance.unchecked",
            {"brand": brand, "share": guessed, "unclear": unclear},
            restates=bool(found or owed),
        )
    else:
        is_named = len(select(data.facts, data.selection.where(Event.of("named", brand))))
        kind = "unclear" if guesses else "no_text" if is_named else "never_named"
        yield Finding(f"stance.{kind}", {"brand": brand})


def _checks(data: Dataset, brand: str) -> Iterator[Finding]:
    if data.facts.drawn(brand).any() and (done := check_progress(data, brand)).checked:
        values = {"checks": done.checked, "strays": done.strays or None}
        yield Finding("stance.checks", values, restates=True)


def _card(data: Dataset, rival: str) -> Finding:
    card = rival_card(data, rival)
    quotes = (Finding("stance.rival_quote", {"text": one}) for one in card.quotes)
    first, *more = [*told_rival(data, card), *quotes] or [Finding("stance.rival_plain")]
    heading = Finding("stance.rival", {"rival": rival})
    return replace(first, more=tuple(more), name="rival", heading=heading)
