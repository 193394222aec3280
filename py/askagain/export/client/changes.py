"""What changed: lasting shifts, the weeks as a chart, and what moved along with a shift."""

from dataclasses import replace
from datetime import date

from askagain.export.charts.kinds import lay_out
from askagain.export.charts.svg import chart_figure
from askagain.export.client.markup import NOTHING, Html, bullets, joined, note, paragraph, part
from askagain.export.client.material import Material
from askagain.model.chart import Chart, Rule
from askagain.model.result import Notice
from askagain.views.report.comparison import comparison_of
from askagain.views.report.moved_words import moved_with
from askagain.views.report.series import OTHER_PROMPTS
from askagain.views.report.summary import unmoved
from askagain.views.visibility.roster import UNEVEN

_LEAST_WIDTH = 240  # three engines stand in one row


def what_changed(material: Material) -> Html:
    picture, weekly = material.picture, material.weekly
    if weekly.needs:
        return NOTHING
    chart = _over_time(material)
    if not (chart or any(shift.split for shift in picture.shifts)):
        return NOTHING
    moved = [shift for shift in picture.shifts if shift.moved]
    said = [*(shift.sentence for shift in moved), *unmoved(picture.shifts)]
    cited = [shift.sentence for shift in picture.citation_shifts if shift.moved]
    along = [moved_with(one) for shift in moved if (one := comparison_of(picture.data, shift))]
    # The weekly report's rates in the week on screen are its sentences that count the target.
    latest = [words for words, runs in weekly.behind.items() if "observed" in runs]
    span = "One week" if material.study.settings.window == "week" else "One stretch"
    caution = note("This describes what moved at the same time. It does not show a cause.")
    notices = [one for one in weekly.blocks if isinstance(one, Notice)]
    uneven = note(
        "The engines did not all answer the same prompts then, so do not compare one with another."
        * any(words.startswith(UNEVEN) for words in weekly.summary)
    )
    return joined(
        [
            *map(paragraph, said),
            chart,
            note(*(one.text for one in notices if chart and one.name == OTHER_PROMPTS)),
            part("What moved with it", bullets(along), caution) if along else NOTHING,
            part(f"Citations of {material.target}'s own site", bullets(cited)),
            part(f"{span} on its own", bullets(latest), uneven),
        ]
    )


def _over_time(material: Material) -> Html:
    """Up to the period's end, and only for engines with two points or more."""
    picture, target = material.picture, material.target
    charts = [one for one in material.weekly.blocks if isinstance(one, Chart)]
    chart = next((one for one in charts if one.name == "mention_series"), None)
    if not (chart and picture.scope.window):
        return NOTHING
    last = str(picture.scope.window.end)
    points = [point for point in chart.points if point.label <= last]
    days: dict[str, set[str]] = {}
    for point in points:
        if point.value is not None:
            days.setdefault(point.panel, set()).add(point.label)
    drawn = {engine: own for engine, own in days.items() if len(own) > 1}
    if not drawn:
        return NOTHING
    breaks = [
        Rule(day, "Measured anew", engine)
        for engine, own in drawn.items()
        for day in sorted({str(b.day) for b in picture.data.boundaries if b.touches(None, engine)})
        if min(own) < day <= max(own)
    ]
    shifts = [
        Rule(str(one.since), "Rise" if one.split.change > 0 else "Fall", one.engine)
        for one in picture.shifts
        if one.moved and one.split and min(drawn.get(one.engine, [str(date.max)])) < str(one.since)
    ]
    about = f"The band is the likely range for {target}."
    about += " The other lines are its most named rivals." * any(p.group != target for p in points)
    if breaks:
        about += " “Measured anew” marks a change in the engine or in how answers were gathered."
    layout = lay_out(
        replace(
            chart,
            title="Share of answers that name each brand, over time",
            points=tuple(point for point in points if point.panel in drawn),
            label_title="Week starting" if material.study.settings.window == "week" else "From",
            value_title="",
            rules=(*breaks, *shifts),
            note=about,
        )
    )
    # The marks' tips are in the analyst's words.
    panels = [
        replace(panel, marks=tuple(replace(mark, tip="") for mark in panel.marks))
        for panel in layout.panels
    ]
    return Html(chart_figure(replace(layout, panels=tuple(panels), least_width=_LEAST_WIDTH)))
