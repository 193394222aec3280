"""Which cited domain is a brand's own, judged by its spelling."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from askagain.coding.brands.ordinary_words import LABEL_WORDS, lower_case_words
from askagain.model.run import CodedRun

_BEFORE = ("get", "go", "shop", "try", "use")
_AFTER = ("app", "hq", "inc", "home", "software", "usa")
_MARKET_WORDS = 40
_MOST_DOMAINS = 3


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())


class CitedSites:
    """`answers` show the market's own words, such as the “sleep” of quillosleep.example."""

    def __init__(self, runs: Iterable[CodedRun], answers: Sequence[str]) -> None:
        cited = Counter(
            domain
            for coded in runs
            for domain in {one.domain for one in coded.citations or () if one.owner is None}
            if domain
        )
        self._domains: dict[str, list[str]] = {}
        for domain in sorted(cited, key=lambda domain: (-cited[domain], domain)):
            self._domains.setdefault(_letters(domain.partition(".")[0]), []).append(domain)
        used = lower_case_words(answers)
        words = [w for w in used if len(w) > 3 and w.removesuffix("s") not in LABEL_WORDS]
        self._endings = (*_AFTER, *sorted(words, key=lambda w: (-used[w], w))[:_MARKET_WORDS])

    @property
    def labels(self) -> frozenset[str]:
        return frozenset(self._domains)

    def claim(self, name: str) -> tuple[str, ...]:
        """The brand's domains, most cited first. No later brand gets them."""
        stems = [_letters(text) for text in (name, name.replace("&", "and"), name.split(".")[0])]
        longer = [f"{start}{stem}" for stem in stems for start in _BEFORE]
        longer += [f"{stem}{end}" for stem in stems for end in self._endings]
        label = next((one for one in (*stems, *longer) if one in self._domains), None)
        return () if label is None else tuple(self._domains.pop(label)[:_MOST_DOMAINS])
