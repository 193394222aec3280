"""Finding names and phrases in folded text, as whole words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from askagain.coding.matcher.arrays import Bytes, Flags, Places, byte_class, skip
from askagain.coding.matcher.candidates import find_candidates
from askagain.coding.matcher.folded_text import KINDS, FoldedText, one_byte_each
from askagain.coding.matcher.folding import Kind, fold, kind_of

_GAP = " "
_SPACE, _HYPHEN, _APOSTROPHE = b" -'"
_EMPHASIS = byte_class(lambda code: code == ord("*"))
_SHORT_FORMS = "dr|mr|mrs|ms|st|mt|jr|sr|prof"
_DIGITS = np.isin(np.arange(256), list(b"0123456789"))
_UNMARKED = dict.fromkeys(b".*")
_POSSESSIVE = "['’]s(?= )"
# Around a name that is all digits, these make it a number.
_BEFORE_NUMBER = (
    r"(?i)(?:[$£€¥#\[~±]|\d[-–/:,.] ?|\b(?:over|about|under|of the|top|route|page|no\.) )$"
)
_AFTER_NUMBER = (
    r"(?i)\s?[%°+€£$]|[-–/:,.]\d|\]|[- ](?:out of|of \d|per ?cent|k?m|[kmg]b|kg|euros?|dollars?"
    r"|(?:point|minute|min|hour|day|week|month|year|mile|review|user|customer|star)s?|cities"
    r"|countries|people|million|billion)\b"
)
_PARTICLES = (
    "(?:은|는|이|가|을|를|의|에|서|게|와|과|도|만|으로|로|부터|까지|보다|처럼|나|랑|며|고|라|란|"
    "다|요|예요|였|었|입니다|습니다|인|일|든|야|마저|조차|밖에|뿐|같은|한테|께|등|사|측|및)*"
)


@lru_cache(maxsize=4096)
def spelling(text: str, *, keep_case: bool = False) -> str:
    """The name folded, without spaces, hyphens, commas or a final full stop."""
    folded = fold(text, keep_case=keep_case)
    return re.sub(r"[\s,\\-]+", "", folded).removesuffix(".")


@dataclass(frozen=True)
class Term:
    text: str
    case_sensitive: bool = False

    @cached_property
    def key(self) -> str:
        return spelling(self.text, keep_case=self.case_sensitive)

    @cached_property
    def steps(self) -> list[bytes | str]:
        """The name's pieces: bytes are required, and a string is an optional character or gap."""
        name = re.sub(r"[\s-]+", _GAP, fold(self.text).replace("\\", "")).strip(" ,")
        name = re.sub(" ?& ?", " & ", name.removesuffix(".")).strip(" ,")
        # The full stops of "Dr. Wren" and "L.L. Wren" come and go. A line break stands in.
        name = re.sub(rf"\b({_SHORT_FORMS})(?:\. ?| )(?=\w)", "\\1\n ", name)
        name = re.sub(r"(?<=\w\w)\. (?=\w)", "\n ", name)
        if initials := re.match(r"(?:[a-z]\. ?)+(?:(?<= )|(?<=\..\.))(?=\w\w)", name):
            name = re.sub(r"\. ?", "\n ", initials[0]) + name[initials.end() :]
        steps: list[bytes | str] = []
        for piece in re.findall(r"[ ,\n&+#*_!|]|[^ ,\n&+#*_!|]+", name):
            if piece in " ,\n":
                steps.append(piece.replace("\n", "."))
                continue
            if steps and piece in "&+#*_!|":
                steps.append("\\")  # Markdown's escape
            steps.append(one_byte_each(piece))
        return steps

    @cached_property
    def first_word(self) -> bytes:
        first = self.steps[0] if self.steps else b""
        return first if isinstance(first, bytes) else b""

    @cached_property
    def needs_confirming(self) -> bool:
        return self.case_sensitive or not self.key.isascii() or self.key.isdecimal()

    def confirms(self, text: str, start: int, end: int) -> bool:
        """Whether a match in the folded text is one in the original too."""
        found = text[start:end]
        if self.key.isdecimal() and (
            re.search(_BEFORE_NUMBER, text[max(0, start - 12) : start])
            or re.match(_AFTER_NUMBER, text[end : end + 14])
        ):
            return False
        if found != self.text:
            bare = found if re.search(_POSSESSIVE, self.text) else re.sub(_POSSESSIVE, "", found)
            spelt = spelling(bare, keep_case=self.case_sensitive)
            if spelt.translate(_UNMARKED) != self.key.translate(_UNMARKED):
                return False
        if not self._takes_particles:
            return True
        following = unicodedata.normalize("NFC", text[end : end + 24])
        return bool(re.match(_PARTICLES + "(?![가-힣\u1100-\u11ff])", following))

    @cached_property
    def _takes_particles(self) -> bool:
        return kind_of(self.key[-1]) == Kind.HANGUL


