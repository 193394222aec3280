"""Over time: lasting shifts, a time series per engine, and a row per cell and window."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askagain.analysis.moves import moved_with
from askagain.analysis.shift_findings import shift_findings
from askagain.analysis.shifts import Shift, lasting_shifts
from askagain.analysis.trends import other_prompts
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import UNDATED
from askagain.dataset.windows import period_before
from askagain.metrics.shifts import MIN_PROMPTS, WEEKS
from askagain.model.problem import Problem
from askagain.model.progress import Progress, silent
from askagain.model.result import Finding, Focus, Result
from askagain.views.common import needs, rate_tables
from askagain.views.common.trend_chart import trend_chart
from askagain.views.registry import REPORT
from askagain.views.report import tables
from askagain.views.report.changes import WindowFigures, windows_of
from askagain.views.report.summary import figures, summary

_MOST_UNDECLARED = 3
_HOW = (
    "Days and weeks are cut in the study's time zone. A window without runs is a gap, not a zero.",
    "The figures and tables are for the period. The charts, and the search for shifts, also reach "
    f"back over the {WEEKS} weeks that end with its last run.",
    "A lasting shift is looked for within one version of an engine. Each "
    f"week is tried as the start of it, on at least {MIN_PROMPTS} prompts asked both before and "
    "after. The best is claimed only if it stands after allowing for the number of weeks and "
    "engines tried. “Likely” marks a 95% interval, and “probably” four times in five.",
    "The tables also give each window's change from the one before. It is no verdict: by chance "
    "alone, one of its intervals in twenty leaves out zero.",
)
_LIMITS = (
    "A shift says that a rate moved, not why, and its date can be a week or more out. To learn "
    "whether a page change worked, run a trial.",
    "With nothing changing, about one report in twenty has a shift to watch. One to watch may "
    "be chance or a single odd week, and later weeks tell.",
)
_TABS = {
    "Named": ("mention_series", "other_prompts", "moved_with", "shifts"),
    "Own site": ("own_verdicts", "own_series", "own_moved_with", "citation_shifts"),
    "Each window": ("cut_short", "engines"),
    "Prompts": ("window_cells", "cells"),
    "Versions": ("versions",),
}


def report(data: Dataset, _focus: Focus, progress: Progress = silent) -> Result:
    progress("Counting each window", 0)
    windows, settings = windows_of(data), data.study.settings
    named, cited = lasting_shifts(data, "mention"), lasting_shifts(data, "own_citation")
    blocks = (
        *_warnings(data, windows),
        trend_chart(data, "mention"),
        *other_prompts(data),
        *_moved_with(data, named, "moved_with"),
        tables.shifts_table("shifts", "Lasting shifts in how often it is named", named),
        *(
            replace(one, name="own_verdicts", heading=Finding("report.own_site", one.values))
            for one in shift_findings(cited)
        ),
        trend_chart(data, "own_citation"),
        *_moved_with(data, cited, "own_moved_with"),
        tables.shifts_table("citation_shifts", "Lasting shifts in own-site citations", cited),
        *_cut_short(windows),
        tables.engines_table(data, windows),
        *tables.cell_tables(data, windows),
        tables.versions_table(data),
    )
    return Result(
        REPORT.name,
        REPORT.title(data.study),
        tuple(summary(data)),
        tuple(figures(data)),
        tuple(block for block in blocks if block is not None),
        rate_tables.rate_method(data)
        | {"window": settings.window, "week_start": settings.week_start},
        (*rate_tables.RATE_HOW, *_HOW),
        (*rate_tables.RATE_LIMITS, *_LIMITS),
        needs=lacks(data),
        tabs=_TABS,
    )


def lacks(data: Dataset) -> Problem | None:
    if problem := needs.no_valid_runs(data):
        return problem
    return needs.TIMES if not data.days else None if data.target else needs.TARGET


def _moved_with(data: Dataset, shifts: Sequence[Shift], name: str) -> Iterator[Finding]:
    found = [one for shift in shifts if (one := moved_with(data, shift))]
    for one in found:
        more = (*one.more, Finding("moved.no_cause")) if one is found[-1] else one.more
        yield replace(one, name=name, heading=Finding("moved.heading", one.values), more=more)


def _cut_short(windows: Sequence[WindowFigures]) -> Iterator[Finding]:
    for one in windows:
        if one.days != one.window:
            values = {"window": one.window, "days": one.days.length}
            yield Finding("report.cut_short", values, name="cut_short")


def _warnings(data: Dataset, windows: Sequence[WindowFigures]) -> Iterator[Finding]:
    """Undeclared version changes, which make windows non-comparable, and undated runs."""
    if not windows:
        return
    first, last = period_before(windows[0].window).start, windows[-1].days.end
    undeclared = [b for b in data.boundaries if not b.declared and b.day and first < b.day <= last]
    for one in undeclared[-_MOST_UNDECLARED:]:
        values = {"subject": one.engine or one.prompt, "change": one.description, "day": one.day}
        yield Finding("report.undeclared", values, tone="warning")
    if more := len(undeclared[:-_MOST_UNDECLARED]):
        yield Finding("report.more_undeclared", {"changes": more}, tone="warning")
    if undated := int((data.facts.day[data.rows] == UNDATED).sum()):
        yield Finding("report.undated", {"runs": undated}, tone="warning")
