"""Codes a study's runs. After a change, only the steps whose arguments changed run again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import is_
from typing import NamedTuple

from askagain.coding import notes
from askagain.coding.brands.brand_source import BrandSources, NamedRuns, OrderRules, name_runs
from askagain.coding.brands.catalogue import BrandRules, Catalogue
from askagain.coding.brands.clients import ask_of_clients
from askagain.coding.brands.overrides import Decisions, RunFinder, apply_overrides
from askagain.coding.citations.cited import Citations, Cited, CitedRuns
from askagain.coding.doubts import yes_against_text
from askagain.coding.matcher.answers import AnswerBlock
from askagain.coding.matcher.blocks import AnswerBlocks
from askagain.coding.matcher.near_misses import NearMiss, Spelling, alias_candidates
from askagain.coding.matcher.terms import spelling
from askagain.coding.named import NOBODY, Naming
from askagain.coding.review import review_warnings
from askagain.model.problem import Problem
from askagain.model.progress import Progress, silent
from askagain.model.run import Citation, CodedRun, Mention, Run, StanceGuess
from askagain.model.study import Override, Study


@dataclass(frozen=True, eq=False, kw_only=True)
class Coding:
    """Coded runs in the order given. A failed run has neither brands nor citations."""

    runs: list[CodedRun] = field(repr=False)
    problems: tuple[Problem, ...]
    target: str | None
    tracked: tuple[str, ...]  # the target first
    own: frozenset[str]  # the target, its parents and its variants
    notes: tuple[str, ...]
    clients: Mapping[str, str | None]  # the brand of each label in a column of clients
    spellings: Mapping[str, tuple[str, ...]] = field(repr=False)  # as listed, commonest first
    decisions: Decisions = field(repr=False)
    # By answer, prompt and brand. Kept across decisions, so that the spot check stays quick.
    guesses: dict[tuple[str, str, str], StanceGuess] = field(repr=False)
    _catalogue: Catalogue = field(repr=False)
    _blocks: AnswerBlocks = field(repr=False)
    _citations: Citations = field(repr=False)

    def mentions(self, run: Run) -> tuple[Mention, ...]:
        """Where the run's answer names declared brands, before overrides."""
        found = self._blocks.mentions(run, self._catalogue.vocabulary)
        return tuple(one._replace(brand=self._catalogue.shown(one.brand)) for one in found)

    def near_misses(self, run: Run) -> tuple[NearMiss, ...]:
        """Words that may be a declared brand that the answer does not name, before overrides."""
        found = self._blocks.near_misses(run, self._catalogue.vocabulary)
        return tuple(one._replace(brand=self._catalogue.shown(one.brand)) for one in found)

    def alias_candidates(self) -> list[Spelling]:
        """The near misses that await a reviewer and would make good aliases, commonest first."""
        vocabulary, shown = self._catalogue.vocabulary, self._catalogue.shown
        return alias_candidates(
            [
                m
                for m in self._blocks.near_misses(one.run, vocabulary)
                if shown(m.brand) in one.nearly
            ]
            for one in self.runs
            if one.nearly
        )

    def names_target(self, text: str) -> bool:
        """Whether the text names the target or one of its variants."""
        catalogue, letters = self._catalogue, spelling(text)
        if not any(key in letters for key in catalogue.target_spellings):
            return False
        found = AnswerBlock([text]).mentions(0, catalogue.vocabulary)
        return any(mention.brand in catalogue.target_names for mention in found)

    def site_owners(self, brand: str) -> frozenset[str]:
        """Those of the brand's family that have a domain: itself, its parents and its variants."""
        return self._catalogue.family(brand) & self._catalogue.site_owners

    def has_sites_of(self, other: "Coding") -> bool:
        return self._citations is other._citations and self.own == other.own

    def citation(self, url: str, title: str = "") -> Citation:
        return self._citations.titled(url, title)


class _RunCache:
    """Cached work that does not depend on the brand list."""

    def __init__(self, runs: tuple[Run, ...], earlier: "_RunCache | None") -> None:
        self.runs = runs
        self.blocks: AnswerBlocks = AnswerBlocks(runs, earlier.blocks if earlier else None)
        self.cited = CitedRuns(runs)
        self.finder = RunFinder(runs)
        self._sources: BrandSources | None = None

    def holds(self, runs: tuple[Run, ...]) -> bool:
        return runs is self.runs or (len(runs) == len(self.runs) and all(map(is_, runs, self.runs)))

    def sources(self, brand_source: str) -> BrandSources:
        if self._sources is None or self._sources.brand_source != brand_source:
            self._sources = BrandSources(self.runs, brand_source)
        return self._sources


