"""Coding a study's runs, and coding them again at the cost of what changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import is_

from askagain.coding import notes
from askagain.coding.brands.brand_source import NamedRuns, Sources, name_runs
from askagain.coding.brands.catalogue import Catalogue
from askagain.coding.brands.overrides import RunFinder, apply_overrides
from askagain.coding.citations.cited import Citations, Cited, CitedRuns
from askagain.coding.matcher.answers import AnswerBlock
from askagain.coding.matcher.blocks import AnswerLibrary
from askagain.coding.matcher.terms import spelling
from askagain.coding.named import Naming
from askagain.model.problem import Problem
from askagain.model.progress import Progress, silent
from askagain.model.run import Citation, CodedRun, Mention, Run
from askagain.model.study import Study


@dataclass(frozen=True, eq=False)
class Coding:
    """Coded runs in the order given. A failed run has neither brands nor citations."""

    runs: list[CodedRun] = field(repr=False)
    problems: tuple[Problem, ...]
    target: str | None
    tracked: tuple[str, ...]  # the target first
    own: frozenset[str]  # the target, its parents and its variants
    notes: tuple[str, ...]
    spellings: Mapping[str, tuple[str, ...]] = field(repr=False)  # as listed, commonest first
    _catalogue: Catalogue = field(repr=False)
    _library: AnswerLibrary = field(repr=False)
    _citations: Citations = field(repr=False)

    def mentions(self, run: Run) -> tuple[Mention, ...]:
        """Where the run's answer names declared brands, before overrides."""
        found = self._library.mentions(run, self._catalogue.vocabulary)
        return tuple(one._replace(brand=self._catalogue.shown(one.brand)) for one in found)

    def names_target(self, text: str) -> bool:
        """Whether the text names the target or one of its variants."""
        catalogue, letters = self._catalogue, spelling(text)
        if not any(key in letters for key in catalogue.target_spellings):
            return False
        found = AnswerBlock([text]).mentions(0, catalogue.vocabulary)
        return any(mention.brand in catalogue.target_names for mention in found)

    def citation(self, url: str, title: str = "") -> Citation:
        return self._citations.titled(url, title)


class _Corpus:
    """What follows from the runs alone."""

    def __init__(self, runs: tuple[Run, ...], earlier: "_Corpus | None") -> None:
        self.runs = runs
        self.library: AnswerLibrary = AnswerLibrary(runs, earlier.library if earlier else None)
        self.cited = CitedRuns(runs)
        self.finder = RunFinder(runs)
        self._sources: Sources | None = None

    def holds(self, runs: tuple[Run, ...]) -> bool:
        return runs is self.runs or (len(runs) == len(self.runs) and all(map(is_, runs, self.runs)))

    def sources(self, brand_source: str) -> Sources:
        if self._sources is None or self._sources.brand_source != brand_source:
            self._sources = Sources(self.runs, brand_source)
        return self._sources


@dataclass(frozen=True, eq=False)
class _State:
    """One finished coding with its inputs and intermediate results."""

    corpus: _Corpus
    study: Study
    catalogue: Catalogue
    named: NamedRuns
    namings: list[Naming]  # after overrides
    cited: list[Cited]
    recommends: bool
    coding: Coding


def _rules(study: Study) -> tuple[object, ...]:
    settings = study.settings
    return (
        *(study.target, study.brands, settings.names, settings.brand_source),
        *(settings.roll_up, settings.ordered, settings.first_mention_order),
    )


class Coder:
    def __init__(self) -> None:
        self._state: _State | None = None
        self._citations = Citations({})

    def code(self, runs: Sequence[Run], study: Study, progress: Progress = silent) -> Coding:
        """Raises InputError for an invalid brand list, and stays usable."""
        given, last = tuple(runs), self._state
        same_rules = last is not None and _rules(last.study) == _rules(study)
        catalogue = last.catalogue if last and same_rules else Catalogue(study)
        if last and last.corpus.holds(given):
            corpus = last.corpus
        else:
            corpus, last = _Corpus(given, last.corpus if last else None), None
        if last and same_rules and last.study.overrides == study.overrides:
            return last.coding

        sources = corpus.sources(study.settings.brand_source)
        if last and same_rules:
            named = last.named
        else:
            named = name_runs(sources, corpus.library, catalogue, study.settings, progress)
        if catalogue.sites != self._citations.sites:
            self._citations = Citations(catalogue.sites)
        cited = corpus.cited.under(self._citations, progress)

        decided, problems = apply_overrides(study.overrides, named, corpus.finder, catalogue)
        namings = list(named.namings)
        for index, naming in decided.items():
            namings[index] = naming
        recommends = sources.marks_recommendations or any(
            override.decision.endswith("recommended") for override in study.overrides
        )
        coded = _assemble(corpus.runs, namings, cited, catalogue.roots, recommends, last)
        coding = Coding(
            coded,
            (*problems, *notes.warnings(coded, sources, corpus.cited, catalogue)),
            catalogue.target and catalogue.shown(catalogue.target),
            tuple(dict.fromkeys(map(catalogue.shown, catalogue.names))),
            catalogue.own,
            tuple(notes.notes(sources, named, corpus.cited, catalogue, study.settings)),
            {brand: tuple(texts) for brand, texts in named.listed.spellings.items()},
            catalogue,
            corpus.library,
            self._citations,
        )
        self._state = _State(corpus, study, catalogue, named, namings, cited, recommends, coding)
        return coding


def _assemble(
    runs: Sequence[Run],
    namings: list[Naming],
    cited: list[Cited],
    roots: Mapping[str, str],
    recommends: bool,
    last: _State | None,
) -> list[CodedRun]:
    """A run that comes out as it did last time keeps its object."""

    def build(index: int) -> CodedRun:
        naming = namings[index].rolled_up(roots) if roots else namings[index]
        brands, ranking, unknown, recommended, doubted = naming
        marked = recommended if recommends and brands is not None else None
        if runs[index].unordered:
            ranking = None
        return CodedRun(runs[index], brands, ranking, cited[index], unknown, marked, bool(doubted))

    if last is None:
        return list(map(build, range(len(runs))))
    stale: Iterable[int] = range(len(runs))
    if (cited is last.cited, roots, recommends) == (True, last.catalogue.roots, last.recommends):
        before = last.namings
        stale = [i for i in stale if namings[i] is not before[i] and namings[i] != before[i]]
    coded = list(last.coding.runs)
    for index in stale:
        if (fresh := build(index)) != coded[index]:
            coded[index] = fresh
    return coded
