"""The Overview's records as tables."""

from collections.abc import Sequence
from dataclasses import replace

from askagain.model.result import Focus
from askagain.model.table import NOT_CAPTURED, Column, Link, Mapped, Missing, Row, Table, Value
from askagain.views.common.columns import (
    BRAND,
    ENGINE,
    PROMPT_TEXT,
    PROMPT_WITH_TEXT,
    VERSION,
    count,
    shown_if,
)
from askagain.views.overview.contests import Contest, Segment
from askagain.views.overview.picture import Picture
from askagain.views.overview.standing import Leaderboard, Places, Standing
from askagain.views.overview.steps import Step
from askagain.views.overview.words import names, ordinal
from askagain.views.visibility.roster import RosterRate, rate_values, roster_columns

_MOST_PAGES = 2
_SAMPLE_COLUMNS = (
    shown_if(VERSION, False),
    Column("window_start", "First day", "date", public=True, shown=False),
    Column("window_end", "Last day", "date", public=True, shown=False),
)


def _sample(board: Leaderboard) -> Row:
    first, last = board.sample.days or (None, None)
    version = str(board.sample.version)
    return {"engine": board.engine, "version": version, "window_start": first, "window_end": last}


def _link(focuses: Sequence[Focus]) -> Link:
    return Link("runs", focus_at=focuses.__getitem__)


def _brief(stem: str, label: str, shown: bool) -> list[Column]:
    """A rate without its counts on screen, where a row holds several rates."""
    rate, *rest = roster_columns(stem, label)
    about = "The mean of the prompts' rates, with its 95% interval for these prompts."
    return [replace(rate, of=None, averaged=False, help=about, shown=shown), *rest]


def standing_table(picture: Picture) -> Table:
    found = [(board, one) for board in picture.boards for one in board.standings]
    ranked = any(one.places.ranked for _, one in found)
    cited = any(isinstance(one.own_site, RosterRate) for _, one in found)
    marked = any(isinstance(one.recommended, RosterRate) for _, one in found)
    voice = "The brand's rate over the sum of all rates here. It is not market share."
    of_ranked = "Of the answers that have a ranking."
    columns = [
        shown_if(ENGINE, any(picture.data.engines)),
        replace(count("rank", "Rank", "By how often the brand is named."), caption="could_be"),
        BRAND,
        *_brief("mention", "Named", True),
        Column("share_of_voice", "Share of voice", "share", voice, public=True),
        Column("mean_position", "Mean position", "number", "Where it is ranked.", True, ranked),
        Column("first_rate", "First", "share", of_ranked, True, ranked),
        Column("top3_rate", "Top 3", "share", of_ranked, True, ranked),
        count("ranked_runs", "Ranked answers", shown=ranked),
        *_brief("own_citation", "Own site cited", cited),
        *_brief("recommended", "Recommended", marked),
        Column("could_be", "Rank could be", shown=False),
        count("rank_best", "Best possible rank", shown=False),
        count("rank_worst", "Worst possible rank", shown=False),
        count("placed_runs", "Answers that rank it", shown=False),
        *_SAMPLE_COLUMNS,
    ]
    rows = [_standing_row(board, one) for board, one in found]
    link = _link([one.runs for _, one in found])
    return Table.of_rows("standing", "Each brand on each engine", columns, rows, link=link)


def _standing_row(board: Leaderboard, one: Standing) -> Row:
    best, worst = board.could_be if one is board.ours and board.could_be else (None, None)
    is_open = best and worst and best < worst
    return {
        **_sample(board),
        "rank": one.rank,
        "brand": one.brand,
        "could_be": f"could be {ordinal(best or 1)} to {ordinal(worst or 1)}" if is_open else None,
        "rank_best": best,
        "rank_worst": worst,
        "share_of_voice": one.share_of_voice,
        **_place_values(one.places),
        **rate_values("mention", one.named),
        **rate_values("own_citation", one.own_site),
        **rate_values("recommended", one.recommended),
    }


def _place_values(places: Places) -> Row:
    ranked, placed, total, first, top_three = places
    unranked = Missing("no ranking")
    return {
        "mean_position": total / placed if placed else Missing("unranked"),
        "first_rate": first / ranked if ranked else unranked,
        "top3_rate": top_three / ranked if ranked else unranked,
        "ranked_runs": ranked,
        "placed_runs": placed,
    }


def _lead_columns(label: str) -> list[Column]:
    about = "The target's rate minus the rival's in the same answers, with its 95% interval."
    return [
        Column("lead", label, "change", about, public=True, interval=("low", "high")),
        *(
            Column(end, f"Lead, {end}", "change", public=True, shown=False)
            for end in ("low", "high")
        ),
        Column("side", "The rival is", help="Level means that these answers cannot tell."),
    ]


def _lead_values(lead: Sequence[float] | None) -> Row:
    values: Sequence[Value] = lead or [Missing("needs two runs")] * 3
    return dict(zip(("lead", "low", "high"), values, strict=True))


