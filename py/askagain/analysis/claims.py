"""The prices and other figures that answers state of a brand."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from askagain.analysis.sayings import Said, readable, said_of
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.stances import statements
from askagain.model.grouping import grouped_by
from askagain.model.study import WrongClaim

_ALIKE = 4  # figures that differ by this factor or more are about different things
MOST_SEARCHED = 500  # answers
ClaimKind = Literal["price", "percentage", "year", "figure"]

_AMOUNT = (
    r"(?:\d{1,3}(?:,\d{3}){1,3}(?:\.\d\d?)?|\d{1,3}(?:\.\d{3}){1,3}(?:,\d\d?)?(?!\.?\d)"
    r"|\d{1,9}(?:[.,]\d\d?)?)"
)
_TO = r"(?: ?[-–] ?[$€£]?| (?:to|and) [$€£])"
_RANGE = rf"{_AMOUNT}(?:k?{_TO}{_AMOUNT})?"
_CODES = "USD|EUR|GBP|CHF|CAD|AUD|INR|euros?|dollars?|pounds?"
_PERIODS = {
    "month": r"mo(?:nth)?(?:ly)?|monat(?:lich)?|mois|mes",
    "year": r"y(?:ea)?r(?:ly)?|annually|jahr|an|año",
    "week": "week|woche|semaine|semana",
    "day": "day|tag|jour|día",
    "hour": "hour|hr|stunde|heure|hora",
    "user": "user|seat|employee|person|member|nutzer|utilisateur|usuario",
}
_PER = rf"(?: ?(?:/|(?:per|a|pro|im|par|al|por) |(?=\w+ly\b)) ?(?:{'|'.join(_PERIODS.values())})\b)"
_SIGN = r"(?-i:US|AU?|CA?|S|NZ|HK|R)?[$€£¥₹]|(?:USD|EUR|GBP|CHF) "
_FOUNDED = r"since|seit|depuis|desde|(?:founded|established|launched|gegründet|fondée?|fundad[oa])"
_MEASURES = "minute|hour|day|week|month|year|inch|mile|km|kg|star|tage|jahre|stunden|länder"
# A number after a capitalised word is a model number. Others need a unit or a plural noun.
_FIGURE = re.compile(
    rf"(?i)(?P<price>(?:{_SIGN}) ?{_RANGE}(?:[km]\b| [mb]illion)?"
    rf"|(?<![\w.,]){_RANGE} ?(?:[$€£](?! ?\d)|(?:{_CODES})\b))(?P<per>{_PER}{{0,2}})"
    rf"|(?<![\w.,])(?P<percentage>{_RANGE} ?%)"
    rf"|\b(?:{_FOUNDED})(?: in| en)? (?P<year>(?:1[6-9]|20)\d\d)\b"
    rf"|(?P<model>(?<=\w )(?-i:[A-Z])[\w-]*+ \d++\b(?![.,]\d|\+| ?[%$€£–/-]))"
    rf"|(?<![\w.,/-])(?P<figure>(?!(?:19|20)\d\d ){_RANGE}(?:/(?:5|10)\b|(?:[km]?\+|[km]| million)?"
    rf"[ -](?:(?:{_MEASURES})s?|(?-i:[a-z]{{3,20}}s))\b))"
)
_MARKUP = re.compile(r"[*\\{}]")  # Markdown's and LaTeX's
_KINDS: tuple[ClaimKind, ...] = get_args(ClaimKind)


class Claim(NamedTuple):
    figure: str  # normalised, as in “$29/month”
    kind: ClaimKind
    unit: str  # claims of one kind and unit can disagree
    said: list[Said]
    spelt: str  # as written in the first of those answers

    @property
    def size(self) -> float:
        """The whole part of its first number, plus 1 so that it can be a divisor."""
        digits = re.findall(r"\d+(?:[.,]\d{3})*", self.figure)[0]
        return 1 + int(re.sub(r"\D", "", digits))

    def may_contradict(self, other: "Claim") -> bool:
        """Whether a claim of the same kind and unit is of similar size, unlike $15 and $2,500."""
        return other is not self and 1 / _ALIKE < self.size / other.size < _ALIKE

    @property
    def quote(self) -> str:
        """The shortest quote of the first answers, as the least likely to hold other figures."""
        return min(
            filter(None, (one.quote(self.spelt) for one in self.said[:5])), key=len, default=""
        )


def _claims_in(text: str) -> Iterator[Claim]:
    for found in _FIGURE.finditer(
        re.sub(r"[^\S\n]++", " ", _MARKUP.sub("", text)).replace(" , ", ",")
    ):
        if not (kind := next((one for one in _KINDS if found[one]), None)):
            continue
        figure = re.sub(rf"{_TO}(?=\d)", "–", found[kind])
        if kind == "price":
            words = re.findall(r"\w+", (found["per"] or "").lower())
            periods = [
                name for name, one in _PERIODS.items() if any(re.fullmatch(one, w) for w in words)
            ]
            unit = "".join(f"/{name}" for name in reversed(periods))
            figure = re.sub(r"[.,]00(?!\d)|(?<=[$€£]) ", "", figure) + unit
        elif kind == "figure":
            figure = re.sub(r"-(?=[a-z])", " ", figure)
            unit = re.split("[ /]", figure)[-1].removesuffix("s")
        else:
            figure, unit = figure.replace(" ", ""), ""
        yield Claim(figure, kind, unit, [], found[kind])


def _grouped(said: Iterable[Said]) -> dict[str, Claim]:
    found: dict[str, Claim] = {}
    for one in said:
        lines = "\n".join(re.findall(r"(?m)^[^\n\d]*+\d.*", one.text))
        for claim in {claim.figure: claim for claim in _claims_in(lines)}.values():
            found.setdefault(claim.figure, claim).said.append(one)
    # Merge “$12” into “$12/month”, if that is the only period given for the amount.
    for bare, own in grouped_by(found.values(), lambda one: one.figure.partition("/")[0]).items():
        if bare in found and len(own) == 2 and found[bare].kind == "price":
            [whole] = [one for one in own if one.unit]
            rows = {one.row for one in whole.said}
            whole.said.extend(one for one in found.pop(bare).said if one.row not in rows)
    return found


@kept
def claims(data: Dataset, brand: str) -> list[Claim]:
    """The claims in a sample of answers, grouped by kind and unit, the commonest first."""
    said = said_of(data, brand, MOST_SEARCHED)
    # Among many answers, a count that only one gives is seldom about the brand.
    found = [
        c for c in _grouped(said).values() if c.kind != "figure" or c.said[1:] or len(said) < 20
    ]
    sizes = Counter[tuple[str, str]]()
    for one in found:
        sizes[one.kind, one.unit] += len(one.said)
    return sorted(
        found,
        key=lambda c: (
            _KINDS.index(c.kind),
            -sizes[c.kind, c.unit],
            c.unit,
            -len(c.said),
            c.figure,
        ),
    )


@kept
def wrong_claims(data: Dataset, brand: str) -> list[tuple[WrongClaim, Claim]]:
    """The claims that the analyst marked as wrong, counted in all answers, not a sample."""
    facts, found = data.facts, {}
    for wrong in (one for one in data.study.wrong_claims if one.brand == brand):
        # The analyst may have typed the figure in another form, so normalise it.
        figure = next((one.figure for one in _claims_in(wrong.figure)), wrong.figure)
        digits = re.compile(rf"(?<![\d.,]){next(iter(re.findall('[0-9]+', figure)), '')}(?!\d)")
        rows = [
            row for row in readable(data, brand) if digits.search(facts.runs[row].run.answer or "")
        ]
        every = _grouped(Said(row, statements(facts, row).of(brand)) for row in rows)
        same = (one for key, one in every.items() if figure in (key, key.partition("/")[0]))
        if claim := every.get(figure) or next(same, None) or every.get(figure.partition("/")[0]):
            found[claim.figure] = wrong, claim
    return sorted(found.values(), key=lambda pair: -len(pair[1].said))
