"""Brands in answer text.

Answers are searched in blocks of a few million characters, so that the work is NumPy's and not a
Python loop's. A block remembers where each term stands: a new alias costs a search for that alias,
and only the answers that hold it are read again.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from askagain.coding.addresses import Spans, address_spans
from askagain.coding.naming import NOBODY, Naming
from askagain.coding.numbered import NumberedItems, ranking_of_lists
from askagain.coding.shadow import Flags, Places, Shadow
from askagain.coding.terms import Term, find_terms
from askagain.model.run import Mention, Ranking

DOUBT = "The answer says that it could not find or does not know something here."
_DOUBT_TERMS = tuple(
    map(
        Term,
        (
            *("not find", "couldn't find", "can't find", "cannot find", "didn't find"),
            *("unable to find", "able to find any", "unable to locate", "unable to verify"),
            *("not verify", "couldn't verify", "can't verify", "cannot verify"),
            *("no information", "no reliable information", "no record of", "never heard of"),
            *("have any information", "have enough information", "don't have information"),
            *("not have information", "not familiar with", "not aware of", "not appear to exist"),
        ),
    )
)
_SENTENCE_END = r"[.!?](?=\s)|[\n。]"
_SENTENCE_REACH = 300
_NOWHERE = np.zeros(0, np.intp)
_NO_HITS = (_NOWHERE, _NOWHERE)
_NO_BRANDS = Naming(())


@dataclass(frozen=True)
class Vocabulary:
    """The terms that mean a brand, and those that hold a brand's name without meaning it."""

    names: Mapping[Term, str]
    exclusions: tuple[tuple[Term, str], ...] = ()

    @cached_property
    def terms(self) -> list[Term]:
        return list(dict.fromkeys([*self.names, *(term for term, _ in self.exclusions)]))

    def changes_from(self, other: "Vocabulary") -> set[Term]:
        names = set(self.names.items()) ^ set(other.names.items())
        return {term for term, _ in names | (set(self.exclusions) ^ set(other.exclusions))}


class _Mentions(NamedTuple):
    """In text order, none overlapping."""

    starts: Places
    ends: Places
    brands: list[str]
    doubted: Flags


