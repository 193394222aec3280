"""The first screen of the Overview and page one of the report, which one template draws."""

import math
from collections.abc import Iterator, Sequence

from askagain.analysis.cards import Card, beside_cards, cards
from askagain.analysis.caveats import caveats
from askagain.analysis.headline import headline
from askagain.analysis.market import Market, market_of
from askagain.analysis.openings import is_contested
from askagain.analysis.standing import board_answers, target_standings
from askagain.analysis.steps import Step, next_steps
from askagain.analysis.warned import warning
from askagain.analysis.win_grid import first_rows, group_rows, prompt_leads
from askagain.dataset.counting import days_of, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.scope import filters_in_force, period_name
from askagain.dataset.windows import WEEK, calendar_unit
from askagain.export.client.parts import opens
from askagain.export.client.trend_line import TrendScale
from askagain.export.client.win_table import win_table
from askagain.export.templating import render
from askagain.model.result import Finding
from askagain.model.selection import Window
from askagain.views.registry import OVERVIEW
from askagain.words import locale, say, sentence
from askagain.words.filling import clause

_MOST_ACROSS = 3  # more engines than this are rows
FIRST_STEPS = 3
_ON_THE_CARDS = ("caveat.model", "caveat.version", "caveat.more_versions")
_LOOKS = {
    "glance.up": "rise",
    "glance.down": "fall",
    "glance.recommended": "stance",
    "glance.against": "stance",
}


def is_caution(caveat: Finding) -> bool:
    """Whether it is printed under the headline. Other client caveats go in the method section."""
    is_grave = (caveat.audience, caveat.tone) == ("client", "warning")
    return is_grave and caveat.kind not in _ON_THE_CARDS


def glance_html(data: Dataset) -> str:
    """For the page, where each figure is a button that opens its answers."""
    return render("glance.html", glance=glance(data), live=True)


def glance(data: Dataset) -> dict[str, object]:
    every = cards(data)
    are_rows, scale = len(every) > _MOST_ACROSS, TrendScale(every, data.period)
    most_rows = 4 if len(every) > 5 else 6
    rows = first_rows(data, most_rows)
    among = len(group_rows(data) or prompt_leads(data))
    beside = list(map(sentence, beside_cards(data)))
    if are_rows and target_standings(data):
        beside.insert(0, say("glance.figures", target=data.target))
    if scale.days:
        beside.append(say("glance.lines_reach_back" if scale.shaded else "glance.lines"))
    told = [*filter(None, [warning(data)]), *caveats(data, OVERVIEW.shows)]
    beside += [sentence(one) for one in told if one.kind == "caveat.equal_weight"]
    days = days_of(data.facts, select(data.facts, board_answers(data)))
    drawn = [_card(one, scale, days, 2 if are_rows else 4 if every[1:] else 6) for one in every]
    has_steps = target_standings(data) and "actions" not in data.study.report.left_out
    steps = next_steps(data)[:FIRST_STEPS] if has_steps else []
    market = market_of(data)
    is_edited = steps or data.study.report.dropped
    return {
        "scope": list(filter(None, scope(data))),
        "headline": sentence(headline(data)),
        "cautions": [say(one.kind, **one.values) for one in told if is_caution(one)],
        "market": market and _other_prompts(data, market),
        "layout": "many" if are_rows else "several" if every[1:] else "single",
        "cards": drawn,
        # Rows keep an empty place for a part that another has, so that they line up.
        "columns": [part for one in drawn for part in one if one[part]] if are_rows else (),
        "beside": beside,
        "grid_title": say("glance.grid" if is_contested(data) else "glance.grid_alone"),
        "grid": rows and win_table(data, rows, among=among),
        "steps": list(map(step_words, steps)),
        "no_step": bool(has_steps and not is_edited),
    }


def _other_prompts(data: Dataset, market: Market) -> str:
    others = market.asked - len(market.prompts)
    return say("client.market", target=data.target, others=others, rival=market.rival)


def period_words(data: Dataset) -> str:
    """The days with answers, after the name of their month or quarter."""
    days = days_of(data.facts, select(data.facts, board_answers(data)))
    if days and data.period and calendar_unit(data.period):
        return period_name(data.period) + f" ({locale.span(days)})" * (days != data.period)
    return locale.span(days) if days else ""


def scope(data: Dataset) -> Iterator[str]:
    rows = select(data.facts, board_answers(data))
    prompts = data.facts.prompt.met(rows)
    yield period_words(data)
    yield say("glance.extent", answers=len(rows), prompts=len(prompts) if any(prompts) else None)
    yield from (one.label for one in filters_in_force(data.study))
    yield clause("glance.synthetic") * data.study.synthetic


def step_words(step: Step) -> dict[str, object]:
    evidence = step.evidence
    return {
        "advice": sentence(step.advice),
        "evidence": evidence and say(evidence.kind, **evidence.values),
        "more": evidence and " ".join(map(sentence, evidence.more)),
        "opens": opens(evidence.basis if evidence else None),
    }


def _told(findings: Sequence[Finding]) -> list[tuple[str, str, str]]:
    return [(sentence(one), opens(one.basis), _LOOKS.get(one.kind, "")) for one in findings]


def _card(card: Card, scale: TrendScale, days: Window | None, most_bars: int) -> dict[str, object]:
    board, before = card.board, card.earlier
    named = board.ours and board.ours.named
    shown = [one for one in board.top(most_bars) if one.named.hits or one is board.ours]
    about = [say("glance.answers", answers=(named or board.standings[0].named).total)]
    # A new model's first day is on the card already.
    own = all("day" not in one.values for one in card.changes) and board.sample.days
    if own and days and max(own.start - days.start, days.end - own.end) > WEEK:
        about.append(
            clause(
                "glance.only",
                {"first": own.start, "last": own.end if own.end > own.start else None},
            )
        )
    kind = "glance.before" if before and before.is_whole else "glance.before_in_part"
    return {
        "engine": board.engine or say("glance.all_answers"),
        "place": card.place and sentence(card.place),
        "rate": named and (locale.share(named.rate), opens(named.basis)),
        "about": [*([clause("glance.likely", {"rate": named})] if named else []), *about],
        "before": before and (say(kind, **before._asdict()), opens(before.before.basis)),
        "changes": _told(card.changes),
        "trend": card.trend and scale.drawn(card),
        "bars": [
            {
                "brand": one.brand,
                "rate": locale.share(one.named.rate),
                "width": math.ceil(100 * one.named.rate),
                "is_ours": one is board.ours,
                "opens": opens(one.named.basis),
            }
            for one in shown
            if board.is_contested
        ],
        "extras": _told(card.extras),
    }
