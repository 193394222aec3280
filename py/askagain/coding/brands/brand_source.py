"""Which source gives each run its brands: its own list, its answer, or a tracker's yes or no."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from askagain.coding.brands.catalogue import Catalogue
from askagain.coding.brands.clients import brands_of_clients
from askagain.coding.brands.listed import ListedNames, count_entries
from askagain.coding.matcher.answers import AnswerBlock
from askagain.coding.matcher.blocks import AnswerBlocks
from askagain.coding.named import NOT_CAPTURED, Naming
from askagain.model.grouping import grouped_by
from askagain.model.progress import Progress
from askagain.model.run import VALID, Listed, Run

_RUNS_PER_STEP = 20_000
_CHECKED_TEXT = 4_000_000  # characters


class BrandSources:
    """Indices of the valid runs with a list, an answer or a verdict, whatever the brand list."""

    def __init__(self, runs: Sequence[Run], brand_source: str) -> None:
        self.runs, self.brand_source = runs, brand_source
        self.valid = [index for index, run in enumerate(runs) if run.status == VALID]
        self.lists = {
            index: listed
            for index in (self.valid if brand_source != "answer" else ())
            if (listed := runs[index].listed) is not None
        }
        self.answers = [
            index
            for index in (self.valid if brand_source != "listed" else ())
            if runs[index].answer is not None
            if index not in self.lists or runs[index].covers != "all"
        ]
        self.verdicts = [index for index in self.valid if runs[index].target_named is not None]
        self.partial = [index for index in self.lists if runs[index].covers != "all"]

    @cached_property
    def clients(self) -> list[str]:
        details = {id(run.details): run.details for run in self.runs}.values()
        return sorted({own["client"] for own in details if "client" in own})

    @cached_property
    def entries(self) -> Counter[Listed]:
        return count_entries(self.lists.values())

    @cached_property
    def with_both(self) -> list[int]:
        runs = self.runs
        return [at for at in self.lists if runs[at].answer and runs[at].covers == "all"]

    @cached_property
    def cross_check(self) -> tuple[list[int], AnswerBlock]:
        """Runs with both a list and an answer, thinned so that reading their text costs little."""
        size = sum(len(self.runs[index].answer or "") for index in self.with_both)
        indices = self.with_both
        if size > _CHECKED_TEXT:
            # A golden-ratio step cannot align with a repeating order of engines or prompts.
            share = _CHECKED_TEXT / size
            indices = [index for n, index in enumerate(indices) if n * 0.618034 % 1 < share]
        return indices, AnswerBlock([self.runs[index].answer or "" for index in indices])

    @cached_property
    def same_day_files(self) -> list[Run]:
        """A run from each file that names no engine and shares a prompt and day with another."""
        seen: dict[tuple[str, str], Run] = {}
        firsts: dict[str, Run] = {}
        for run in self.runs:
            if not run.engine and run.prompt:
                other = seen.setdefault((run.prompt, str(run.time)[:10]), run)
                if other.file != run.file:
                    firsts.setdefault(other.file, other)
                    firsts.setdefault(run.file, run)
        return list(firsts.values())

    @cached_property
    def positioned_files(self) -> set[str]:
        placed = {entry for entry in self.entries if entry.position is not None}
        if not placed:
            return set()
        return {
            self.runs[i].file for i, listed in self.lists.items() if not placed.isdisjoint(listed)
        }


@dataclass(frozen=True, kw_only=True)
class OrderRules:
    """Which orders count as ranks, besides positions and numbered lists."""

    as_listed: bool
    first_mention: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class NamedRuns:
    """Every run's brands before overrides and roll-up."""

    namings: list[Naming]
    listed: ListedNames
    numbered: int  # answers ranked by a numbered list
    by_first_mention: int
    verdict_only: int
    disputed: list[int]  # runs whose yes or no for the target their text does not bear out
    clients: Mapping[str, str | None]  # each label's brand


