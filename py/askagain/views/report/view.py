"""The weekly report: lasting shifts, a time series per engine, and a row per cell and window."""

from collections.abc import Iterator, Sequence

from askagain.dataset.cells import Dataset
from askagain.metrics.shifts import MIN_PROMPTS, WEEKS
from askagain.model.chart import Chart
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Notice, Result
from askagain.model.table import Table
from askagain.model.wording import counted, long_date
from askagain.views.common import needs
from askagain.views.registry import REPORT
from askagain.views.report import series, tables
from askagain.views.report.comparison import comparison_of
from askagain.views.report.moved_words import moved_with
from askagain.views.report.shifts import Shift, lasting_shifts
from askagain.views.report.summary import Summary, coverage, summarise, unmoved
from askagain.views.report.weekly import Period, chosen_window, periods_of
from askagain.views.visibility import view as visibility

_MOST_NOTICES = 3
_HOW = (
    "Days and weeks are cut in the study's time zone. A window without runs is a gap, not a zero.",
    f"A lasting shift is looked for in each engine's last {WEEKS} weeks, within one version. Each "
    f"week is tried as the start of it, on at least {MIN_PROMPTS} prompts asked both before and "
    "after. The best is claimed only if it stands after allowing for the number of weeks and "
    "engines tried. “Likely” marks a 95% interval, and “probably” four times in five.",
    "The tables also give each window's change from the one before. It is no verdict: by chance "
    "alone, one of its intervals in twenty leaves out zero.",
)
_LIMITS = (
    "A shift says that a rate moved, not why, and its date can be a week or more out. To learn "
    "whether a page change worked, run a trial.",
    "With nothing changing, about one report in twenty still shows a shift. One that is new may "
    "be a single odd week, and the next week tells.",
)
_TABS = {
    "Named": ("mention_series", series.OTHER_PROMPTS, "moved_with", "shifts"),
    "Own site": ("own_verdicts", "own_series", "own_moved_with", "citation_shifts"),
    "Each window": ("engines",),
    "Prompts": ("window_cells", "cells"),
    "Versions": ("versions",),
}


def report(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    periods, window = periods_of(data, progress), chosen_window(data, focus)
    filled = [period for period in periods if period.tallies]
    shown = [period for period in filled if period.window == window]
    summary, named, cited = _findings(shown[0], data) if shown else (Summary({}, [], set()), [], [])
    blocks: tuple[Notice | Chart | Table, ...] = (
        *_notices(data),
        *_drawn(series.mention_chart(periods, data, named)),
        *series.other_prompts(periods, data),
        *_described(data, named, "moved_with"),
        tables.shifts_table("shifts", "Lasting shifts in how often it is named", named),
        *(Notice(shift.sentence, name="own_verdicts") for shift in cited if shift.moved),
        *(Notice(words, name="own_verdicts") for words in unmoved(cited)),
        *_drawn(series.own_site_chart(periods, data, cited)),
        *_described(data, cited, "own_moved_with"),
        tables.shifts_table("citation_shifts", "Lasting shifts in own-site citations", cited),
        tables.engines_table(filled),
        *tables.cell_tables(filled, shown, data),
        tables.versions_table(data.boundaries),
    )
    settings = data.study.settings
    return Result(
        REPORT.name,
        REPORT.title(data.study),
        tuple(summary.sentences),
        tuple(summary.figures),
        blocks,
        visibility.method(data.study)
        | {"window": settings.window, "week_start": settings.week_start},
        (*visibility.HOW, *_HOW),
        (*visibility.LIMITS, *_LIMITS),
        needs=needs.no_valid_runs(data)
        or (None if data.days else needs.TIMES)
        or (None if data.study.target else needs.TARGET),
        tabs=_TABS,
        behind={words: runs for words, runs in summary.sentences.items() if runs},
        restated=frozenset(summary.restated),
    )


def _findings(period: Period, data: Dataset) -> tuple[Summary, list[Shift], list[Shift]]:
    leading = {engine: group for engine in data.engines if (group := period.leading(engine))}
    versions = {engine: group.version for engine, group in leading.items()}
    named = lasting_shifts(data, period.window, "mention", versions)
    cited = lasting_shifts(data, period.window, "own_citation", versions)
    summary = summarise(period, leading, data, named, cited)
    summary.sentences[coverage(period, data)] = None
    return summary, named, cited


def _drawn(chart: Chart) -> list[Chart]:
    return [chart] if any(point.value is not None for point in chart.points) else []


def _described(data: Dataset, shifts: Sequence[Shift], name: str) -> Iterator[Notice]:
    found = [one for shift in shifts if shift.moved and (one := comparison_of(data, shift))]
    if found:
        lines = [*map(moved_with, found), "This describes what moved, and names no cause."]
        yield from (Notice(line, name=name) for line in lines)


def _notices(data: Dataset) -> list[Notice]:
    undeclared = [boundary for boundary in data.boundaries if not boundary.declared]
    notices = [
        Notice(
            f"{boundary.engine or boundary.prompt}: {boundary.description}"
            f"{' on ' + long_date(boundary.day) if boundary.day else ''}. The series is "
            "non-comparable across that day, unless you declare the change in the version log.",
            "warning",
        )
        for boundary in undeclared[-_MOST_NOTICES:]
    ]
    if (more := len(undeclared) - _MOST_NOTICES) > 0:
        notices.append(Notice(f"The versions table has {counted(more, 'more change')}.", "warning"))
    if undated := sum(entry.day is None for entry in data.entries):
        words = f"In no window, for want of a date: {counted(undated, 'run')}."
        notices.append(Notice(words, "warning"))
    return notices
