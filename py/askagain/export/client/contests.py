"""The rivals, and the groups and prompts that the target wins and loses."""

from collections.abc import Iterator

from askagain.analysis.headline import main_rival
from askagain.analysis.openings import is_contested
from askagain.analysis.previous import previous_rate
from askagain.analysis.standing import Leaderboard, leaderboards, target_standings
from askagain.analysis.win_grid import group_rows, prompt_leads, prompt_rows
from askagain.dataset.dataset import Dataset
from askagain.export.client.parts import DASH, GridCell, Material, ReportGrid, ReportPart, first_of
from askagain.export.client.win_table import win_table
from askagain.model.grouping import by_key
from askagain.words import locale, say
from askagain.words.filling import clause

_MOST_BRANDS, _MOST_GROUPS = 8, 14
_MOST_LOST, _MOST_WON = 6, 4
_GROUPS_ON_PAGE_ONE = 4  # at least


def wins_and_losses(material: Material) -> Iterator[ReportPart]:
    data = material.data
    if any(board.is_contested for board in leaderboards(data)):
        yield _brands(data)
    if len(groups := group_rows(data)) > _GROUPS_ON_PAGE_ONE + 2 * (len(leaderboards(data)) < 6):
        shown = groups[:_MOST_GROUPS]
        notes = first_of(len(shown), len(groups))
        yield ReportPart(say("client.groups"), wins=win_table(data, shown), notes=notes)
    yield from _prompts(data)


def _brands(data: Dataset) -> ReportPart:
    boards = leaderboards(data)
    levels = {b: sum(board.observed.get(b, 0) for board in boards) for b in data.brands}
    named = sorted((b for b in levels if levels[b] or b == data.target), key=lambda b: -levels[b])
    shown = [b for at, b in enumerate(named) if at < _MOST_BRANDS or b == data.target]

    def cell(board: Leaderboard, brand: str) -> str | GridCell:
        if brand not in board.observed:
            return DASH
        before = previous_rate(data, own := board.named(brand))
        was = clause("client.was", {"before": before.rate}) if before else ""
        return GridCell(locale.share(own.rate), was)

    rows = [
        [GridCell(brand, look="ours" * (brand == data.target)), *(cell(b, brand) for b in boards)]
        for brand in shown
    ]
    heads = [say("client.brand"), *(board.engine or say("glance.named") for board in boards)]
    return ReportPart(
        say("client.brands"),
        paragraphs=[words] if (words := " ".join(_main_rival(data))) else (),
        grid=ReportGrid.of("standing", heads, rows, range(1, len(heads))),
        notes=first_of(len(shown), len(named)),
    )


def _main_rival(data: Dataset) -> Iterator[str]:
    if not (rival := main_rival(data)):
        return
    yield say("client.main_rival", rival=rival)
    boards = [
        s.board for s in target_standings(data) if s.named.hits or s.board.observed.get(rival)
    ]
    duels = ((one.duels[rival].side, one.engine) for one in boards if rival in one.duels)
    for side, engines in sorted(by_key(duels).items()):
        yield say(f"client.rival_{side}", target=data.target, engines=[*filter(None, engines)])


def _prompts(data: Dataset) -> Iterator[ReportPart]:
    """Tables of lost and won prompts, without ties. With no rival, a rate of 50% divides them."""
    leads, has_rivals = prompt_leads(data), is_contested(data)
    even = 0 if has_rivals else 0.5
    lost = [prompt for prompt in reversed(leads) if prompt and leads[prompt] < even]
    won = [prompt for prompt in leads if prompt and leads[prompt] > even]
    titles = ("losses", "wins") if has_rivals else ("least_named", "most_named")
    for title, every, most in zip(titles, (lost, won), (_MOST_LOST, _MOST_WON), strict=True):
        if rows := prompt_rows(data, every[:most]):
            about = [say("client.prompt_counts", target=data.target)] * (every is (lost or won))
            yield ReportPart(
                say(f"client.{title}", target=data.target),
                wins=win_table(data, rows) | ({} if about else {"key": ()}),
                notes=[*about, *first_of(len(rows), len(every))],
            )
