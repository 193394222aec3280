"""The filters in force, in words."""

from collections.abc import Iterator
from typing import get_args

from askagain.model.problem import Action
from askagain.model.study import Filters, Study, Weekday
from askagain.model.wording import long_date

LABELS = {
    "engines": "Engine",
    "prompt": "Prompt",
    "topic": "Topic",
    "intent": "Intent",
    "stage": "Buyer stage",
    "locale": "Locale",
    "origin": "Origin",
    "run": "Repeat",
}
_MOST_NAMED_VALUES = 4


def filters_in_force(study: Study) -> Iterator[Action]:
    """Each one's words, with the edit that lifts it."""
    filters = study.filters

    def lifting(words: str, key: str, rest: object = None) -> Action:
        return Action(words, {"filters": {key: rest or getattr(Filters(), key)}})

    for key, label in LABELS.items():
        values = filters.wanted(key)
        if len(values) > _MOST_NAMED_VALUES:
            yield lifting(f"{label}: {len(values):,} chosen", key)
            continue
        for value in values:
            rest = tuple(other for other in values if other != value)
            yield lifting(f"{label}: {value or 'unnamed'}", key, rest)
    if filters.branded is not None:
        yield lifting(f"{'Branded' if filters.branded else 'Unbranded'} prompts", "branded")
    first = get_args(Weekday).index(study.settings.week_start)
    for key, word, weekday in (("start", "From", first), ("end", "To", (first - 1) % 7)):
        if day := getattr(filters, key):
            cut = "" if day.weekday() == weekday else ", which cuts a week short"
            yield lifting(f"{word} {long_date(day)}{cut}", key)