def rivals_table(picture: Picture) -> Table:
    found = [(board, rival) for board in picture.boards for rival in board.rivals]
    columns = [
        shown_if(ENGINE, any(picture.data.engines)),
        Column("rival", "Rival"),
        *_lead_columns(f"{picture.target or 'The target'}'s lead"),
        count("runs", "Answers"),
        *_SAMPLE_COLUMNS,
    ]
    rows = [
        {**_sample(board), "rival": one.brand, "side": one.side, "runs": one.compared}
        | {**_lead_values(one.lead)}
        for board, one in found
    ]
    link = _link([one.runs for _, one in found])
    title = "The lead over each rival"
    return Table.of_rows("rivals", title, columns, rows, link=link, folded=not rows)


def groups_table(picture: Picture, segments: Sequence[Segment]) -> Table:
    target = picture.target or ""
    found = [one for one in segments if one.ours]
    columns = [
        Column("trait", "By", shown=False),
        Column("group", "Group"),
        shown_if(ENGINE, any(picture.data.engines)),
        *roster_columns("mention", target or "Named"),
        Column("rival", "Rival named most"),
        Column("rival_rate", "Its rate", "share", public=True),
        *_lead_columns("Lead"),
        Column("thin", "Thin", "flag", public=True),
        *_SAMPLE_COLUMNS,
    ]
    found.sort(key=lambda one: one.lead.lead if one.lead else 0)
    rows = [
        {
            **_sample(one.board),
            "trait": one.trait,
            "group": one.name,
            **rate_values("mention", one.ours or NOT_CAPTURED),
            "rival": one.rival if one.rival and one.rates[one.rival].hits else None,
            "rival_rate": one.rates[one.rival].rate if one.rival else None,
            **_lead_values(one.lead),
            "side": one.side,
            "thin": one.is_thin(target),
        }
        for one in found
    ]
    link = _link([one.runs(target) for one in found])
    title = "Each group against its strongest rival"
    return Table.of_rows("groups", title, columns, rows, link=link, folded=True)


def _pages(contest: Contest) -> Value:
    if all(coded.citations is None for coded in contest.counted.runs):
        return NOT_CAPTURED
    return tuple(f"{page} ({times:,})" for page, times in contest.pages[:_MOST_PAGES])


def contests_table(picture: Picture, *, lost: bool) -> Table:
    found, target = picture.losses if lost else picture.wins, picture.target or "Target"
    rival, sign = ("winner", 1) if lost else ("rival", -1)
    cited = any(coded.citations is not None for one in found for coded in one.counted.runs)

    def rate(stem: str, label: str) -> list[Column]:
        of = (f"{stem}_hits", f"{stem}_runs")
        return [
            Column(of[0], label, "count", "Answers that name it, of all.", public=True, of=of),
            count(of[1], f"{label}, out of", shown=False),
            Column(f"{stem}_rate", f"{label}, rate", "share", public=True, shown=False),
        ]

    columns = [
        PROMPT_WITH_TEXT,
        PROMPT_TEXT,
        shown_if(ENGINE, any(picture.data.engines)),
        Column(rival, "Winner" if lost else "Nearest rival", caption="tied"),
        Column("tied", "Tied with it", shown=False),
        *rate("rival", "Rival"),
        *rate("mention", target),
        Column("gap", "Gap", "change", public=True),
        Column("pages", "Pages cited most", "list", shown=cited),
    ]
    values = {
        "prompt": lambda one: one.prompt,
        "prompt_text": lambda one: one.text,
        "engine": lambda one: one.board.engine,
        rival: lambda one: one.rivals[0] if one.rivals else None,
        "tied": lambda one: f"with {names(one.rivals[1:])}" if one.rivals[1:] else None,
        "rival_rate": lambda one: one.theirs.rate,
        "rival_hits": lambda one: one.theirs.hits,
        "rival_runs": lambda one: one.theirs.total,
        "mention_rate": lambda one: one.ours.rate,
        "mention_hits": lambda one: one.ours.hits,
        "mention_runs": lambda one: one.ours.total,
        "gap": lambda one: sign * one.gap or 0.0,
        "pages": _pages,
    }
    data = {key: Mapped(found, value, sortable=key != "pages") for key, value in values.items()}
    link = Link("runs", focus_at=lambda at: found[at].runs)
    if not lost:
        title = "Prompts won, or shared with a rival"
        return Table("wins", title, tuple(columns), data, link=link, folded=True)
    note = "The widest gap first. With few answers, a gap on one prompt may be chance."
    return Table("losses", "Lost prompts", tuple(columns), data, note, link, not picture.contests)


def steps_table(steps: Sequence[Step]) -> Table:
    labels = {"id": "Id", "advice": "Step", "evidence": "Evidence", "client": "For the client"}
    columns = [Column(key, label, shown=key != "id") for key, label in labels.items()]
    rows = [{key: getattr(step, key) for key in labels} for step in steps]
    return Table.of_rows("steps", "The steps as a table", columns, rows, folded=True)