class _NamingInputs(NamedTuple):
    """The arguments of `name_runs`. All but the order rules are cached, and compare by identity."""

    sources: BrandSources
    blocks: AnswerBlocks
    catalogue: Catalogue
    order: OrderRules


@dataclass(frozen=True, eq=False, kw_only=True)
class _State:
    """One finished coding with its inputs and intermediate results."""

    cache: _RunCache
    inputs: _NamingInputs
    overrides: tuple[Override, ...]
    named: NamedRuns
    namings: list[Naming]  # after overrides
    cited: list[Cited]
    coding: Coding


class Coder:
    def __init__(self) -> None:
        self._state: _State | None = None
        self._citations = Citations({})

    def code(self, runs: Sequence[Run], study: Study, progress: Progress = silent) -> Coding:
        """Raises InputError for an invalid brand list, and stays usable."""
        given, last, settings = tuple(runs), self._state, study.settings
        rules = BrandRules(
            target=study.target,
            brands=study.brands,
            exact=settings.names == "exact",
            roll_up=settings.roll_up,
        )
        same_rules = last and last.inputs.catalogue.rules == rules
        catalogue = last.inputs.catalogue if last and same_rules else Catalogue(rules)
        if last and last.cache.holds(given):
            cache = last.cache
        else:
            cache, last = _RunCache(given, last.cache if last else None), None
        sources = cache.sources(settings.brand_source)
        order = OrderRules(as_listed=settings.ordered, first_mention=settings.first_mention_order)
        inputs = _NamingInputs(sources, cache.blocks, catalogue, order)
        if last and (last.inputs, last.overrides) == (inputs, study.overrides):
            return last.coding

        named = last.named if last and last.inputs == inputs else name_runs(*inputs, progress)
        if catalogue.sites != self._citations.sites:
            self._citations = Citations(catalogue.sites)
        cited = cache.cited.under(self._citations, progress)

        decided, decisions, problems = apply_overrides(
            study.overrides, named, cache.finder, catalogue
        )
        namings = list(named.namings)
        for index, naming in decided.items():
            namings[index] = naming
        coded = _assemble(cache.runs, namings, cited, catalogue.roots, last)
        coding = Coding(
            runs=coded,
            problems=(*problems, *notes.warnings(coded, sources, cache.cited, catalogue)),
            target=catalogue.target and catalogue.shown(catalogue.target),
            tracked=tuple(dict.fromkeys(map(catalogue.shown, catalogue.names))),
            own=catalogue.own,
            clients=named.clients,
            notes=tuple(notes.notes(sources, named, cache.cited, catalogue, order)),
            spellings={brand: tuple(texts) for brand, texts in named.listed.spellings.items()},
            decisions=decisions,
            guesses=last.coding.guesses if last and same_rules else {},
            _catalogue=catalogue,
            _blocks=cache.blocks,
            _citations=self._citations,
        )
        problems = [
            *ask_of_clients(cache.runs, named.clients, catalogue),
            *yes_against_text(coded, named.disputed, coding.target or ""),
            *review_warnings(coded, catalogue, coding.near_misses),
        ]
        coding = replace(coding, problems=(*coding.problems, *problems))
        self._state = _State(
            cache=cache,
            inputs=inputs,
            overrides=study.overrides,
            named=named,
            namings=namings,
            cited=cited,
            coding=coding,
        )
        return coding


def _assemble(
    runs: Sequence[Run],
    namings: list[Naming],
    cited: list[Cited],
    roots: Mapping[str, str],
    last: _State | None,
) -> list[CodedRun]:
    """The coded runs. One that has not changed stays the same object."""

    def build(index: int) -> CodedRun:
        naming = namings[index].rolled_up(roots) if roots else namings[index]
        brands, ranking, unknown, recommended, doubted, judged = naming
        if runs[index].unordered:
            ranking = None
        coded = CodedRun(runs[index], brands, ranking, cited[index], unknown, recommended, judged)
        if doubted:
            nearly = doubted.difference(brands or ()) or NOBODY
            return coded._replace(flagged=True, nearly=nearly)
        return coded

    if last is None:
        return list(map(build, range(len(runs))))
    stale: Iterable[int] = range(len(runs))
    if cited is last.cited and roots == last.inputs.catalogue.roots:
        before = last.namings
        stale = [i for i in stale if namings[i] is not before[i] and namings[i] != before[i]]
    coded = list(last.coding.runs)
    for index in stale:
        if (fresh := build(index)) != coded[index]:
            coded[index] = fresh
    return coded
