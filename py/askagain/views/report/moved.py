"""What moved: prompts, topics, rivals, sources and untracked brands, before and after."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from askagain.analysis.moves import BeforeAndAfter, Move, before_and_after, moved_with
from askagain.analysis.shift_findings import shift_label
from askagain.analysis.shifts import lasting_shifts
from askagain.analysis.sources import LEAST_FOR_A_CHANGE
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.rates import comparable
from askagain.model.chart import Chart, Point
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Finding, Focus, Result
from askagain.model.selection import Basis, Window
from askagain.model.table import Column, Table
from askagain.model.wording import signed
from askagain.views.common import needs
from askagain.views.common.columns import (
    BRAND,
    ENGINE,
    PROMPT_TEXT,
    PROMPT_WITH_TEXT,
    count,
    figure_columns,
    valued,
)
from askagain.views.registry import MOVED
from askagain.views.report.untracked import newcomers
from askagain.views.report.view import lacks

_MOST_DRAWN = 8
_HOW = (
    "An engine with a lasting or possible shift is compared on either side of it. Any other is "
    "compared over up to four of its latest weeks and as many before. Both sides are in one "
    "version, on the unbranded prompts that both asked.",
    f"A source is gained or lost if one side cites it at least {LEAST_FOR_A_CHANGE} times and the "
    "other never does. An untracked brand is listed if its rise is beyond its 95% interval; in "
    "answers' text it is counted by its exact spelling.",
)
_LIMITS = (
    "These are descriptions. Among many prompts, rivals and sources, some move by chance alone, "
    "and the largest moves overstate. Moving together shows no cause.",
)
_TWO_WEEKS = needs.lacking(
    "There is no earlier week to compare with.",
    "Ask the same prompts again in another week, of the same model.",
)
_TABS = {
    "Prompts": ("prompts",),
    "Topics": ("topic_changes", "topics"),
    "Rivals": ("rival_changes", "rivals"),
    "Sources": ("no_sources", "sources"),
    "Untracked brands": ("no_untracked", "untracked"),
}
_MovesOf = Callable[[BeforeAndAfter], Sequence[Move]]


def moved(data: Dataset, _focus: Focus, progress: Progress = silent) -> Result:
    facts, settings, shifts = data.facts, data.study.settings, lasting_shifts(data, "mention")
    found = [one for shift in shifts if (one := before_and_after(data, shift))]
    rising = [
        (one, move)
        for one in reported(found, len(found), "Comparing before and after", progress)
        for move in newcomers(one)
    ]
    text = valued(PROMPT_TEXT, lambda row: row[0].texts[row[1].name])

    def table(name: str, title: str, *names: Column) -> Table:
        rows = [(one, move) for one in found for move in getattr(one, name)]
        rows.sort(key=lambda row: -comparable(abs(row[1].change)))
        return _moves_table(name, f"{title}, largest move first", rows, *names)

    pages = _pages_table(found)
    # Report “none moved” only where the data could have shown a move.
    runs = [run for one in found for run in facts.coded(select(facts, one.sides[1]))]
    compared = [
        one.shift.engine
        for one in found
        if all(facts.citations.pages.sizes[select(facts, side)].any() for side in one.sides)
    ]
    none_moved = {"engines": compared if len(compared) < len(found) else None}
    names = any(one.run.answer or one.run.listed for one in runs)
    blocks: tuple[Finding | Chart | Table, ...] = (
        table("prompts", "Each prompt", PROMPT_WITH_TEXT, text),
        *_chart("topic_changes", "Topic", found, attrgetter("topics")),
        table("topics", "Each topic", Column("topic", "Topic")),
        *_chart("rival_changes", "Rival", found, attrgetter("rivals")),
        table("rivals", "Each rival", BRAND),
        *[Finding("moved.no_sources", none_moved, name="no_sources")]
        * bool(compared and not pages),
        pages,
        *[Finding("moved.no_untracked", name="no_untracked")] * (names and not rising),
        _moves_table("untracked", "Untracked brands on the rise", rising, BRAND),
    )
    return Result(
        MOVED.name,
        MOVED.title(data.study),
        (_summary(data, found), *map(_compared, found)),
        blocks=blocks,
        method={"window": settings.window, "week_start": settings.week_start},
        how=_HOW,
        limits=_LIMITS,
        needs=lacks(data) or (None if found else _TWO_WEEKS),
        tabs=_TABS,
    )


def _summary(data: Dataset, found: Sequence[BeforeAndAfter]) -> Finding:
    """Without a shift no move is singled out, since the largest would most likely be chance."""
    along = [told for one in found if (told := moved_with(data, one.shift))]
    if not along:
        return Finding("moved.unproven", {"target": data.target})
    return replace(max(along, key=lambda one: comparable(abs(one.values["move"].change))), more=())


def _compared(one: BeforeAndAfter) -> Finding:
    shift, along = one.shift, moved_with(one.data, one.shift)
    values = {"engine": shift.engine, "later": one.later, "earlier": one.earlier}
    both = one.sides[0].during(Window(one.earlier.start, one.later.end))
    return Finding(
        "moved.compared",
        values | {"label": shift_label(shift)},
        Basis(both, shift.event),
        more=along.more if along else (),
        restates=True,
    )


def _moves_table(
    name: str, title: str, rows: Sequence[tuple[BeforeAndAfter, Move]], first: Column, *more: Column
) -> Table:
    def side(key: str) -> list[Column]:
        keys, of = (key, f"hits_{key}", f"runs_{key}"), attrgetter(key)
        share, *counts = figure_columns(keys, key.capitalize(), "", lambda row: of(row[1]))
        return [replace(share, averaged=True), *counts]

    columns = [
        valued(first, lambda row: row[1].name),
        *more,
        valued(ENGINE, lambda row: row[0].shift.engine),
        *side("before"),
        *side("after"),
        Column("change", "Difference", "change", value=lambda row: row[1].change),
    ]
    return Table.of_rows(name, title, columns, rows, folded=not rows)


def _chart(
    name: str, label: str, found: Sequence[BeforeAndAfter], moves_of: _MovesOf
) -> Iterator[Chart]:
    points = tuple(
        Point(m.name, m.change, panel=one.shift.engine, text=signed(m.change), basis=m.after.basis)
        for one in found
        for m in sorted(moves_of(one)[:_MOST_DRAWN], key=lambda move: -move.change)
    )
    if points:
        yield Chart(
            name,
            f"The {label.lower()}s that moved most",
            "bars",
            points,
            label_title=label,
            value_title="Difference in points",
            unit="change",
            domain=(-0.1, 0.1),
            panel_title="Engine",
        )


def _pages_table(found: Sequence[BeforeAndAfter]) -> Table:
    rows = [
        (movement, page)
        for one in found
        for movement, pages in zip(("gained", "lost"), one.pages, strict=True)
        for page in pages
    ]
    cited = Column("cited", "Runs citing it", "count", "On the side that cites it.")
    columns = [
        Column("page", "Page", value=lambda row: row[1].address),
        valued(ENGINE, lambda row: row[1].sample.engine),
        Column("movement", "Gained or lost", value=lambda row: row[0]),
        replace(
            valued(cited, lambda row: row[1].cited),
            of=("cited", "runs"),
            opens=lambda row: row[1].cited_runs,
        ),
        count("runs", "Runs with citations", value=lambda row: row[1].tally.total),
        Column("role", "Role", value=lambda row: row[1].role),
    ]
    return Table.of_rows("sources", "Pages gained and lost", columns, rows, folded=not rows)