class TermHits(NamedTuple):
    """In no order. Those that are not `whole` lie inside a longer word."""

    starts: Places
    ends: Places
    whole: Flags


def find_terms(folded: FoldedText, terms: Sequence[Term]) -> Iterator[tuple[Term, TermHits]]:
    """A term that never occurs may be left out."""
    candidates = find_candidates(folded, {term.first_word for term in terms if term.first_word})
    for term in terms:
        if term.first_word in candidates:
            starts, ends = _walk(folded, term, candidates[term.first_word])
            if len(starts):
                starts, ends, whole = _hits(folded.data, term, starts, ends)
                yield term, TermHits(folded.in_text(starts), folded.in_text(ends), whole)


def _walk(folded: FoldedText, term: Term, starts: Places) -> tuple[Places, Places]:
    """The starts and ends of the candidates that match all of the term's steps."""
    data, ends = folded.data, starts + len(term.first_word)
    over_emphasis = "*" not in term.text
    for step in term.steps[1:]:
        if not len(starts):
            break
        if isinstance(step, bytes):
            same = np.flatnonzero(data[ends] == step[0])
            same = same[folded.reads(ends[same], step)]
            starts, ends = starts[same], ends[same] + len(step)
        elif step == _GAP:
            ends = _past_gap(data, ends, over_emphasis)
        else:
            ends = ends + (data[ends] == ord(step))
    return starts, ends


def _past_gap(data: Bytes, places: Places, over_emphasis: bool) -> Places:
    is_possessive = (data[places] == _APOSTROPHE) & (data[places + 1] == ord("s"))
    places = places + 2 * (is_possessive & (data[places + 2] == _SPACE))
    places = skip(data, places, _EMPHASIS, 3) if over_emphasis else places
    here = data[places]
    spaced = here == _SPACE
    places = places + (spaced | (here == _HYPHEN))
    places += spaced & (data[places] == _SPACE)
    return skip(data, places, _EMPHASIS, 3) if over_emphasis else places


def _hits(data: Bytes, term: Term, starts: Places, ends: Places) -> TermHits:
    first_word = term.first_word
    last = next(step for step in reversed(term.steps) if isinstance(step, bytes))
    before, after = data[starts - 1], data[ends]
    whole = _MAY_PRECEDE[KINDS[first_word[0]]][before] & _MAY_FOLLOW[KINDS[last[-1]]][after]
    if first_word[:1].isdigit():
        kept = ~_inside_amount(data, starts)
        return TermHits(starts[kept], ends[kept], whole[kept])
    return TermHits(starts, ends, whole)


def _inside_amount(data: Bytes, starts: Places) -> Flags:
    """Whether a match ends a sum, like 3M in $3M or 1.3M. A line's opening "1." is no decimal."""
    before, digit, earlier = (data[starts - back] for back in (1, 2, 3))
    decimal = (before == ord(".")) & _DIGITS[digit] & (earlier != ord("\n"))
    inside: Flags = decimal | (before == ord("$"))
    return inside


def _allowed(joined: set[tuple[Kind, Kind]]) -> Flags:
    """Whether a name may end beside a byte, by the kind of its edge character and that byte."""
    return np.array([[(edge, other) not in joined for other in Kind] for edge in Kind])[:, KINDS]


# Pairs of a name's edge and its neighbour that make one word. Korean endings are confirmed apart.
_JOINED = {(Kind.SPACED, Kind.SPACED), (Kind.KATAKANA, Kind.KATAKANA)}
_MAY_PRECEDE = _allowed(_JOINED | {(Kind.HANGUL, Kind.HANGUL), (Kind.OTHER, Kind.SPACED)})
_MAY_FOLLOW = _allowed(_JOINED | {(edge, Kind.MARK) for edge in Kind})
