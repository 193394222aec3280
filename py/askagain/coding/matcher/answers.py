"""Brands in answer text.

Answers are searched in blocks of a few million characters, so that the work is NumPy's and not a
Python loop's. A block remembers where each term stands: a new alias costs a search for that alias,
and only the answers that hold it are read again.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress, repeat
from typing import NamedTuple

import numpy as np

from askagain.answers.text import AnswerText
from askagain.coding.matcher.addresses import address_spans
from askagain.coding.matcher.arrays import Flags, Places, Spans, byte_class
from askagain.coding.matcher.folded_text import fold_text
from askagain.coding.matcher.near_misses import NearMiss, other_spellings, word_around
from askagain.coding.matcher.ranks import LONGEST_JOINER, joins, ranking_in
from askagain.coding.matcher.terms import Term, TermHits, find_terms
from askagain.coding.named import NOBODY, Naming
from askagain.model.grouping import by_key
from askagain.model.run import Mention

DOUBT = "The answer says that it could not find or does not know something here."
# Phrases of doubt are found by their rarest word, and then confirmed by the words around it.
_DOUBT_WORDS = "find locate verify information record heard familiar aware appear"
_DOUBT_TERMS = tuple(map(Term, _DOUBT_WORDS.split()))
_DOUBT_PHRASE = (
    (
        r"(?i)\b(?:(?:not|couldn't|can't|cannot|unable to) (?:find|verify)|didn't find"
        r"|able to find any|unable to locate|no record of|never heard of"
        r"|(?:no|no reliable|have any|have enough|don't have|not have) information"
        r"|not (?:familiar with|aware of|appear to exist))\b"
    )
    .replace(" ", r"[\s*-]{1,8}")
    .replace("'", "['’‘ʼ`´]")
)
# The name must be what is not known, unlike in "I could not find prices for Wren".
_DISOWNS = (
    r"(?i)(?:\b(?:I|we)\b[\w'’ ]{0,30}?(?:n['’]t|not|never|unable to|no)|\bthere(?: is|['’]s) no)"
    r"(?: (?:able|to|been|find|locate|verify|have|heard|familiar|aware|any|anything|enough|much|a"
    r"|an|the|specific|reliable|public|detailed|current|information|details|results|records?"
    r"|evidence|company|brand|product|service|business|app|tool|or|called|named|available|about"
    r"|on|of|for|with|regarding))+ [\"“'‘*]*$"
)
_NOWHERE = np.zeros(0, np.intp)
_NO_HITS = (_NOWHERE, _NOWHERE)
_NO_BRANDS = Naming(())
_SMALL = byte_class(lambda code: ord("a") <= code <= ord("z"))


@dataclass(frozen=True)
class Vocabulary:
    """The terms that mean a brand, and those that hold a brand's name without meaning it."""

    names: Mapping[Term, str]
    exclusions: tuple[tuple[Term, str], ...] = ()

    @cached_property
    def terms(self) -> list[Term]:
        excluded = (term for term, _ in self.exclusions)
        return list(dict.fromkeys([*self.names, *excluded, *self.nearly]))

    @cached_property
    def nearly(self) -> dict[Term, str]:
        """Other spellings of the names, which are offered for review and not counted."""
        others = {one: brand for term, brand in self.names.items() for one in other_spellings(term)}
        return {term: brand for term, brand in others.items() if term not in self.names}

    @cached_property
    def brands(self) -> list[str]:
        return sorted(set(self.names.values()))

    @cached_property
    def owners(self) -> Places:
        """For each name, its brand's place in `brands`."""
        places = {brand: place for place, brand in enumerate(self.brands)}
        return np.array([places[brand] for brand in self.names.values()], np.intp)

    def changes_from(self, other: "Vocabulary") -> set[Term]:
        names = set(self.names.items()) ^ set(other.names.items())
        names |= set(self.nearly.items()) ^ set(other.nearly.items())
        return {term for term, _ in names | (set(self.exclusions) ^ set(other.exclusions))}


