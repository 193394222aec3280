"""The client report as one HTML file, with no scripts and no network requests."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from askagain.analysis.cards import cards
from askagain.analysis.caveats import caveats
from askagain.analysis.stance_findings import told_checked
from askagain.analysis.standing import board_answers
from askagain.analysis.steps import next_steps
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.writing import writing_for
from askagain.export.client.changes import what_changed
from askagain.export.client.contests import wins_and_losses
from askagain.export.client.full_table import full_table
from askagain.export.client.glance import FIRST_STEPS, glance, is_caution, period_words, step_words
from askagain.export.client.parts import Material, ReportPart, notes
from askagain.export.client.quotes import quoted_answers
from askagain.export.client.said import what_is_said
from askagain.export.client.sources import cited_pages
from askagain.export.client.traffic import crawlers_and_visitors
from askagain.export.client.trial import trial_result
from askagain.export.templating import render
from askagain.model.release import VERSION
from askagain.model.study import ReportSection
from askagain.study.locks import changed_since_lock
from askagain.study.logo import checked_logo
from askagain.views.registry import OVERVIEW
from askagain.words import locale, say, sentence


def _next_steps(material: Material) -> list[ReportPart]:
    steps = list(map(step_words, next_steps(material.data)))
    is_news = steps[FIRST_STEPS:] or any(one["more"] for one in steps)
    return [ReportPart(steps=steps)] if is_news else []


class Section(NamedTuple):
    write: Callable[[Material], Iterable[ReportPart]]
    lack: str  # tells the analyst why it is empty


SECTIONS: dict[ReportSection, Section] = {
    "contests": Section(wins_and_losses, "It needs a target."),
    "said": Section(what_is_said, "It needs a target, and answers with text."),
    "changes": Section(what_changed, "There is no lasting change."),
    "sources": Section(cited_pages, "No answer in the period cites a page."),
    "traffic": Section(crawlers_and_visitors, "It needs the site's log, or a GA4 export."),
    "actions": Section(_next_steps, "Page one holds all that there is."),
    "trial": Section(trial_result, "No trial result falls within the period."),
    "quotes": Section(quoted_answers, "No answer is chosen."),
    "table": Section(full_table, "It needs a target."),
}


def client_report(material: Material) -> tuple[bytes, tuple[ReportSection, ...]]:
    """The file, and the sections that were wanted but are empty."""
    data, study = material.data, material.data.study
    choices, agency = study.report, study.report.agency.strip()
    with locale.speaking(choices.language):
        wanted = {name: one for name, one in SECTIONS.items() if name not in choices.left_out}
        sections = {name: list(one.write(material)) for name, one in wanted.items()}
        title = say("client.title" if study.target else "client.title_alone", target=study.target)
        marks = notes({"synthetic": study.synthetic, "filtered": study.filters.are_any})
        file = render(
            "client.html",
            title=study.title or title,
            footer=[agency, study.target, period_words(data), *marks],
            agency=agency,
            logo=choices.logo and checked_logo(choices.logo),
            colour=choices.colour,
            glance=glance(data),
            live=False,
            comment=[line for line in writing_for(data).comment.splitlines() if line.strip()],
            sections=[(name, own) for name, own in sections.items() if own],
            closing=[pair for pair in _closing_note(data).items() if pair[1]],
        )
    return file.encode(errors="replace"), tuple(name for name in sections if not sections[name])


def _closing_note(data: Dataset) -> dict[str, str]:
    study, settings = data.study, data.study.settings
    runs = (one.run for one in data.facts.coded(select(data.facts, board_answers(data))))
    has_changed = bool(changed_since_lock(study))
    values = {
        "target": data.target,
        "schedule": study.schedule.rstrip("."),
        "eligibility": study.eligibility_rule.rstrip("."),
        "recommendation": study.recommendation_rule.rstrip("."),
        "timezone": study.timezone,
        "decisions": sum(not (one.lost or one.sampled) for one in study.overrides),
        "checks": int(data.facts.drawn(data.target or "")[data.rows].sum()),
        "day": study.locks[-1].day if study.locks else None,
        "version": VERSION,
    }
    record = {
        "stand_ins": data.target and data.brands != data.tracked,
        "listed": settings.brand_source != "answer"
        and any(run.listed is not None and run.answer for run in runs),
        **{key: values[key] for key in ("schedule", "eligibility", "recommendation")},
        "timezone": data.days,
        "roll_up": settings.roll_up,
        "first_mention": settings.first_mention_order,
        "decisions": values["decisions"],
        "checks": values["checks"] and told_checked(data, data.target or ""),
        "locked": study.locks and not has_changed,
        "changed_since": has_changed,
        "made_with": True,
    }
    is_compared = any(card.changes or card.earlier for card in cards(data))
    told = [one for one in caveats(data, OVERVIEW.shows) if one.audience == "client"]
    apart = [part for one in told for part in (one.more if is_caution(one) else [one])]
    return {
        "question": study.question,
        "how": say("client.how"),
        "sure": " ".join(notes({"sure": True, "sure_of_change": is_compared})),
        "apart": " ".join(map(sentence, apart)),
        "limits": say("client.limits"),
        "record": " ".join(notes(record, **values)),
    }