def name_runs(
    sources: BrandSources,
    blocks: AnswerBlocks,
    catalogue: Catalogue,
    order: OrderRules,
    progress: Progress,
) -> NamedRuns:
    namings = [NOT_CAPTURED] * len(sources.runs)
    listed = ListedNames(sources.entries, catalogue, ordered=order.as_listed)
    for done, (index, entries) in enumerate(sources.lists.items()):
        if not done % _RUNS_PER_STEP:
            progress("Comparing brand names", done / len(sources.lists))
        namings[index] = listed.naming(entries)
    _rank_empty_lists(namings, sources)

    from_lists = {index: namings[index] for index in sources.partial}
    numbered = by_first_mention = 0
    if catalogue.names:
        found = blocks.namings(sources.answers, catalogue.vocabulary, progress)
        for index, naming in zip(sources.answers, found, strict=True):
            namings[index] = naming
            if naming.ranking is not None:
                numbered += 1
            elif order.first_mention:
                by_first_mention += 1
                namings[index] = naming._replace(ranking=tuple(zip(naming.brands or ())))
    searched = set(sources.answers if catalogue.names and from_lists else ())
    for index, own in from_lists.items():
        written = namings[index] if index in searched else None
        namings[index] = _widened(own, written, sources.runs[index], listed, catalogue)
    clients = brands_of_clients(sources.clients, catalogue)
    disputed = [
        index
        for index in (sources.verdicts if catalogue.target else ())
        if (run := sources.runs[index]).answer
        if clients.get(run.details.get("client", ""), catalogue.target) == catalogue.target
        if catalogue.target_names.isdisjoint(namings[index].brands or ()) == run.target_named
    ]
    verdict_only = _add_verdicts(namings, sources, catalogue, clients)
    return NamedRuns(
        namings=namings,
        listed=listed,
        numbered=numbered,
        by_first_mention=by_first_mention,
        verdict_only=verdict_only,
        disputed=disputed,
        clients=clients,
    )


def _rank_empty_lists(namings: list[Naming], sources: BrandSources) -> None:
    """Among lists that are mostly ranked, one that names nobody is the empty ranking."""
    runs, files = sources.runs, sources.positioned_files
    lists = [at for at in sources.lists if runs[at].file in files] if files else []
    for own in grouped_by(lists, lambda at: (runs[at].file, runs[at].engine)).values():
        ranked = [namings[at].ranking is not None for at in own if namings[at].brands]
        if 2 * sum(ranked) >= len(ranked):
            for at in (at for at in own if not namings[at].brands):
                namings[at] = namings[at]._replace(ranking=())


def _widened(
    own: Naming, written: Naming | None, run: Run, listed: ListedNames, catalogue: Catalogue
) -> Naming:
    """Completes a partial list from the text. Without text, the other brands are unknown."""
    entries = {listed.brand(entry.name) for entry in run.listed or ()}
    left = set(catalogue.names if run.covers == "listed" else catalogue.target_names) - entries
    if run.covers == "rivals":  # their places say nothing without the target's
        own = own._replace(ranking=written and written.ranking)
    if written is None:
        return own._replace(unknown=own.unknown | left)
    found = [
        name for name in written.brands or () if name not in entries or name in (own.brands or ())
    ]
    return own._replace(
        brands=tuple(dict.fromkeys([*found, *(own.brands or ())])), doubted=written.doubted
    )


def _add_verdicts(
    namings: list[Naming],
    sources: BrandSources,
    catalogue: Catalogue,
    clients: Mapping[str, str | None],
) -> int:
    """Applies trackers' yes and no, each to its own brand. Counts the runs with nothing else."""
    runs, target = sources.runs, catalogue.target
    if not sources.verdicts:
        return 0
    # A tracker that gives verdicts and never lists the target is listing competitors only.
    competitors_only = {runs[index].file for index in sources.verdicts}.difference(
        runs[index].file for index in sources.lists if target in (namings[index].brands or ())
    )
    for index in sources.lists if target else ():
        if runs[index].file in competitors_only and not runs[index].answer:
            namings[index] = namings[index]._replace(
                unknown=namings[index].unknown | {target or ""}
            )

    @cache
    def alone(brand: str, is_named: bool) -> Naming:
        others = (
            name for name in catalogue.names if catalogue.shown(name) != catalogue.shown(brand)
        )
        return Naming((brand,) * is_named, unknown=frozenset(others))

    count = 0
    for index in sources.verdicts:
        run, naming = runs[index], namings[index]
        if not (brand := clients[run.details["client"]] if "client" in run.details else target):
            continue
        if naming.brands is None:
            namings[index] = alone(brand, bool(run.target_named))
            count += 1
        else:
            naming = naming._replace(unknown=naming.unknown - catalogue.family(brand) - {brand})
            namings[index] = naming.with_brand(brand) if run.target_named else naming
    return count
