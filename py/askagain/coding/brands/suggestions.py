"""Hints for the brand editor. Nothing here changes a result until the user accepts it."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from askagain.coding.brands.endings import LONGEST_NAME, unadorned
from askagain.coding.brands.makers import makers_in
from askagain.coding.brands.slips import slips
from askagain.coding.matcher.folding import fold
from askagain.coding.matcher.terms import spelling
from askagain.model.run import VALID, Run
from askagain.model.study import Study

MOST_SUGGESTIONS = 50
SAMPLE_SIZE = 600_000  # characters of answer text

_Item = TypeVar("_Item")


def likely_duplicates(counts: Mapping[str, int]) -> list[tuple[str, ...]]:
    """Groups of names that may be one brand. Groups and names come commonest first."""
    names = sorted(counts, key=lambda name: (-counts[name], name))
    groups: list[list[str]] = []
    by_core: dict[str, list[str]] = {}
    by_slip: dict[str, list[str]] = {}
    for name in names:
        core = _core(name)
        group = by_core.get(core)
        if group is None:
            keys = list(slips(core))
            group = next((by_slip[slip] for slip in keys if slip in by_slip), None)
            if group is None:
                groups.append(group := [])
                by_slip.update(dict.fromkeys(keys, group))
            by_core[core] = group
        group.append(name)
    alike = [tuple(group) for group in groups if len(group) > 1]
    return sorted(alike, key=lambda group: -sum(counts[name] for name in group))


def _core(name: str) -> str:
    if len(name) > LONGEST_NAME:
        return name
    text = unadorned(fold(name)).removeprefix("the ").replace("&", "and")
    return re.sub(r"[\s.,'!_/-]+", "", text) or name


def untracked_brands(runs: Sequence[Run], study: Study) -> list[tuple[str, int]]:
    """Makers that answers offer and the study lacks, with the runs that do, commonest first.

    A large study is sampled, and its counts are scaled up to all answers.
    """
    answers = [run.answer for run in runs if run.answer and run.status == VALID]
    sample = sample_of(answers, str)
    known = KnownNames(study)
    makers = [maker for maker in makers_in(sample) if known.brand_of(maker.name) is None]
    scale = len(answers) / max(len(sample), 1)
    return [(one.name, round(one.answers * scale)) for one in makers[:MOST_SUGGESTIONS]]


class KnownNames:
    """The names, aliases and excluded phrases that a study already declares."""

    def __init__(self, study: Study) -> None:
        self._brands = {spelling(study.target): study.target} if study.target else {}
        for brand in study.brands:
            texts = (brand.name, *brand.aliases, *brand.exclusions)
            self._brands |= dict.fromkeys(map(spelling, texts), brand.name)
        self._first_words = {
            spelling(name.split()[0]): name for name in self._brands.values() if name.strip()
        }

    def __contains__(self, name: str) -> bool:
        return spelling(name) in self._brands

    def brand_of(self, name: str) -> str | None:
        """The declared brand that the name starts with, or whose first word it is."""
        words = re.split(r"[\s-]+", name)
        starts = (spelling(" ".join(words[:end])) for end in range(len(words), 0, -1))
        found = next(filter(None, map(self._brands.get, starts)), None)
        return found or self._first_words.get(spelling(name))


def sample_of(items: Sequence[_Item], text_of: Callable[[_Item], str]) -> list[_Item]:
    """Chosen and ordered by content, so that the order of rows changes nothing."""
    from zlib import crc32

    def draw(item: _Item) -> tuple[int, str]:
        answer = text_of(item)
        middle = answer[len(answer) // 2 :][:40] if len(answer) < 80 else answer[-80:-40]
        return crc32(middle.encode(errors="replace"), len(answer)), answer

    size = sum(map(len, map(text_of, items)))
    wanted = len(items) if size <= SAMPLE_SIZE else len(items) * SAMPLE_SIZE // size + 1
    return sorted(items, key=draw)[:wanted]
