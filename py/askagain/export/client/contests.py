"""Where the target wins and loses: by engine, by topic and by prompt."""

from collections.abc import Sequence

from askagain.export.client.markup import (
    MOST_ROWS,
    NOTHING,
    Html,
    aside,
    bullets,
    first_of,
    grid,
    joined,
    note,
    part,
    percent,
    shortened,
    tag,
)
from askagain.export.client.material import Material
from askagain.model.table import Missing
from askagain.model.wording import counted
from askagain.views.overview.charts import TRAIT_WORDS
from askagain.views.overview.contests import LEAST_PROMPTS, LEAST_RUNS, TRAITS, Contest, Segment
from askagain.views.overview.standing import Leaderboard, Standing
from askagain.views.overview.words import likely, names, ordinal, share

_MOST_ACROSS = 4
_SIDES = {"ahead": "trails", "level": "is too close to call against", "behind": "leads"}
_SHADES = {"ahead": "lost", "level": "", "behind": "won"}


def wins_and_losses(material: Material) -> Html:
    picture, target = material.picture, material.target
    boards = [(board, board.ours) for board in picture.boards if board.ours]
    if not boards:
        return NOTHING
    by = next(filter(picture.segments, TRAITS), None)
    rivals = [_against_rivals(board, ours) for board, ours in boards]
    return joined(
        [
            part(f"{target} on each engine", _standing(boards), bullets(rivals)),
            _groups(material, picture.segments(by)) if by else NOTHING,
            _prompts(
                material, picture.losses, "losses", "Prompts where a rival is named more often"
            ),
            _prompts(material, picture.wins, "wins", "Prompts where no rival is named more often"),
        ]
    )


def _standing(boards: Sequence[tuple[Leaderboard, Standing]]) -> Html:
    headings = ["Engine", "Rank", "Answers", "Named (likely range)", "Share of voice"]
    headings += ["Listed first", "Own site cited", "Recommended"]
    rows = [
        [
            board.engine,
            (
                f"{ordinal(ours.rank)} of {len(board.standings)}"
                if board.rank_is_told
                else "Too close to tell"
            )
            if ours.named.hits
            else "–",
            f"{ours.named.total:,}",
            joined([share(ours.named.rate), aside(f"({likely(ours.named)})")]),
            percent(ours.share_of_voice),
            joined([share(ours.places.first / ranked), aside(f"of {ranked:,}")]) if ranked else "–",
            *(
                "–" if isinstance(rate, Missing) else share(rate.rate)
                for rate in (ours.own_site, ours.recommended)
            ),
        ]
        for board, ours in boards
        for ranked in [ours.places.ranked]
    ]
    about = note(
        "Share of voice is its part of the mentions of these brands, and not market share.",
        "“Listed first” counts only answers that rank brands."
        * any(ours.places.ranked for _, ours in boards),
    )
    return joined([grid("standing", headings, rows, range(1, 8)), about])


def _against_rivals(board: Leaderboard, ours: Standing) -> str:
    clauses = [
        f"{verb} {names(brands, 4)}"
        for side, verb in _SIDES.items()
        if (brands := [one.brand for one in board.rivals if one.side == side])
    ]
    if not (clauses and ours.named.hits):
        return ""
    where = f"On {board.engine}, " if board.engine else ""
    return f"{where}{ours.brand} {'; it '.join(clauses)}."


def _groups(material: Material, segments: Sequence[Segment]) -> Html:
    target, trait = material.target, TRAIT_WORDS[segments[0].trait]
    cells = {(one.name, one.board): one for one in segments if one.ours}
    named = {one.name for one in cells.values() if one.ours and one.ours.hits}
    groups = sorted(dict.fromkeys(name for name, _ in cells), key=lambda name: name not in named)
    shown = [name for name in groups if name in named or not material.picture.market][:MOST_ROWS]
    boards = list(dict.fromkeys(board for name, board in cells if name in shown))
    tables = [
        grid(
            f"groups-{at}",
            [trait.capitalize(), *(board.engine or "Named" for board in some)],
            [[name, *(_duel(cells.get((name, one)), target) for one in some)] for name in shown],
            range(0),
        )
        for at in range(0, len(boards), _MOST_ACROSS)
        for some in [boards[at : at + _MOST_ACROSS]]
    ]
    is_thin = any(one.is_thin(target) for one in cells.values() if one.name in shown)
    about = note(
        f"The share of answers that name {target}, then the rival named most.",
        "▲ marks a clear lead and ▼ a clear loss."
        * any(one.side != "level" for one in cells.values() if one.name in shown),
        f"* From under {LEAST_PROMPTS} prompts or {LEAST_RUNS} answers." * is_thin,
        f"It shows {len(shown)} of {counted(len(groups), trait)}, those that name {target} first."
        * (len(shown) < len(groups)),
    )
    return part(f"By {trait}", *tables, about) if tables else NOTHING


def _duel(one: Segment | None, target: str) -> str:
    if not (one and one.ours):
        return "–"
    mark = {"ahead": " ▼", "level": "", "behind": " ▲"}[one.side]
    theirs = one.rates[one.rival] if one.rival else None
    rival = f"{one.rival} {share(theirs.rate)}" if theirs and theirs.hits else ""
    ours = tag("b", f"{share(one.ours.rate)}{'*' * one.is_thin(target)}{mark}")
    return tag("div", ours, aside(rival), look=f"duel {_SHADES[one.side]}".strip())


def _prompts(material: Material, contests: Sequence[Contest], name: str, title: str) -> Html:
    picture, target = material.picture, material.target
    inside = [one for one in contests if picture.in_market(one.prompt)]
    rows = [
        [
            shortened(one.text or one.prompt),
            one.board.engine,
            f"{one.ours.hits:,} of {one.ours.total:,}",
            f"{one.theirs.hits:,} of {one.theirs.total:,}" if one.rivals else "–",
            names(one.rivals, 2),
        ]
        for one in inside[:MOST_ROWS]
    ]
    if not rows:
        return NOTHING
    headings = ["Prompt", "Engine", target, "Top rival", "Which rival"]
    about = note(
        "Answers that name each brand, with the widest gap first.",
        first_of(len(inside), "cases"),
        "With so few answers to a prompt, a single row can be chance."
        * any(
            one.ours.total < material.study.settings.min_mention_runs for one in inside[:MOST_ROWS]
        ),
        f"Prompts on which {target} never appears are left out." * (len(inside) < len(contests)),
    )
    return part(title, grid(name, headings, rows, range(2, 4)), about)
