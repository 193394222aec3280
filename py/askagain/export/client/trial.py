"""The trial's verdicts in a client's words, from the tables of the Trial view."""

from datetime import date

from askagain.coding.citations.urls import page_of
from askagain.export.client.markup import (
    NOTHING,
    Html,
    aside,
    bullets,
    grid,
    joined,
    note,
    number,
    paragraph,
    percent,
)
from askagain.export.client.material import Material
from askagain.metrics.trials import NEGATIVE, NULL, POSITIVE
from askagain.model.study import Filters, Trial
from askagain.model.table import Missing, Row, Value
from askagain.model.wording import counted, listing, long_date
from askagain.study.registration import deviations, is_intact
from askagain.views.report.shift_words import whole
from askagain.views.trial.judging import margin_words, stopped_words

_UNFAIR = {
    "wording": "a prompt was reworded along the way",
    "versions": "the engine, or the way it was measured, changed along the way",
    "arms": "a prompt is in both groups",
    "controls": "answers to the comparison prompts cite the changed page too",
    "access": "the engine could not reach the page",
    "sample": "there are too few prompts or answers",
}


def trial_result(material: Material) -> Html:
    result, study, design = material.trial, material.study, material.study.trial
    if result.needs or not (design and design.intervention and design.end):
        return NOTHING
    what = f"{study.target} is named"
    if design.outcome == "own_citation":
        what = f"{study.target}'s own site is cited"
    page = design.page and page_of(design.page)
    opening = (
        f"{f'The page {page}' if page else 'A page'} was changed on "
        f"{long_date(design.intervention)}. The trial asks whether {what} more often, up to "
        f"{long_date(design.end)}, for the {counted(len(design.targets), 'prompt')} that the "
        "change was meant for. It sets them against "
        f"{counted(len(design.controls), 'comparison prompt')}."
    )
    rows = list(result.tables["results"].rows())
    failed = [gate for gate in result.tables["gates"].rows() if gate["state"] == "failed"]
    verdicts = []
    for row in rows:
        why = [_UNFAIR[str(gate["gate"])] for gate in failed if gate["engine"] == row["engine"]]
        where = f"On {row['engine']}: " if row["engine"] else "The result: "
        stopped = day if isinstance(day := row["stopped"], date) else None
        verdicts.append(where + _verdict(row, why, design) + stopped_words("answers", stopped))
    about = note(
        "Rates are before and after the change. The effect allows for where each group started. "
        "The prompts were not picked at random, so it does not prove that the change did it.",
        "The trial ignores this report's filters, and uses all of its own answers."
        * (study.filters != Filters()),
        _registration(material, design),
    )
    headings = [
        "Engine",
        "Prompts it was meant for",
        "Comparison prompts",
        "Effect in points (likely)",
    ]
    table = [
        [str(r["engine"]), _rates(r, "targets"), _rates(r, "controls"), _effect(r)] for r in rows
    ]
    return joined(
        [
            paragraph(opening),
            bullets(verdicts),
            grid("trial-results", headings, table, range(1, 4)),
            about,
        ]
    )


def _verdict(row: Row, why: list[str], design: Trial) -> str:
    verdict, margin = row["verdict"], margin_words(design.margin)
    if isinstance(verdict, Missing):
        return "no result yet, since the answers do not reach the trial's last day."
    if why:
        return f"the trial cannot say, because {listing(why)}."
    chance = " With several engines tried, that could be chance." * (row["stands"] is False)
    if verdict == POSITIVE:
        return f"a gain after the change, against the comparison prompts.{chance}"
    if verdict == NEGATIVE:
        return f"a loss after the change, against the comparison prompts.{chance}"
    if verdict == NULL:
        return f"no worthwhile gain. One of {margin} or more is ruled out.{chance}"
    if not isinstance(high := row["high"], float):
        return "the trial cannot say, because there are too few answers."
    if high >= design.margin:
        return f"no clear result. The answers fit both no gain and a gain of {margin}."
    return f"no gain of {margin}, but the engine may never have seen the changed page."


def _rates(row: Row, arm: str) -> str:
    before, after = (percent(row[f"{arm}_{period}"]) for period in ("before", "after"))
    counts = " and ".join(number(row[f"{arm}_{period}_runs"]) for period in ("before", "after"))
    return joined([f"{before}, then {after}", aside(f"of {counts} answers")])


def _signed(change: Value) -> str:
    size = min(whole(change), 100) if isinstance(change, float) else 0
    return f"{'+' if isinstance(change, float) and change > 0 else '−'}{size}" if size else "0"


def _effect(row: Row) -> str:
    """None where there is no verdict, since a figure would be read as one."""
    if row["verdict"] not in (POSITIVE, NEGATIVE, NULL):
        return "–"
    return f"{_signed(row['effect'])} ({_signed(row['low'])} to {_signed(row['high'])})"


def _registration(material: Material, design: Trial) -> str:
    found = design.registration
    if not (found and is_intact(found)):
        return "There is no record that its plan was fixed beforehand."
    if deviations(material.study):
        return f"Its plan has changed since it was put on record, on {long_date(found.day)}."
    late = design.intervention and found.day > design.intervention
    return (
        f"Its plan was put on record on {long_date(found.day)}{', after the change' * bool(late)}."
    )
