"""The searches in Search Console's export that read like a buyer's question."""

import re
from collections import Counter
from typing import NamedTuple

from askagain.analysis.site.counts import figures_of
from askagain.dataset.dataset import Dataset
from askagain.model.crawlers import GOOGLE

_QUESTION = (
    r"\?$|^(?:who|what|what.?s|which|where|when|why|how|is|are|can|should|does|do|will"
    r"|wer|was|welche[rsmn]?|wo|wann|warum|wie|ist|kann|gibt es|lohnt"
    r"|qui|que|quel(?:le)?s?|où|quand|pourquoi|comment|combien|est.ce|qu.est"
    r"|¿\w+|qué|cu[aá]l(?:es)?|c[oó]mo|d[oó]nde|cu[aá]ndo|cu[aá]nt[oa]s?|por qu[eé]|qui[eé]n) "
    r"|^(?:best|beste[rs]?|meilleure?s?|mejor(?:es)?) .* (?:for|für|pour|para) "
)
_LEAST_WORDS = 3


class AskedQuestion(NamedTuple):
    question: str
    impressions: int
    is_asked: bool  # the study has it already


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def asked_questions(data: Dataset) -> list[AskedQuestion]:
    """The most impressions first."""
    prompts = [*data.study.roster, *data.facts.prompts.values()]
    known, seen = {_plain(one.text or one.id) for one in prompts}, Counter[str]()
    for one in figures_of(data, "impressions"):
        text = " ".join(one.query.split())
        is_long = len(text.split()) >= _LEAST_WORDS
        if one.engine == GOOGLE and is_long and re.search(_QUESTION, text[:500].lower()):
            seen[text] += one.amount
    return [AskedQuestion(text, times, _plain(text) in known) for text, times in seen.most_common()]
