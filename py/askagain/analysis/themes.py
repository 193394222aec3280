"""The words and phrases that answers use of one brand more than of others."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from askagain.analysis.sayings import MOST_READ, Said, said_of
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.metrics.log_odds import log_odds_scores

_MOST_THEMES, _MOST_COMPARED = 12, 4
_LEAST_SCORE, _CLEAR_SCORE = 1.0, 1.96
_LEAST_PROMPTS = 2
_SAME_THEME = 0.7  # two phrases with this share of their answers in common are one theme
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:[-‑'’][^\W_]+)*|[^\w\s*]|\d\w*|\n")
# A phrase reads badly if it starts or ends with one of these, however well it scores.
_JOINERS = (
    "the and for with that this its it's you your are has have was not but can also from than more "
    "very which who their they offers offer provides known like well especially often most one all "
    "include includes including across based key such some "
    "may might could would will don't doesn't within specific find directly about into other any "
    "der die das und für mit ist sind ein eine den von auch sehr les des une est pour "
    "avec dans qui "
    "los las del con para por una que muy"
)
_LINKS = frozenset(("and", "of", "to", "und", "et", "de", "y"))  # inside a phrase


class Theme(NamedTuple):
    phrase: str
    said: list[Said]
    score: float
    read: int  # answers that name the brand
    others: float | None  # the share of the others' mentions that have it

    @property
    def quote(self) -> str:
        quotes = [text for one in self.said[:5] if (text := one.quote(self.phrase))]
        return min(quotes, key=lambda text: abs(len(text) - 110), default="")


def _phrases(text: str, names: frozenset[str]) -> set[str]:
    """The phrases of one to three words that cross no punctuation."""
    words = _WORD.findall(text.lower())
    ends = [word[0].isalpha() and len(word) > 2 and word not in names for word in words]
    found = {word for word, is_end in zip(words, ends, strict=True) if is_end}
    found.update(
        [f"{words[at]} {words[at + 1]}" for at, (a, b) in enumerate(pairwise(ends)) if a and b]
    )
    found.update(
        [
            " ".join(words[at : at + 3])
            for at in range(len(words) - 2)
            if ends[at] and ends[at + 2] and words[at + 1] in _LINKS
        ]
    )
    return found


def _as_written(phrase: str, said: list[Said]) -> str:
    """The phrase as the first answers spell it, in lower case if any of them does."""
    found = re.findall(f"(?i){re.escape(phrase)}", "\n".join(one.text for one in said[:8]))
    return max(found, default=phrase)


@kept
def _phrases_of(data: Dataset, brand: str, most: int) -> list[set[str]]:
    spellings = [*data.brands, *(alias for one in data.study.brands for alias in one.aliases)]
    names = frozenset(_WORD.findall(" ".join([_JOINERS, *spellings]).lower()))
    return [_phrases(one.text, names) for one in said_of(data, brand, most)]


def themes(data: Dataset, brand: str, others: Sequence[str]) -> list[Theme]:
    """The most distinctive first. With no other brands to compare, the commonest first."""
    said, own = said_of(data, brand), _phrases_of(data, brand, MOST_READ)
    others = others[:_MOST_COMPARED]
    theirs = [one for name in others for one in _phrases_of(data, name, MOST_READ // len(others))]
    counts, other_counts = (Counter(chain.from_iterable(side)) for side in (own, theirs))
    scores = log_odds_scores(counts, other_counts) if other_counts else dict(counts)
    prompt = data.facts.prompt.codes
    found: list[tuple[Theme, set[int]]] = []
    # A phrase of several words gets a bonus, since it says more than one word.
    for phrase in sorted(scores, key=lambda one: (-scores[one] * (1 + 0.2 * (" " in one)), one))[
        :150
    ]:
        if scores[phrase] < _LEAST_SCORE or len(found) == _MOST_THEMES:
            break
        holding = [one for one, phrases in zip(said, own, strict=True) if phrase in phrases]
        rows, words = {one.row for one in holding}, {*phrase.split()} - {*_JOINERS.split()}
        is_repeat = any(
            (words & {*theme.phrase.lower().split()} and len(rows & its) > len(rows) / 2)
            or (len(rows) < len(said) / 2 and len(rows & its) > _SAME_THEME * len(rows | its) > 3)
            for theme, its in found
        )
        if not is_repeat and len({prompt[row] for row in rows}) >= _LEAST_PROMPTS:
            share = other_counts[phrase] / len(theirs) if theirs else None
            found.append(
                (
                    Theme(_as_written(phrase, holding), holding, scores[phrase], len(said), share),
                    rows,
                )
            )
    return [theme for theme, _ in found]


def for_clients(data: Dataset, found: Sequence[Theme]) -> list[Theme]:
    """The significant themes, without those that are dropped or appear in a prompt."""
    asked = " ".join(data.facts.texts[cell] or cell.prompt for cell in data.cells).lower()
    return [
        one
        for one in found
        if one.score >= _CLEAR_SCORE and one.phrase.lower() not in asked
        if f"theme:{one.phrase}" not in data.study.report.dropped
    ]
