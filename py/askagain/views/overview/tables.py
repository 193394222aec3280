"""The Overview's records as tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from askagain.analysis.contests import Contest, Segment, is_thin, losses, wins
from askagain.analysis.previous import earlier, previous_rate
from askagain.analysis.spot_check import Shares, shares
from askagain.analysis.standing import Rival, Standing, board_answers, leaderboards
from askagain.analysis.steps import Step
from askagain.dataset.counting import commonest_in, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.rates import Rate
from askagain.dataset.samples import Sample
from askagain.model.result import Finding
from askagain.model.selection import Basis, Event
from askagain.model.table import NOT_CAPTURED, Column, Kind, Missing, Table, Value
from askagain.model.wording import listing, ordinal
from askagain.views.common import columns as shared
from askagain.views.common.columns import FigureOf, Getter, basis_of, count, part_of, valued
from askagain.words import sentence

_MOST_PAGES = 2
_NO_RIVAL = Missing("no rival named")


def _unshown(key: str, label: str, kind: Kind, value: Getter) -> Column:
    return Column(key, label, kind, public=kind != "text", shown=False, value=value)


def _engine(data: Dataset, value: Getter) -> Column:
    return valued(shared.ENGINE, value, shown=any(data.engines))


def _sample_columns(sample_of: Callable[[Any], Sample]) -> list[Column]:
    def day(end: int) -> Getter:
        return lambda row: days[end] if (days := sample_of(row).days) else None

    return [
        valued(shared.VERSION, lambda row: str(sample_of(row).version), shown=False),
        _unshown("window_start", "First day", "date", day(0)),
        _unshown("window_end", "Last day", "date", day(1)),
    ]


def _brief(stem: str, label: str, rate_of: FigureOf, shown: bool) -> list[Column]:
    """A rate without its counts on screen, where a row holds several rates."""
    rate, *rest = shared.rate_columns(stem, label, cache(rate_of))
    about = "The mean of the prompts' rates, with its 95% interval for these prompts."
    return [replace(rate, of=None, averaged=False, help=about, shown=shown), *rest]


def _previous(data: Dataset, figure_of: Callable[[Any], Rate]) -> Column:
    """The mention rate in the previous period. Missing if that period lacks some prompts."""

    @cache
    def before(row: Any) -> Rate | Missing:
        if found := previous_rate(data, figure_of(row)):
            return found
        return Missing("other prompts" if earlier(data, figure_of(row)) else "no earlier runs")

    about = "On the same prompts, in the same version."
    value = part_of(before, lambda found: found.rate)
    shown = any(previous_rate(data, board.standings[0].named) for board in leaderboards(data))
    column = Column("previous_rate", "Previous period", "share", about, public=True, shown=shown)
    return replace(column, value=value, opens=basis_of(before))


def standing_table(data: Dataset) -> Table:
    facts, rows = data.facts, select(data.facts, board_answers(data))
    found = [one for board in leaderboards(data) for one in board.standings]
    ranked, place_of = bool(facts.is_ranked_for(data.target or "")[rows].any()), cache(facts.place)
    cited = bool(facts.citations.captured[rows].any()) and any(map(data.has_site, data.brands))
    checked = cache(lambda one: shares(data, one.board.selection, one.brand))
    marked = bool(facts.judged.sizes[rows].any()) and any(
        isinstance(checked(one), Shares) for one in found
    )

    def treated(name: str, label: str) -> Column:
        def value(one: Standing) -> Value:
            if name == "recommended" and isinstance(counted := one.rate("recommended"), Rate):
                return counted.rate
            own: Any = getattr(checked(one), name, checked(one))
            return own if isinstance(own, Missing) else one.named.rate * own.share

        about = "From the data or the spot check. The cards give it as a share of mentions."
        return Column(f"{name}_rate", label, "share", about, True, marked, value=value)

    def placed(one: Standing) -> Basis:
        return Basis(one.board.selection.where(Event.of("placed", one.brand)))

    def mean_position(one: Standing) -> Value:
        places = place_of(one.brand)[select(facts, placed(one).selection)]
        return int(places.sum()) / len(places) if len(places) else Missing("unranked")

    def within(key: str, label: str, places: int) -> Column:
        def figure(one: Standing) -> Any:
            return one.placed(places)

        about, value = "Of the answers that have a ranking.", part_of(figure, lambda f: f.rate)
        return Column(key, label, "share", about, True, ranked, value=value, opens=basis_of(figure))

    def rankings(part: Getter) -> Getter:
        return part_of(lambda one: one.placed(), part)

    def bound(end: int) -> Getter:
        return lambda one: one.board.could_be[end] if one is one.board.ours else None

    def could_be(one: Standing) -> Value:
        best, worst = one.board.could_be
        is_open = one is one.board.ours and best < worst
        return f"could be {ordinal(best)} to {ordinal(worst)}" if is_open else None

    rank = count("rank", "Rank", "By how often the brand is named.", value=lambda one: one.rank)
    voice = "The brand's rate over the sum of all rates here. It is not market share."
    position = Column("mean_position", "Mean position", "number", "Where it is ranked.", True)
    columns = [
        _engine(data, lambda one: one.board.engine),
        replace(rank, caption="could_be"),
        valued(shared.BRAND, lambda one: one.brand),
        *_brief("mention", "Named", lambda one: one.named, True),
        _previous(data, lambda one: one.named),
        valued(
            Column("share_of_voice", "Share of voice", "share", voice, public=True),
            lambda one: one.share_of_voice,
        ),
        replace(position, shown=ranked, value=mean_position, opens=placed),
        within("first_rate", "First", 1),
        within("top3_rate", "Top 3", 3),
        count(
            "ranked_runs", "Answers with a ranking", shown=ranked, value=rankings(lambda f: f.total)
        ),
        *_brief("own_citation", "Own site cited", lambda one: one.rate("own_site"), cited),
        treated("recommended", "Recommended, of all answers"),
        treated("against", "Advised against, of all answers"),
        _unshown("could_be", "Rank could be", "text", could_be),
        _unshown("rank_best", "Best possible rank", "count", bound(0)),
        _unshown("rank_worst", "Worst possible rank", "count", bound(1)),
        _unshown("placed_runs", "Answers that rank it", "count", rankings(lambda f: f.hits)),
        *_sample_columns(lambda one: one.board.sample),
    ]
    return Table.of_rows("standing", "Each brand on each engine", columns, found)


def _lead_columns(label: str, rival_of: Callable[[Any], Rival | None]) -> list[Column]:
    def part(at: int) -> Getter:
        def value(row: Any) -> Value:
            if not (rival := rival_of(row)):
                return Missing("no rival")
            return rival.lead[at] if rival.lead else Missing("needs two runs")

        return value

    about = "The target's rate minus the rival's in the same answers, with its 95% interval."
    lead = Column("lead", label, "change", about, True, interval=("low", "high"), value=part(0))
    side = Column("side", "The rival is", help="Level means that these answers cannot tell.")
    return [
        replace(lead, opens=lambda row: rival.basis if (rival := rival_of(row)) else None),
        _unshown("low", "Lead, low", "change", part(1)),
        _unshown("high", "Lead, high", "change", part(2)),
        valued(side, lambda row: rival.side if (rival := rival_of(row)) else None),
    ]


def rivals_table(data: Dataset) -> Table:
    rows = [(board, board.duels[one]) for board in leaderboards(data) for one in board.rivals]
    columns = [
        _engine(data, lambda row: row[0].engine),
        Column("rival", "Rival", value=lambda row: row[1].brand),
        *_lead_columns(f"{data.target or 'The target'}'s lead", lambda row: row[1]),
        count("runs", "Answers", value=lambda row: row[1].runs),
        *_sample_columns(lambda row: row[0].sample),
    ]
    return Table.of_rows("rivals", "The lead over each rival", columns, rows, folded=not rows)


def groups_table(data: Dataset, segments: Sequence[Segment]) -> Table:
    def theirs(one: Segment) -> Rate | Missing:
        return one.theirs or Missing("no rival")

    def rival(one: Segment) -> Value:
        return one.rivals[0] if one.theirs and one.theirs.hits else None

    rival_rate = Column("rival_rate", "Its rate", "share", public=True, opens=basis_of(theirs))
    columns = [
        _unshown("trait", "By", "text", lambda one: one.trait),
        Column("group", "Group", value=lambda one: one.name),
        _engine(data, lambda one: one.engine),
        *shared.rate_columns("mention", data.target or "Named", lambda one: one.ours),
        _previous(data, lambda one: one.ours),
        Column("rival", "Rival named most", value=rival),
        valued(rival_rate, part_of(theirs, lambda named: named.rate)),
        *_lead_columns("Lead", lambda one: one.rival),
        Column("thin", "Thin", "flag", public=True, value=lambda one: is_thin(one.ours)),
        *_sample_columns(lambda one: one.sample),
    ]
    found = [one for one in segments if one.ours]
    found.sort(key=lambda one: one.rival.lead.lead if one.rival and one.rival.lead else 0)
    title = "Each group against its strongest rival"
    return Table.of_rows("groups", title, columns, found, folded=not found)


def _pages_cited_most(contest: Contest) -> Value:
    facts, pages = contest.board.facts, contest.board.facts.citations.pages
    if not pages.captured[select(facts, contest.selection)].any():
        return NOT_CAPTURED
    found = commonest_in(facts, contest.selection, pages)[:_MOST_PAGES]
    return tuple(f"{page} ({runs:,})" for page, runs in found)


def contests_table(data: Dataset, *, lost: bool) -> Table:
    def counts(stem: str, label: str, figure: FigureOf) -> list[Column]:
        of, hits = (f"{stem}_hits", f"{stem}_runs"), part_of(figure, lambda f: f.hits)
        shown = count(of[0], label, "Answers that name it, of all.", value=hits)
        return [
            replace(shown, of=of, opens=basis_of(figure)),
            _unshown(of[1], f"{label}, out of", "count", part_of(figure, lambda f: f.total)),
            _unshown(f"{stem}_rate", f"{label}, rate", "share", part_of(figure, lambda f: f.rate)),
        ]

    def tied(one: Contest) -> Value:
        return f"with {listing(others, 3)}" if (others := one.rivals[1:]) else None

    rival = Column("winner", "Winner") if lost else Column("rival", "Nearest rival")
    cited = bool(data.facts.citations.captured[select(data.facts, board_answers(data))].any())
    columns = [
        valued(shared.PROMPT_WITH_TEXT, lambda one: one.prompt),
        valued(shared.PROMPT_TEXT, lambda one: one.text),
        _engine(data, lambda one: one.board.engine),
        replace(rival, caption="tied", value=lambda one: next(iter(one.rivals), None)),
        _unshown("tied", "Tied with it", "text", tied),
        *counts("rival", "Rival", lambda one: one.theirs or _NO_RIVAL),
        *counts("mention", data.target or "Target", lambda one: one.ours),
        Column("gap", "Gap", "change", public=True, value=lambda one: abs(one.gap)),
        Column(
            "pages",
            "Pages cited most",
            "list",
            shown=cited,
            sortable=False,
            value=_pages_cited_most,
        ),
    ]
    if not lost:
        return Table.of_rows("wins", "Prompts won", columns, wins(data), folded=True)
    note = "The widest gap first, and other markets last. A gap on one prompt may be chance."
    found = losses(data)
    folded = not (found or wins(data))
    return Table.of_rows("losses", "Lost prompts", columns, found, note=note, folded=folded)


def steps_table(steps: Sequence[Step]) -> Table:
    columns = [
        _unshown("id", "Id", "text", lambda one: one.id),
        Column("advice", "Step", value=lambda one: sentence(one.advice)),
        Column("evidence", "Evidence", value=lambda one: one.evidence and sentence(one.evidence)),
        count("stake", "Answers at stake", value=lambda one: one.evidence and one.stake),
    ]
    return Table.of_rows("steps", "The steps as a table", columns, steps, folded=True)


def headlines_table(findings: Sequence[Finding]) -> Table:
    columns = [
        Column("kind", "Kind", shown=False, value=lambda one: one.name or "step"),
        Column("text", "Sentence", value=sentence),
    ]
    return Table.of_rows(
        "headlines", "The first screen as sentences", columns, findings, folded=True
    )