class AnswerBlock:
    def __init__(self, answers: Sequence[str]) -> None:
        self.answers = answers
        self._offset_list = list(accumulate((len(answer) + 1 for answer in answers), initial=1))
        self._offsets = np.array(self._offset_list, np.intp)
        text = "\n".join(["", *answers, ""])
        self._shadow = Shadow(text)
        self._addresses = address_spans(text)
        self._items = NumberedItems(text, self._offsets)
        self._hits: dict[Term, tuple[Places, Places]] = {}
        self._resolved: tuple[Vocabulary, _Mentions] | None = None
        self._named = (Vocabulary({}), [_NO_BRANDS] * len(answers))

    def namings(self, vocabulary: Vocabulary) -> list[Naming]:
        """One for each answer. Those that a change of vocabulary left alone are the same objects."""
        before, namings = self._named
        if changes := vocabulary.changes_from(before):
            self._search(vocabulary.terms)
            places = np.concatenate([self._hits[term][0] for term in changes])
            touched = np.zeros(len(self.answers), np.bool_)
            touched[self._answers_at(places)] = True
            namings = list(namings)
            if len(places):
                self._name(self._mentions(vocabulary), np.flatnonzero(touched).tolist(), namings)
            self._named = vocabulary, namings
        return namings

    def mentions(self, index: int, vocabulary: Vocabulary) -> list[Mention]:
        found, offset = self._mentions(vocabulary), self._offset_list[index]
        part = slice(*found.starts.searchsorted(self._offsets[index : index + 2]).tolist())
        columns = (found.starts[part].tolist(), found.ends[part].tolist(), found.doubted[part])
        return [
            Mention(brand, start - offset, end - offset, DOUBT if doubted else "")
            for brand, start, end, doubted in zip(found.brands[part], *columns, strict=True)
        ]

    def _answers_at(self, places: Places) -> Places:
        return self._offsets.searchsorted(places, "right") - 1

    def _read(self, start: int, end: int) -> str:
        """The text between two places, cut off with a line break where its answer ends."""
        index = bisect_right(self._offset_list, start) - 1
        answer, offset = self.answers[index], self._offset_list[index]
        return answer[start - offset : end - offset] + "\n" * (end - offset > len(answer))

    def _search(self, terms: Iterable[Term]) -> None:
        new = [term for term in dict.fromkeys([*terms, *_DOUBT_TERMS]) if term not in self._hits]
        hits = dict.fromkeys(new, _NO_HITS)
        for term, starts, ends in find_terms(self._shadow, new):
            kept = self._confirmed(term, starts, ends) if term.needs_confirming else slice(None)
            hits[term] = starts[kept], ends[kept]
        self._hits.update(hits)

    def _confirmed(self, term: Term, starts: Places, ends: Places) -> Flags:
        indices = self._answers_at(starts)
        offsets = self._offsets[indices]
        answers = map(self.answers.__getitem__, indices.tolist())
        verdicts = map(
            term.confirms, answers, (starts - offsets).tolist(), (ends - offsets).tolist()
        )
        return np.fromiter(verdicts, np.bool_, len(starts))

    def _mentions(self, vocabulary: Vocabulary) -> _Mentions:
        if self._resolved is None or self._resolved[0] is not vocabulary:
            self._search(vocabulary.terms)
            self._resolved = vocabulary, self._resolve(vocabulary)
        return self._resolved[1]

    def _resolve(self, vocabulary: Vocabulary) -> _Mentions:
        phrases: dict[str, list[tuple[Places, Places]]] = {}
        for term, brand in vocabulary.exclusions:
            phrases.setdefault(brand, []).append(self._hits[term])
        parts = [_NO_HITS]
        for term, brand in vocabulary.names.items():
            starts, ends = self._hits[term]
            if brand in phrases and len(starts):
                kept = ~Spans(*phrases[brand]).touch(starts, ends)
                starts, ends = starts[kept], ends[kept]
            parts.append((starts, ends))
        starts, ends = (np.concatenate(column) for column in zip(*parts, strict=True))
        owners = np.arange(-1, len(parts) - 1).repeat([len(part[0]) for part in parts])

        # By start, and the longer first: whatever starts inside an earlier match gives way to it.
        order = ((starts.astype(np.int64) << 32) - ends).argsort(kind="stable")
        order = order[~self._addresses.cut(starts[order], ends[order])]
        reach = np.maximum.accumulate(np.append(0, ends[order]))
        order = order[starts[order] >= reach[:-1]]
        starts, ends = starts[order], ends[order]
        brands = np.array(list(vocabulary.names.values()), object)[owners[order]].tolist()
        return _Mentions(starts, ends, brands, self._doubts.touch(starts, ends))

    @cached_property
    def _doubts(self) -> Spans:
        """The sentences in which an engine owns up to not knowing."""
        places = np.concatenate([self._hits[term][0] for term in _DOUBT_TERMS])
        starts, ends = places.copy(), places.copy()
        for at, (place, index) in enumerate(zip(places, self._answers_at(places), strict=True)):
            answer, inside = self.answers[index], int(place - self._offsets[index])
            before = answer[max(inside - _SENTENCE_REACH, 0) : inside]
            after = answer[inside : inside + _SENTENCE_REACH]
            starts[at] -= len(re.split(_SENTENCE_END, before)[-1])
            ends[at] += len(re.split(_SENTENCE_END, after, maxsplit=1)[0])
        return Spans((starts, ends))

    def _name(self, found: _Mentions, indices: list[int], namings: list[Naming]) -> None:
        bounds = found.starts.searchsorted(self._offsets).tolist()
        brands, rankings = found.brands, self._rankings(found, indices)
        doubted: dict[int, frozenset[str]] = {}
        for at in np.flatnonzero(found.doubted).tolist():
            index = bisect_right(bounds, at) - 1
            doubted[index] = doubted.get(index, NOBODY) | {brands[at]}
        for index, ranking in zip(indices, rankings, strict=True):
            distinct = tuple(dict.fromkeys(brands[bounds[index] : bounds[index + 1]]))
            namings[index] = Naming(distinct, ranking, NOBODY, NOBODY, doubted.get(index, NOBODY))

    def _rankings(self, found: _Mentions, indices: list[int]) -> list[Ranking | None]:
        leads = self._items.leads(found.starts, found.ends, self._read)
        answers = self._answers_at(found.starts[leads.mentions])
        bounds = answers.searchsorted(np.arange(len(self.answers) + 1)).tolist()
        uneven = (np.diff(leads.lists) != 0) | (np.diff(leads.numbers) == 0)
        tangled = set(answers[1:][uneven & (np.diff(answers) == 0)].tolist())
        brands = list(map(found.brands.__getitem__, leads.mentions.tolist()))
        alone = {brand: (brand,) for brand in brands}
        rankings: list[Ranking | None] = []
        for index in indices:
            part = slice(bounds[index], bounds[index + 1])
            if index in tangled:
                columns = (leads.lists[part], leads.levels[part], leads.numbers[part])
                rankings.append(ranking_of_lists(brands[part], *(c.tolist() for c in columns)))
            else:
                rankings.append(tuple(map(alone.__getitem__, dict.fromkeys(brands[part]))) or None)
        return rankings