class _Mentions(NamedTuple):
    """In text order, none overlapping."""

    starts: Places
    ends: Places
    brands: Places  # in the vocabulary's list
    doubted: Flags


class AnswerBlock:
    """Positions are in the joined `AnswerText.words`. Public methods map them to the source."""

    def __init__(self, answers: Sequence[str]) -> None:
        self.answers = answers
        self._parsed = list(map(AnswerText, answers))
        self._texts = [answer.words for answer in self._parsed]
        self._offset_list = list(accumulate((len(text) + 1 for text in self._texts), initial=1))
        self._offsets = np.array(self._offset_list, np.intp)
        text = "\n".join(["", *self._texts, ""])
        self._folded, narrow, marks = fold_text(text)
        self._addresses = address_spans(text, narrow, marks)
        # Copied as plain text, a source label may be glued to its sentence: "most teams.wren".
        stops = marks[(narrow[marks] == ord(".")) & _SMALL[narrow[marks - 1]]]
        stops = stops[_SMALL[narrow[stops + 1]]]
        self._labels = Spans((stops + 1, stops + 2))
        self._hits: dict[Term, tuple[Places, Places]] = {}
        self._inside_words: dict[Term, list[tuple[int, int, bool]]] = {}
        self._resolved: tuple[Vocabulary, _Mentions, dict[int, list[NearMiss]]] | None = None
        self._named = (Vocabulary({}), [_NO_BRANDS] * len(answers))

    def namings(self, vocabulary: Vocabulary) -> list[Naming]:
        """One for each answer. Those that a new vocabulary leaves alone are the same objects."""
        before, namings = self._named
        if changes := vocabulary.changes_from(before):
            self._search(vocabulary.terms)
            near = [word[0] for term in changes for word in self._inside_words.get(term, ())]
            whole = (self._hits[term][0] for term in changes)
            places = np.concatenate([*whole, np.array(near, np.intp)])
            touched = np.zeros(len(self.answers), np.bool_)
            touched[self._answers_at(places)] = True
            namings = list(namings)
            if len(places):
                indices = np.flatnonzero(touched)
                fresh = self._name(*self._mentions(vocabulary), vocabulary.brands, indices)
                for index, naming in zip(indices.tolist(), fresh, strict=True):
                    namings[index] = naming
            self._named = vocabulary, namings
        return namings

    def mentions(self, index: int, vocabulary: Vocabulary) -> list[Mention]:
        found, offset = self._mentions(vocabulary)[0], self._offset_list[index]
        part = slice(*found.starts.searchsorted(self._offsets[index : index + 2]).tolist())
        starts, ends = ((column[part] - offset).tolist() for column in found[:2])
        spans = map(self._parsed[index].in_source, starts, ends)
        brands, doubts = (column[part].tolist() for column in found[2:])
        return [
            Mention(vocabulary.brands[brand], *span, DOUBT * doubted)
            for span, brand, doubted in zip(spans, brands, doubts, strict=True)
        ]

    def near_misses(self, index: int, vocabulary: Vocabulary) -> list[NearMiss]:
        """Only those of brands that the answer does not name otherwise, in text order."""
        misses = self._mentions(vocabulary)[1].get(index, [])
        spans = (self._parsed[index].in_source(miss.start, miss.end) for miss in misses)
        return [m._replace(start=a, end=b) for m, (a, b) in zip(misses, spans, strict=True)]

    def _answers_at(self, places: Places) -> Places:
        return self._offsets.searchsorted(places, "right") - 1

    def _search(self, terms: Iterable[Term]) -> None:
        new = [term for term in dict.fromkeys([*terms, *_DOUBT_TERMS]) if term not in self._hits]
        hits = dict.fromkeys(new, _NO_HITS)
        for term, folded in find_terms(self._folded, new):
            found = folded
            if term.needs_confirming:
                kept = self._confirmed(term, found.starts, found.ends)
                found = TermHits(found.starts[kept], found.ends[kept], found.whole[kept])
            starts, ends, whole = found
            if not whole.all():
                words = self._inside_words[term] = list(self._words_around(term, found))
                # A genitive or a plural counts.
                with_s = [
                    start for start, end, glued in words if not glued and self._at(end - 1) == "s"
                ]
                whole = whole | (np.isin(starts, with_s) & np.isin(ends + 1, [w[1] for w in words]))
            if term.text[0].isupper() and "." not in term.text:
                whole = whole & ~self._labels.hold(starts, starts + 1)
            hits[term] = starts[whole], ends[whole]
        self._hits.update(hits)

    def _at(self, place: int) -> str:
        index = bisect_right(self._offset_list, place) - 1
        return self._texts[index][place - self._offset_list[index]]

    def _words_around(self, term: Term, found: TermHits) -> Iterator[tuple[int, int, bool]]:
        starts, ends = found.starts[~found.whole], found.ends[~found.whole]
        outside = ~self._addresses.touch(starts, ends)
        starts, ends = starts[outside], ends[outside]
        indices = self._answers_at(starts).tolist()
        for start, end, index in zip(starts.tolist(), ends.tolist(), indices, strict=True):
            offset = self._offset_list[index]
            if word := word_around(self._texts[index], start - offset, end - offset, term.text):
                yield word[0] + offset, word[1] + offset, word[2]

    def _confirmed(self, term: Term, starts: Places, ends: Places) -> Flags:
        indices = self._answers_at(starts)
        offsets = self._offsets[indices]
        answers = map(self._texts.__getitem__, indices.tolist())
        verdicts = map(
            term.confirms, answers, (starts - offsets).tolist(), (ends - offsets).tolist()
        )
        return np.fromiter(verdicts, np.bool_, len(starts))

    def _mentions(self, vocabulary: Vocabulary) -> tuple[_Mentions, dict[int, list[NearMiss]]]:
        if self._resolved is None or self._resolved[0] is not vocabulary:
            self._search(vocabulary.terms)
            found = self._resolve(vocabulary)
            near = self._near_misses(vocabulary, found)
            self._resolved = vocabulary, self._without_disowned(found, vocabulary, near), near
        return self._resolved[1:]

    def _without_disowned(
        self, found: _Mentions, vocabulary: Vocabulary, near: dict[int, list[NearMiss]]
    ) -> _Mentions:
        """Moves to `near` the brands that an answer says it does not know."""
        answers, gone = self._answers_at(found.starts), []
        for at in np.flatnonzero(found.doubted).tolist():
            index, brand = int(answers[at]), vocabulary.brands[found.brands[at]]
            start, end = (int(column[at]) - self._offset_list[index] for column in found[:2])
            text = self._texts[index]
            if re.search(_DISOWNS, text[max(0, start - 160) : start]):
                miss = NearMiss(brand, text[start:end], start, end, glued=True, is_disowned=True)
                near.setdefault(index, []).append(miss)
                gone.append(at)
        if not gone:
            return found
        pairs = answers.astype(np.int64) * len(vocabulary.brands) + found.brands
        kept = ~np.isin(pairs, pairs[gone])
        return _Mentions(*(column[kept] for column in found))  # type: ignore[arg-type]

    def _near_misses(self, vocabulary: Vocabulary, found: _Mentions) -> dict[int, list[NearMiss]]:
        words = [
            (*word, brand)
            for term, brand in vocabulary.names.items()
            for word in self._inside_words.get(term, ())
        ]
        for term, brand in vocabulary.nearly.items():
            starts, ends = self._hits[term]
            kept = ~self._addresses.touch(starts, ends)
            words += zip(starts[kept].tolist(), ends[kept].tolist(), repeat(False), repeat(brand))
        if not words:
            return {}
        words.sort()
        starts, ends = (np.array([word[at] for word in words], np.intp) for at in (0, 1))
        # A word that is another brand's name, or an excluded phrase, is accounted for.
        excluded = (self._hits[term] for term, _ in vocabulary.exclusions)
        free = ~Spans((found.starts, found.ends), *excluded).hold(starts, ends)
        owners = map(vocabulary.brands.__getitem__, found.brands.tolist())
        named = set(zip(self._answers_at(found.starts).tolist(), owners, strict=True))
        misses: dict[int, list[NearMiss]] = {}
        places = zip(words, self._answers_at(starts).tolist(), strict=True)
        for (start, end, glued, brand), index in compress(places, free.tolist()):
            if (index, brand) not in named:
                first, last = start - self._offset_list[index], end - self._offset_list[index]
                miss = NearMiss(brand, self._texts[index][first:last], first, last, glued)
                misses.setdefault(index, []).append(miss)
        return misses

    def _resolve(self, vocabulary: Vocabulary) -> _Mentions:
        phrases = by_key((brand, self._hits[term]) for term, brand in vocabulary.exclusions)
        parts = [_NO_HITS]
        for term, brand in vocabulary.names.items():
            starts, ends = self._hits[term]
            if brand in phrases and len(starts):
                kept = ~Spans(*phrases[brand]).touch(starts, ends)
                starts, ends = starts[kept], ends[kept]
            parts.append((starts, ends))
        starts, ends = (np.concatenate(column) for column in zip(*parts, strict=True))
        owners = vocabulary.owners.repeat([len(part[0]) for part in parts[1:]])

        # By start, and the longer first: whatever starts inside an earlier match gives way to it.
        order = ((starts.astype(np.int64) << 32) - ends).argsort(kind="stable")
        order = order[~self._addresses.cut(starts[order], ends[order])]
        reach = np.maximum.accumulate(np.append(0, ends[order]))
        order = order[starts[order] >= reach[:-1]]
        starts, ends = starts[order], ends[order]
        return _Mentions(starts, ends, owners[order], self._doubts.touch(starts, ends))

    @cached_property
    def _doubts(self) -> Spans:
        """The sentences in which an engine says that it does not know."""
        places = np.concatenate([self._hits[term][0] for term in _DOUBT_TERMS])
        spans, phrase = [(0, 0)], re.compile(_DOUBT_PHRASE)
        for place, index in zip(places.tolist(), self._answers_at(places).tolist(), strict=True):
            at = place - (offset := self._offset_list[index])
            near = phrase.finditer(self._texts[index], max(0, at - 24), at + 24)
            if any(found.start() < at < found.end() for found in near):
                first, last = self._parsed[index].sentence_span(at, at + 1)
                spans.append((first + offset, last + offset))
        return Spans(tuple(np.array(spans, np.intp).T))

    def _name(
        self,
        found: _Mentions,
        near: Mapping[int, list[NearMiss]],
        names: list[str],
        indices: Places,
    ) -> list[Naming]:
        answers = self._answers_at(found.starts)
        offsets = self._offsets[answers]
        starts = (found.starts - offsets).tolist()
        owners = list(map(names.__getitem__, found.brands.tolist()))
        joined = list(map(list(zip(names)).__getitem__, found.brands.tolist()))
        close = (found.starts[1:] - found.ends[:-1] <= LONGEST_JOINER) & (np.diff(answers) == 0)
        for at in np.flatnonzero(close)[::-1].tolist():
            if joins(self._texts[answers[at]], found.ends[at] - offsets[at], starts[at + 1]):
                joined[at] = tuple({owners[at], *joined[at + 1]})
        parts = [*map(slice, *(answers.searchsorted(indices + one).tolist() for one in (0, 1)))]
        brands = [tuple(dict.fromkeys(owners[part])) for part in parts]
        rankings = [
            ranking_in(self._texts[index], starts[part], joined[part])
            for index, part in zip(indices.tolist(), parts, strict=True)
        ]
        doubted = dict.fromkeys(indices.tolist(), NOBODY)
        for at in np.flatnonzero(found.doubted).tolist():
            if (index := int(answers[at])) in doubted:
                doubted[index] |= {names[found.brands[at]]}
        for index in near.keys() & doubted.keys():
            doubted[index] |= {miss.brand for miss in near[index]}
        nobody = repeat(NOBODY)
        fields = zip(brands, rankings, nobody, nobody, doubted.values(), nobody, strict=False)
        return list(map(tuple.__new__, repeat(Naming), fields))
