"""The client report as one HTML file, which runs nothing and asks for nothing."""

from collections.abc import Callable
from typing import NamedTuple

from askagain.export.client.changes import what_changed
from askagain.export.client.closing import closing_note, full_table
from askagain.export.client.contests import wins_and_losses
from askagain.export.client.front import front_page, title_of
from askagain.export.client.markup import NOTHING, Html, paragraph, scrolling, tag
from askagain.export.client.material import Material
from askagain.export.client.quotes import quoted_answers
from askagain.export.client.sources import cited_pages
from askagain.export.client.style import style
from askagain.export.client.trial import trial_result
from askagain.model.study import Filters, ReportSection
from askagain.model.wording import day_span

_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'"
)


def _next_steps(material: Material) -> Html:
    steps = [tag("li", tag("b", one.client), paragraph(one.evidence)) for one in material.actions]
    return tag("ol", *steps, look="steps") if steps else NOTHING


class Section(NamedTuple):
    title: str
    write: Callable[[Material], Html]
    lack: str  # tells the analyst why it is empty


SECTIONS: dict[ReportSection, Section] = {
    "contests": Section("Where we win and lose", wins_and_losses, "It needs a target."),
    "sources": Section("Sources", cited_pages, "No answer in the period cites a page."),
    "changes": Section("What changed", what_changed, "It needs a target and two weeks."),
    "actions": Section("What to do next", _next_steps, "There is no action to print."),
    "trial": Section("Did the page change work?", trial_result, "There is no trial result."),
    "quotes": Section("In the engines' words", quoted_answers, "No answer is chosen."),
    "table": Section("The full table", full_table, "It needs a target."),
}


def written_sections(material: Material) -> dict[ReportSection, Html]:
    """Those that the analyst keeps. One with nothing to say is empty."""
    left_out = material.study.report.left_out
    return {name: one.write(material) for name, one in SECTIONS.items() if name not in left_out}


def client_report(material: Material, sections: dict[ReportSection, Html]) -> bytes:
    study, days = material.study, material.picture.days
    parts = {
        name: tag("section", tag("h2", SECTIONS[name].title), inside, id=name, **scrolling(inside))
        for name, inside in sections.items()
        if inside
    }
    table = parts.pop("table", NOTHING)
    closing = tag("section", tag("h2", "Method and limits"), closing_note(material), id="closing")
    # Pages get passed around on their own, so each says what it is part of.
    footer = [
        "Synthetic example" * study.synthetic,
        study.report.agency.strip(),
        study.target,
        day_span(*days) if days else "",
        "Filtered" * (study.filters != Filters()),
    ]
    page = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        tag("title", title_of(study)),
        f"<style>{style(' · '.join(filter(None, footer)))}</style></head><body><main>",
        front_page(material),
        *parts.values(),
        closing,
        table,
        "</main></body></html>\n",
    ]
    return "\n".join(filter(None, page)).encode(errors="replace")
