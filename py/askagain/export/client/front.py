"""Page one: the client's four questions, the leaderboard and the analyst's comment."""

from collections.abc import Iterator
from html import escape

from askagain.dataset.filters import filters_in_force
from askagain.export.client.markup import NOTHING, Html, aside, joined, note, paragraph, part, tag
from askagain.export.client.material import Material
from askagain.model.study import Study
from askagain.model.wording import brief_span, counted, day_span, listing
from askagain.study.logo import checked_logo
from askagain.views.overview.notices import later_answers, scope_notices
from askagain.views.overview.standing import Leaderboard, Standing
from askagain.views.overview.words import share

_MOST_ACROSS = 4
_BRANDS_IN_ONE_ROW, _BRANDS_IN_SEVERAL = 8, 4  # by how many rows of engines there are
_FIRST_ACTIONS = 2


def title_of(study: Study) -> str:
    return study.title or f"{study.target or 'Brands'} in AI answers"


def front_page(material: Material) -> Html:
    choices = material.study.report
    comment = [paragraph(line) for line in choices.comment.splitlines() if line.strip()]
    whose = f"Comment from {choices.agency}" if choices.agency.strip() else "Our comment"
    return tag(
        "section",
        _masthead(material),
        paragraph(" ".join(_cautions(material)), look="caution"),
        tag("dl", *_answers(material), look="answers"),
        _leaderboards(material),
        tag("div", tag("h2", whose), *comment, look="comment") if comment else NOTHING,
        id="front",
    )


def _masthead(material: Material) -> Html:
    study, picture = material.study, material.picture
    logo = study.report.logo and escape(checked_logo(study.report.logo))
    engines = listing([board.engine for board in picture.boards if board.engine], 6)
    facts = [day_span(*picture.days) if picture.days else "", engines]
    sender = [Html(f'<img src="{logo}" alt="Logo">' if logo else ""), study.report.agency.strip()]
    return tag(
        "header",
        tag("div", tag("h1", title_of(study)), paragraph(" · ".join(filter(None, facts)))),
        tag("div", *sender, look="sender") if any(sender) else NOTHING,
    )


def _cautions(material: Material) -> Iterator[str]:
    study, target, market = material.study, material.target, material.picture.market
    if study.synthetic:
        yield "Synthetic example. These answers are made up, and say nothing of any real engine."
    if filters := [one.label for one in filters_in_force(study)]:
        words = f"A filter is on, so this covers only part of the answers. {'; '.join(filters)}."
        if target and (study.filters.prompt or study.filters.topic):
            words += f" Prompts chosen because {target} appears on them flatter its figures."
        yield words
    if market:
        yield (
            f"{target} appears on {len(market.prompts):,} of the {market.asked:,} prompts asked. "
            "The others may lie outside its market, and they count in its rates and ranks."
        )
    yield from later_answers(material.picture)
    if any(notice.tone == "warning" for notice in scope_notices(material.picture)):
        yield "The engines did not all answer the same prompts, so do not compare one with another."


def _answers(material: Material) -> Iterator[Html]:
    def said(*kinds: str) -> list[Html]:
        return [paragraph(one.text) for one in material.findings if one.id in kinds]

    if not material.findings:
        answers = {"Who is named?": [paragraph("No answer names any of the brands compared.")]}
    elif not any(board.ours for board in material.picture.boards):
        answers = {"Who is named most?": said("leaders")}
    else:
        losses = said("loss") or [paragraph(_no_loss(material))]
        actions = [
            # A page's evidence is long, and the first page's stands among the findings.
            paragraph(one.client, aside(one.evidence * (one.kind != "page")))
            for one in material.actions[:_FIRST_ACTIONS]
        ]
        if (more := len(material.actions) - _FIRST_ACTIONS) > 0:
            words = f"“What to do next” has the evidence, and {counted(more, 'more step')}."
            actions.append(note(words))
        answers = {
            "Where do we stand?": said("standing", "leaders"),
            "Where do we lose?": [*losses, *said("page")],
            "Where do we win?": said("win", "level"),
            "What changed?": said("change") or [paragraph(_no_change(material))],
            "What do we do?": actions or _no_action(material),
        }
    for question, answer in answers.items():
        if answer:
            yield tag("div", tag("dt", question), tag("dd", *answer))


def _no_loss(material: Material) -> str:
    picture = material.picture
    if not any(board.rivals for board in picture.boards):
        return "No rival is compared in this report."
    where = " on which it appears" * bool(picture.market)
    return f"No rival is named more often than {material.target} for any prompt{where}."


def _no_change(material: Material) -> str:
    picture = material.picture
    if not picture.days:
        return "The answers have no dates, so they cannot show a change."
    if any(len(one.history.filled) > 1 for one in picture.shifts):
        return "Too few prompts were asked in more than one week to show a change."
    return (
        "It is too early to say. A change shows only when the same prompts are asked in the same "
        "way in more than one week."
    )


def _no_action(material: Material) -> list[Html]:
    """Where the analyst took the actions out, the report must not say that there are none."""
    if material.steps or "actions" in material.study.report.left_out:
        return []
    return [paragraph("These answers point to no particular step yet.")]


def _leaderboards(material: Material) -> Html:
    boards = material.picture.boards
    rows = -(-len(boards) // _MOST_ACROSS)
    most = _BRANDS_IN_ONE_ROW if rows == 1 else _BRANDS_IN_SEVERAL
    across = f"grid-template-columns: repeat({max(2, -(-len(boards) // rows))}, minmax(0, 1fr))"
    brands = max(len(board.standings) for board in boards)
    is_close = any(b.leaders and not b.shows_rank_of(b.leaders[0]) for b in boards)
    return part(
        "Share of answers that name each brand",
        tag("div", *(_leaderboard(one, most) for one in boards), look="boards", style=across),
        note(
            f"Each list shows {most} of the {brands:,} brands compared." * (brands > most),
            f"A list has no numbers where {material.target}'s rank is too close to tell."
            * is_close,
        ),
        heading="h2",
    )


def _leaderboard(board: Leaderboard, most: int) -> Html:
    shown = list(board.standings[:most])
    if board.ours and board.ours not in shown:
        shown[-1] = board.ours
    count = counted((board.ours or shown[0]).named.total, "answer")
    days = brief_span(board.sample.days or ())
    about = aside(", ".join(filter(None, [count, days])))
    bars = [_bar(one, board) for one in shown]
    return tag("div", tag("h3", board.engine, about), tag("ol", *bars), look="board")


def _bar(one: Standing, board: Leaderboard) -> Html:
    rank = tag("i", str(one.rank) if board.shows_rank_of(one) else "–")
    cells = joined([rank, tag("span", one.brand), tag("b", share(one.named.rate))])
    return tag(
        "li", cells, look="ours" * (one is board.ours), style=f"--rate: {one.named.rate:.1%}"
    )
