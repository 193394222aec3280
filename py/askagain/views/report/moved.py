"""What moved: prompts, topics, rivals, sources and untracked brands, before and after."""

from collections.abc import Callable, Sequence

from askagain.dataset.cells import Dataset
from askagain.model.chart import Chart, Point
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Focus, Notice, Result
from askagain.model.table import Column, Link, Row, Table
from askagain.model.wording import day_span, signed
from askagain.views.common import needs
from askagain.views.common.columns import (
    BRAND,
    ENGINE,
    PROMPT_TEXT,
    PROMPT_WITH_TEXT,
    count,
)
from askagain.views.registry import MOVED
from askagain.views.report.comparison import Comparison, Move, comparison_of
from askagain.views.report.moved_words import moved_with
from askagain.views.report.shifts import ALL_DAYS, lasting_shifts
from askagain.views.report.untracked import newcomers
from askagain.views.report.weekly import chosen_window
from askagain.views.sources.pages import LEAST_FOR_A_CHANGE, gained_and_lost

_MOST_DRAWN = 8
_HOW = (
    "An engine with a shift in the weekly report is compared on either side of it. Any other is "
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
_RATES = (
    Column("before", "Before", "share", of=("hits_before", "runs_before"), averaged=True),
    Column("after", "After", "share", of=("hits_after", "runs_after"), averaged=True),
    Column("change", "Difference", "change"),
    *(
        count(f"{what}_{side}", f"{words} {side}", shown=False)
        for side in ("before", "after")
        for what, words in (("hits", "Named"), ("runs", "Runs"))
    ),
)
_Linked = list[tuple[Row, Focus]]


def moved(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    window = chosen_window(data, focus)
    shifts = lasting_shifts(data, window) if window else []
    found = [one for shift in shifts if (one := comparison_of(data, shift))]
    sources: _Linked = []
    untracked: _Linked = []
    for one in reported(found, len(found), "Comparing before and after", progress):
        sources += _source_rows(one)
        untracked += _untracked_rows(one)
    blocks: tuple[Notice | Chart | Table, ...] = (
        _moves(
            "prompts", "Each prompt", [PROMPT_WITH_TEXT, PROMPT_TEXT], found, lambda c: c.prompts
        ),
        *_chart("topic_changes", "Topic", found, lambda one: one.topics),
        _moves("topics", "Each topic", [Column("topic", "Topic")], found, lambda c: c.topics),
        *_chart("rival_changes", "Rival", found, lambda one: one.rivals),
        _moves("rivals", "Each rival", [BRAND], found, lambda one: one.rivals),
        *(
            []
            if sources or not _cites(found)
            else [_none("no_sources", "No page was gained or lost.")]
        ),
        _table("sources", "Pages gained and lost", _SOURCE_COLUMNS, sources),
        *([] if untracked else [_none("no_untracked", "No untracked brand was seen to rise.")]),
        _table("untracked", "Untracked brands on the rise", [ENGINE, BRAND, *_RATES], untracked),
    )
    behind = {_sentence(one): one.runs for one in found}
    closing = (
        "All of this is description: some things move by chance, and none is shown to be a cause."
    )
    return Result(
        MOVED.name,
        MOVED.title(data.study),
        (*behind, closing),
        blocks=blocks,
        method={"window": data.study.settings.window, "week_start": data.study.settings.week_start},
        how=_HOW,
        limits=_LIMITS,
        needs=needs.no_valid_runs(data)
        or (None if data.days else needs.TIMES)
        or (None if data.study.target else needs.TARGET)
        or (None if found else _TWO_WEEKS),
        tabs=_TABS,
        behind=behind,
    )


def _cites(found: Sequence[Comparison]) -> bool:
    return any(coded.citations for one in found for coded in one.after.valid)


def _none(name: str, words: str) -> Notice:
    return Notice(words, name=name)


def _sentence(one: Comparison) -> str:
    shift = one.shift
    words = (
        f"{shift.engine or 'All answers'}, {day_span(*one.later)} against "
        f"{day_span(*one.earlier)}. {shift.label}."
    )
    return f"{words} {moved_with(one)}" if shift.moved else words


def _table(name: str, title: str, columns: Sequence[Column], rows: _Linked) -> Table:
    link = Link("runs", focus_at=lambda at: rows[at][1])
    return Table.of_rows(name, title, columns, [row for row, _ in rows], link=link, folded=not rows)


def _rate_values(move: Move) -> Row:
    values: dict[str, float] = {"before": move.before, "after": move.after, "change": move.change}
    for side, counts in zip(("before", "after"), zip(*move.counts, strict=True), strict=True):
        values[f"hits_{side}"] = sum(one.hits for one in counts)
        values[f"runs_{side}"] = sum(one.total for one in counts)
    return values


def _moves(
    name: str,
    title: str,
    names: Sequence[Column],
    found: Sequence[Comparison],
    moves_of: Callable[[Comparison], Sequence[Move]],
) -> Table:
    moves = [(one, move) for one in found for move in moves_of(one)]
    moves.sort(key=lambda pair: -round(abs(pair[1].change), 12))
    rows: _Linked = [
        (
            {
                "engine": one.shift.engine,
                names[0].key: move.name,
                "prompt_text": one.texts.get(move.name),
                **_rate_values(move),
            },
            move.runs,
        )
        for one, move in moves
    ]
    return _table(name, f"{title}, largest move first", [*names, ENGINE, *_RATES], rows)


def _chart(
    name: str,
    label: str,
    found: Sequence[Comparison],
    moves_of: Callable[[Comparison], Sequence[Move]],
) -> list[Chart]:
    points = tuple(
        Point(
            move.name, move.change, panel=one.shift.engine, text=signed(move.change), runs=move.runs
        )
        for one in found
        for move in sorted(moves_of(one)[:_MOST_DRAWN], key=lambda move: -move.change)
    )
    chart = Chart(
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
    return [chart] if points else []


_SOURCE_COLUMNS = (
    Column("page", "Page"),
    ENGINE,
    Column("movement", "Gained or lost"),
    Column("cited", "Runs citing it", "count", "On the side that cites it.", of=("cited", "runs")),
    count("runs", "Runs with citations"),
    Column("role", "Role"),
)


def _source_rows(one: Comparison) -> _Linked:
    both = gained_and_lost(one.data, one.before, one.after)
    return [
        (
            {
                "page": source.address,
                "engine": one.shift.engine,
                "movement": movement,
                "cited": source.cited,
                "runs": source.total,
                "role": source.role,
            },
            {**source.cited_runs, **ALL_DAYS},
        )
        for movement, sources in zip(("gained", "lost"), both, strict=True)
        for source in sources
    ]


def _untracked_rows(one: Comparison) -> _Linked:
    rows: _Linked = []
    for name, before, after, listed in newcomers(one):
        move = Move(name, [(before, after)], one.runs | {"named" if listed else "spelled": name})
        rows.append(({"engine": one.shift.engine, "brand": name, **_rate_values(move)}, move.runs))
    return rows
