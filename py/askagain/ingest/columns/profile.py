"""The profile of a column: what kind of thing its cells hold, whatever its heading."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from askagain.ingest import contents
from askagain.ingest.cell_words import VERDICTS, is_nothing, is_number, is_unsure, truth
from askagain.ingest.contents import mostly
from askagain.ingest.files.grid import Cell, Grid, text_of
from askagain.ingest.roles import squeezed
from askagain.ingest.tables import dates
from askagain.ingest.tables.list_cells import BadList, guess_separator, names_in

_SAMPLE = 40
_LOOKED_AT = 5000  # rows, for how columns go together
# Day numbers of a spreadsheet, 20260302, and seconds or milliseconds since 1970.
_STAMP = r"(4[5-7]\d{3}|20[23]\d[01]\d[0-3]\d|1[6-9]\d{8}(\d{3})?)([.,]\d+)?"
_BULLET = r"\n[^\S\n]*+(?:\d++[.)]|[-*•]) "


class Profile:
    def __init__(self, cells: Sequence[Cell]) -> None:
        self.cells = cells

    @cached_property
    def sample(self) -> list[str]:
        """Some of the cells that say something, from all along the column."""

        def filled(cells: Sequence[Cell]) -> list[str]:
            texts = map(text_of, filter(None, cells))
            return list(islice((t for t in texts if not is_nothing(t) and t != "[]"), _SAMPLE))

        spaced = filled(self.cells[:: len(self.cells) // _SAMPLE + 1])
        return spaced if len(spaced) * 4 > min(_SAMPLE, len(self.cells)) else filled(self.cells)

    @cached_property
    def values(self) -> set[Cell]:
        return set(self.cells)

    @property
    def is_constant(self) -> bool:
        return len(self.cells) > 3 and len(set(self.sample)) == 1 and len(self.values) == 1

    @cached_property
    def is_listed(self) -> bool:
        return isinstance(next(filter(None, self.cells), None), tuple)

    @cached_property
    def names(self) -> list[list[str]]:
        """Each sampled cell as a list."""
        separator = guess_separator(self.sample)
        try:
            return [names_in(text[:5000], separator) for text in self.sample]
        except BadList:
            return []

    @cached_property
    def kind(self) -> str:
        """One of the words that the table of roles uses."""
        sample = self.sample
        if not sample:
            return "empty"
        if not self.is_listed and (kind := self._plain_kind()):
            return kind
        if contents.are_addresses(sample):
            hosts = {host for text in sample for host in contents.hosts_in(text)}
            # One site throughout is the analyst's own, or the engine's.
            is_one = len(hosts) == 1 < len(sample) or mostly(contents.engine_in, list(hosts), 1)
            return "site" if is_one and not self.is_listed else "address"
        return "list" if self.is_listed else self._worded_kind()

    def _plain_kind(self) -> str:
        sample = self.sample
        if mostly(is_number, sample, 1):
            if mostly(re.compile(_STAMP).fullmatch, sample, 1):
                return "stamp"
            numbers = filter(is_number, map(text_of, self.values))
            if not all(truth(text) is not None for text in numbers):
                return "date" if len(sample[0]) == 14 and dates.is_date(sample[0]) else "number"
        if mostly(lambda text: truth(text) is not None or is_unsure(text), sample, 0.7):
            return "verdict" if mostly(lambda t: squeezed(t) in VERDICTS, sample, 0.5) else "truth"
        if mostly(lambda text: not is_number(text) and dates.is_date(text), sample[:5], 0.8):
            return "date"
        return "clock" if mostly(dates.is_clock, sample[:5], 1) else ""

    def _worded_kind(self) -> str:
        sample = self.sample
        if mostly(lambda text: text.startswith("{") and '":' in text[:200], sample):
            return "json"
        if contents.are_prose(sample):
            return "prose"
        if mostly(contents.is_question, sample, 0.5):
            return "question"
        if mostly(contents.is_statement, sample, 0.5):
            return "statement"
        names = [name for own in self.names for name in own]
        several = sum(len(own) > 1 for own in self.names) * 10 > len(sample)
        if (several or sample[0].startswith("[")) and mostly(contents.is_label, names, 0.7):
            return "list"
        if mostly(re.compile(_BULLET).search, sample, 0.5):
            return "statement"
        if contents.are_engines(sample):
            return "engine"
        if mostly(lambda text: squeezed(text) in contents.VALID_WORDS, sample, 0.3):
            return "status"
        return "phrase" if mostly(contents.is_sentence, sample, 0.5) else "label"


class Profiles(dict[str, Profile]):
    """A table's columns by heading, each profiled once, when first asked for."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.size = grid, min(len(grid.rows), _LOOKED_AT)

    def __missing__(self, heading: str) -> Profile:
        found = self[heading] = Profile(self.grid.columns[heading])
        return found

    def distinct(self, *headings: str) -> int:
        """How many different rows these columns make, of the first `size`."""
        columns = (self.grid.columns[heading][: self.size] for heading in headings)
        return len(set(zip(*columns, strict=True))) or 1
