"""Columns that label a table's runs, or that tell apart runs which look like one."""

from collections import Counter
from collections.abc import Hashable, Sequence

from askagain.ingest.columns.plan import Plan
from askagain.ingest.files.grid import Cell, text_of
from askagain.ingest.roles import (
    CITED,
    COMMENT,
    KEYS,
    MEASURE,
    NAMED,
    RIVAL,
    RUN_ROLES,
    SEEN,
    says,
    words_of,
)
from askagain.model.run import CONDITIONS, Run

_MOST_VALUES = 300
_LONGEST_VALUE = 80
_LEAST_ALIKE = 0.7  # share of the groups that must be split identically, to rule out chance
_KINDS = ("label", "phrase", "engine", "truth", "number", "site")
_OUTCOME = (
    rf"{MEASURE}|{NAMED}|{SEEN}|{CITED}|{RIVAL}|{COMMENT.replace('persona|', '')}|rank|posi|tone"
    r"|winner|finish|stop|status|accura|correct"
)
_BOOKKEEPING = (
    r"(run|job|scan|batch|request|session)\b|uuid|hash|file|path|schema|polic|version|in file"
)


def find_splitter(plan: Plan, item: Sequence[str]) -> str:
    """The column without which rows of different runs would be taken for one.

    `item` holds the columns in which the rows of one run differ, if a run has several.
    """
    profiles = plan.profiles
    keys = [*plan.headings(*KEYS, "prompt_text", "response_id", *CONDITIONS), *plan.segments]
    if not item and "run" not in plan.roles:
        return ""
    repeats = profiles.size - profiles.distinct(*keys, *item)
    for heading in plan.free(*_KINDS, "stamp") if repeats * 10 > profiles.size else ():
        is_each_row = bool(item) and profiles.distinct(heading) == profiles.size
        is_unfit = is_each_row or says(heading, _OUTCOME)
        left = 0 if is_unfit else profiles.size - profiles.distinct(*keys, *item, heading)
        if not is_unfit and left * 10 <= repeats:
            return heading
    return ""


def is_segment_like(plan: Plan, heading: str) -> bool:
    profile = plan.profiles[heading]
    is_short = all(len(text) <= _LONGEST_VALUE and "@" not in text for text in profile.sample)
    is_few = is_short and len(profile.values) <= _MOST_VALUES
    return is_few and not says(heading, f"{_OUTCOME}|{_BOOKKEEPING}")


def find_segments(plan: Plan, runs: Sequence[Run], places: Sequence[int]) -> list[str]:
    """Columns that the analyst laid out, as opposed to those that describe an outcome.

    `places` holds each run's first row. Such a column has one value for each prompt, engine or
    day, or else divides the runs of every prompt, engine and day in the same way.
    """
    headings = [h for h in plan.free(*_KINDS) if is_segment_like(plan, h)]
    if len(runs) < len(plan.grid.rows):  # what differs within a run describes a brand or a source
        keys, distinct = plan.headings(*KEYS, "response_id", "answer"), plan.profiles.distinct
        headings = [h for h in headings if distinct(*keys, h) == distinct(*keys)]
    if not headings or len(runs) < 2:
        return [h for h in headings if plan.profiles[h].kind in ("label", "phrase")]
    groups = [(run.prompt, run.engine, str(run.time)[:10]) for run in runs]
    numbers = {group: number for number, group in enumerate(set(groups))}
    codes, found = list(map(numbers.__getitem__, groups)), []
    for heading in headings:
        profile = plan.profiles[heading]
        cells = list(map(profile.cells.__getitem__, places))
        counts = Counter(zip(codes, cells, strict=True))
        is_worded = profile.kind not in ("number", "truth", "site")
        if len(counts) > len(numbers):
            # A number that counts each group's runs is a run's number.
            is_count = profile.kind == "number" and "run" not in plan.roles
            is_count &= set(counts.values()) == {1} and all(map(str.isdecimal, profile.sample))
            is_laid_out = not is_count and _is_designed(counts)
        else:
            is_laid_out = is_worded and _labels_a_key(groups, cells)
        found += [heading] * is_laid_out
    return found


def _labels_a_key(groups: Sequence[Sequence[Hashable]], cells: Sequence[Cell]) -> bool:
    pairs = set(zip(groups, cells, strict=True))
    values = len(set(cells))
    return (values == 1 or values < len(pairs)) and any(
        len({(group[at], cell) for group, cell in pairs}) == len({group[at] for group, _ in pairs})
        for at in range(3)
    )


def _is_designed(counts: Counter[tuple[int, Cell]]) -> bool:
    """Whether the column splits most groups identically, as a condition does, not an outcome."""
    layouts: dict[int, set[tuple[Cell, int]]] = {}
    for (group, cell), count in counts.items():
        layouts.setdefault(group, set()).add((cell, count))
    crossed = Counter(frozenset(layout) for layout in layouts.values() if len(layout) > 1)
    [(usual, alike)] = crossed.most_common(1)
    size = sum(count for _, count in usual)
    undivided = sum(len(own) == 1 and next(iter(own))[1] >= size for own in layouts.values())
    is_filled = all(text_of(cell) for cell, _ in usual)
    least = min(crossed.total(), _LEAST_ALIKE * crossed.total() + 1) + 2 * undivided
    return is_filled and alike >= max(2, least)


def segment_name(heading: str) -> str:
    """Its key among a run's details, which must not be a role's."""
    name = words_of(heading).replace(" ", "_")
    return f"{name}_segment" if name in RUN_ROLES or not name else name
