"""Coded runs put in order, dated, versioned and filtered: what every analysis starts from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from askagain.dataset.versions import Boundary, Version
from askagain.model.ordering import natural
from askagain.model.reading import FileReport
from askagain.model.result import Focus
from askagain.model.run import VALID, CodedRun, Mention, Run
from askagain.model.study import Filters, Items, Prompt, Study

PROMPT_TRAITS = ("topic", "intent", "stage", "locale", "origin")


class Entry(NamedTuple):
    """A coded run and its place in the study."""

    coded: CodedRun
    day: date | None  # in the study's zone
    version: Version


@dataclass(frozen=True, eq=False)
class Cell:
    """One exact prompt on one engine in one measurement version. Runs are in time order."""

    prompt: str
    engine: str
    version: Version
    entries: Sequence[Entry] = field(repr=False)

    @cached_property
    def valid(self) -> list[CodedRun]:
        return [entry.coded for entry in self.entries if entry.coded.run.status == VALID]

    def matches(self, focus: Focus) -> bool:
        own = {"prompt": self.prompt, "engine": self.engine, "version": str(self.version)}
        return all(focus.get(key, value) == value for key, value in own.items())

    @cached_property
    def typical_run(self) -> Run:
        """The valid run that says most about how this cell was measured."""
        runs = [coded.run for coded in self.valid] or [self.entries[0].coded.run]
        return max(runs, key=lambda run: (bool(run.model), bool(run.prompt_text), len(run.details)))

    @cached_property
    def prompt_text(self) -> str:
        return next(filter(None, (entry.coded.run.prompt_text for entry in self.entries)), "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """`study` already holds what side tables declared, and its target is a display name."""

    study: Study
    entries: Sequence[Entry] = field(repr=False)
    boundaries: tuple[Boundary, ...]
    prompts: Mapping[str, Prompt] = field(repr=False)  # every prompt that has a run
    branded: frozenset[str]  # prompts that themselves name the target
    branded_wordings: frozenset[str]
    tracked: tuple[str, ...]  # declared brands as they are counted, the target first
    own: frozenset[str]  # the target with its parent and variants
    reports: tuple[FileReport, ...] = field(repr=False)
    notes: tuple[str, ...]  # on where brands, ranks and citations came from
    matches: Callable[[Run], Sequence[Mention]] = field(repr=False)  # where its answer names brands
    filtered_from: "tuple[Dataset, Filters] | None" = field(default=None, repr=False)

    @cached_property
    def cells(self) -> list[Cell]:
        """Sorted by prompt, engine and version."""
        groups: dict[tuple[str, str, Version], list[Entry]] = {}
        for entry in self.entries:
            run = entry.coded.run
            groups.setdefault((run.prompt, run.engine, entry.version), []).append(entry)
        keys = sorted(groups, key=lambda key: (natural(key[0]), natural(key[1]), key[2]))
        return [Cell(*key, groups[key]) for key in keys]

    @cached_property
    def engines(self) -> list[str]:
        return sorted({cell.engine for cell in self.cells}, key=natural)

    @cached_property
    def days(self) -> list[date]:
        return sorted({entry.day for entry in self.entries if entry.day})

    def where(self, keep: Callable[[Entry], bool]) -> "Dataset":
        return replace(
            self, entries=[entry for entry in self.entries if keep(entry)], filtered_from=None
        )

    def is_branded(self, asked: Cell | Run) -> bool:
        """By its own wording, since a prompt may name the target in one version only."""
        if asked.prompt_text:
            return asked.prompt_text in self.branded_wordings
        return asked.prompt in self.branded

    def text_of(self, cell: Cell) -> str:
        """The prompt as its runs word it, or else as the roster does."""
        return cell.prompt_text or self.prompts[cell.prompt].text

    def has_domains(self, brand: str) -> bool:
        """Whether a citation could ever count as this brand's own."""
        rolled_up = self.study.settings.roll_up
        return any(
            one.domains and (one.name == brand or (rolled_up and one.parent == brand))
            for one in self.study.brands
        )

    def trait(self, run: Run, name: str) -> str:
        """The run's intent, stage, locale, origin or topic: its own, or else its prompt's."""
        return run.details.get(name) or str(getattr(self.prompts[run.prompt], name))

    def filtered(self, filters: Filters) -> "Dataset":
        if filters == Filters():
            return self
        prompts, repeats = filters.wanted("prompt"), filters.wanted("run")
        traits = {
            name: {value.casefold() for value in filters.wanted(name)}
            for name in PROMPT_TRAITS
            if getattr(filters, name)
        }

        def keep(entry: Entry) -> bool:
            run, day = entry.coded.run, entry.day
            return (
                (not filters.engines or run.engine in filters.engines)
                and (not filters.start or (day is not None and day >= filters.start))
                and (not filters.end or (day is not None and day <= filters.end))
                and (not prompts or run.prompt in prompts)
                and (not repeats or run.run in repeats)
                and (filters.branded is None or self.is_branded(run) == filters.branded)
                and all(self.trait(run, name).casefold() in own for name, own in traits.items())
            )

        kept = self.where(keep)
        asked = {entry.coded.run.prompt for entry in kept.entries}
        engines = {None, *(entry.coded.run.engine for entry in kept.entries)}
        boundaries = [
            one
            for one in self.boundaries
            if one.engine in engines and (one.prompt is None or one.prompt in asked)
        ]
        return replace(kept, boundaries=tuple(boundaries), filtered_from=(self, filters))

    @cached_property
    def on_all_days(self) -> "Dataset":
        """Under the same filters but for their dates, so that earlier days can be compared."""
        if self.filtered_from is None:
            return self
        whole, filters = self.filtered_from
        undated = replace(filters, start=None, end=None)
        return self if undated == filters else whole.filtered(undated)


def recency(entries: Sequence[Entry]) -> tuple[bool, date, Version]:
    """Sorts parts of cells so that the one in use comes last."""
    last = next((e for e in reversed(entries) if e.coded.run.status == VALID), None)
    entry = last or entries[-1]
    return last is not None, entry.day or date.min, entry.version


def items_of(coded: CodedRun, items: Items) -> tuple[str, ...] | None:
    """A run's distinct brands, domains or pages in the order met; None where not captured."""
    if items == "brands":
        return coded.brands
    if coded.citations is None:
        return None
    if items == "domains":
        return tuple(dict.fromkeys([c.domain for c in coded.citations if c.domain]))
    return tuple(dict.fromkeys([c.page for c in coded.citations if c.page]))
