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

_ALIKE = 4  # times as large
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
# A number after a capital is a model's. Any other needs a unit: a measure, or a plural.
_FIGURE = re.compile(
    rf"(?i)(?P<price>(?:{_SIGN}) ?{_RANGE}(?:[km]\b| [mb]illion)?"
    rf"|(?<![\w.,]){_RANGE} ?(?:[$€£](?! ?\d)|(?:{_CODES})\b))(?P<per>{_PER}{{0,2}})"
    rf"|(?<![\w.,])(?P<percentage>{_RANGE} ?%)"
    rf"|\b(?:{_FOUNDED})(?: in| en)? (?P<year>(?:1[6-9]|20)\d\d)\b"
    rf"|(?P<model>(?<=\w )(?-i:[A-Z])[\w-]*+ \d++\b(?![.,]\d|\+| ?[%$€£–/-]))"
    rf"|(?<![\w.,/-])(?P<figure>(?!(?:19|20)\d\d ){_RANGE}(?:/(?:5|10)\b|(?:[km]?\+|[km]| million)?"
    rf"[ -](?:(?:{_MEASURES})s?|(?-i:[a-z]{{3,20}}s))\b))"
)
_MARKUP = re.compile(r"[*\\{}]")  # also that of formulas
_KINDS: tuple[ClaimKind, ...] = get_args(ClaimKind)


class Claim(NamedTuple):
    figure: str  # in one spelling, as in “$29/month”
    kind: ClaimKind
    unit: str  # claims of one kind and unit can disagree
    said: list[Said]
    spelt: str  # as the first of those answers has it

    @property
    def size(self) -> float:
        """Of its first number, without any fraction."""
        digits = re.findall(r"\d+(?:[.,]\d{3})*", self.figure)[0]
        return 1 + int(re.sub(r"\D", "", digits))

    def may_contradict(self, other: "Claim") -> bool:
        """One of the same kind and unit. A fee of $15 and a limit of $2,500 are two things."""
        return other is not self and 1 / _ALIKE < self.size / other.size < _ALIKE

    @property
    def quote(self) -> str:
        """The shortest of a few, which is the least likely to hold other figures."""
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
    # “$12” is the “$12/month” of other answers, if they give it no other period.
    for bare, own in grouped_by(found.values(), lambda one: one.figure.partition("/")[0]).items():
        if bare in found and len(own) == 2 and found[bare].kind == "price":
            [whole] = [one for one in own if one.unit]
            rows = {one.row for one in whole.said}
            whole.said.extend(one for one in found.pop(bare).said if one.row not in rows)
    return found


@kept
def claims(data: Dataset, brand: str) -> list[Claim]:
    """Of the answers read. Those that can disagree stand together, the commonest first."""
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
    """Those that the analyst marked, counted in every answer and not only in those read."""
    facts, found = data.facts, {}
    for wrong in (one for one in data.study.wrong_claims if one.brand == brand):
        # Written by hand, it may be in another spelling.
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
