"""The leaderboard and the heatmap of wins and losses."""

from collections.abc import Sequence

from askagain.model.chart import Chart, Point
from askagain.model.wording import brief_span, counted
from askagain.views.overview.contests import LEAST_PROMPTS, LEAST_RUNS, Segment
from askagain.views.overview.picture import Picture
from askagain.views.overview.standing import Leaderboard
from askagain.views.overview.words import share
from askagain.views.report.shift_words import whole

_MOST_BRANDS, _MOST_COLUMNS, _MOST_GROUPS = 8, 6, 12
TRAIT_WORDS = {"topic": "topic", "intent": "intent", "stage": "buyer stage", "locale": "locale"}


def _panel(board: Leaderboard) -> str:
    words = counted(max(one.named.total for one in board.standings), "answer")
    if days := board.sample.days:
        words += f", {brief_span(days)}"
    return f"{board.engine}: {words}" if board.engine else words


def leaderboard_chart(picture: Picture) -> Chart:
    points = []
    for board in picture.boards:
        shown, panel = list(board.standings[:_MOST_BRANDS]), _panel(board)
        if board.ours and board.ours not in shown:
            shown[-1] = board.ours
        points += [
            Point(
                f"{one.rank}. {one.brand}" if board.shows_rank_of(one) else one.brand,
                one.named.rate,
                *one.named.fixed,
                panel=panel,
                text=share(one.named.rate),
                emphasis=one is board.ours,
                runs=one.runs,
            )
            for one in shown
        ]
    cut = f" It shows {_MOST_BRANDS} of {len(picture.brands)} brands."
    return Chart(
        "leaderboard",
        "Leaderboard",
        "interval",
        tuple(points),
        label_title="Brand",
        value_title="Named",
        panel_title="Engine",
        note="The share of answers that name each brand, with its 95% interval for these prompts."
        + cut * (len(picture.brands) > _MOST_BRANDS),
    )


def heatmap(picture: Picture, segments: Sequence[Segment]) -> Chart:
    """Every panel has the same brands and groups, so that engines can be read side by side."""
    trait = TRAIT_WORDS[segments[0].trait]
    brands, groups = _columns(picture), _rows(segments)
    points = [
        Point(
            brand,
            rate.rate if (rate := one.rates.get(brand)) else None,
            group=one.name,
            panel=_panel(one.board),
            text=f"{whole(rate.rate)}%{'*' * one.is_thin(brand)}" if rate else "",
            runs=one.runs(brand),
        )
        for one in segments
        if one.name in groups
        for brand in brands
    ]
    notes = ["The share of answers that name each brand."]
    if any(point.text.endswith("*") for point in points):
        notes.append(f"* Thin: under {LEAST_PROMPTS} prompts or {LEAST_RUNS} answers.")
    every = len({one.name for one in segments})
    if len(groups) < every:
        notes.append(f"It shows {len(groups)} of {every:,} groups; the table has all.")
    return Chart(
        "heatmap",
        f"Who is named, by {trait}",
        "heatmap",
        tuple(points),
        label_title="Brand",
        value_title="Named",
        group_title=trait.capitalize(),
        panel_title="Engine",
        note=" ".join(notes),
    )


def _columns(picture: Picture) -> list[str]:
    """The target, then the brands that rank best on any engine."""
    ranked = sorted([(s.rank, s.brand) for board in picture.boards for s in board.standings])
    brands = filter(None, [picture.target, *(brand for _, brand in ranked)])
    return list(dict.fromkeys(brands))[:_MOST_COLUMNS]


def _rows(segments: Sequence[Segment]) -> set[str]:
    """Groups in which the target is named come first, then the largest."""
    ranked = sorted(segments, key=lambda one: (not (one.ours and one.ours.hits), -len(one.prompts)))
    return set(list(dict.fromkeys(one.name for one in ranked))[:_MOST_GROUPS])
