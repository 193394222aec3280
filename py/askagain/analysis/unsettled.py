"""What the analyst should settle before the findings are read or sent."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from askagain.analysis.market import market_of
from askagain.analysis.spot_check import UNCHECKED, shares
from askagain.analysis.standing import board_answers, leaderboards, target_standings
from askagain.coding.brands.proposal import propose
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.model.ordering import natural
from askagain.model.problem import Action
from askagain.model.result import Finding
from askagain.model.wording import is_bare_id

_ANSWERS_READ = 100  # for untracked brands; enough to meet any that is frequent
_FREQUENT = 0.1


def brand_tasks(data: Dataset) -> Iterator[Finding]:
    if not data.target:
        yield Finding("overview.no_target")
    elif not any(ours.named.hits for ours in target_standings(data)):
        edit = (Action("Edit the brands", screen="brands"),)
        yield Finding("overview.never_named", {"target": data.target}, tone="warning", actions=edit)
    elif not any(board.is_contested for board in leaderboards(data)):
        yield Finding("overview.no_rival", actions=(Action("Choose rivals", screen="brands"),))


def wording_tasks(data: Dataset) -> Iterator[Finding]:
    cells = [cell for board in leaderboards(data) for cell in board.sample.cells]
    bare = {cell.prompt for cell in cells if is_bare_id(cell.prompt, data.facts.texts[cell])}
    if bare and data.target:
        yield Finding(
            "overview.no_wording",
            {"prompts": len(bare), "example": min(bare, key=natural)},
            actions=(
                Action("Open a sheet", screen="open"),
                Action("Go to the roster", screen="setup/roster"),
            ),
        )


def study_advice(data: Dataset) -> list[Finding]:
    """Advice on improving the study, for the analyst only."""
    return [*_unchecked(data), *_untracked(data), *_more_runs(data)] if data.target else []


def _advice(kind: str, values: Mapping[str, object], action: Action) -> Finding:
    heading = Finding(f"overview.{kind}", values)
    return Finding(
        f"overview.{kind}_why", values, actions=(action,), name="advice", heading=heading
    )


def _unchecked(data: Dataset) -> Iterator[Finding]:
    boards = (ours.board for ours in target_standings(data))
    if engines := [b.engine for b in boards if shares(data, b.selection, b.target) == UNCHECKED]:
        values = {"target": data.target, "engines": [*filter(None, engines)]}
        yield _advice("check", values, Action("Check a sample", screen="stance"))


def _untracked(data: Dataset) -> Iterator[Finding]:
    facts, market, answers = data.facts, market_of(data), board_answers(data)
    rows = select(facts, answers.of_prompts(market.prompts) if market else answers)
    # In time order, an even stride could meet the same prompt every day.
    rows = rows[np.lexsort((facts.prompt.codes[rows], facts.engine.codes[rows]))]
    read = rows[:: len(rows) // _ANSWERS_READ + 1]
    proposal = propose(replace(facts.coding, runs=facts.coded(read)), data.study)
    found = [
        one
        for one in proposal.suggestions
        if one.kind == "rival"
        and not any(_overlap(one.brand.name, brand) for brand in data.brands)
        and one.answers >= max(2, _FREQUENT * proposal.answers)
    ]
    naming = facts.prompt.met(read[outcomes(facts, data.named).yes[read]])
    where = "overview.appears" if proposal.prompt_ids.issuperset(naming) else "overview.named_most"
    among = "overview.sampled" if len(read) < len(rows) else "overview.answers"
    for one in found[:1]:
        values = {
            "brand": one.brand.name,
            "hits": one.answers,
            "answers": Finding(among, {"answers": proposal.answers}),
            "prompts": Finding(where, {"target": data.target}) if proposal.on_target else None,
        }
        yield _advice("track", values, Action("Choose rivals", screen="brands"))


def _overlap(one: str, other: str) -> bool:
    """Whether one name is whole words of the other, as a maker's is of its product's."""
    shorter, longer = sorted((f" {one.casefold()} ", f" {other.casefold()} "), key=len)
    return shorter in longer


def _more_runs(data: Dataset) -> Iterator[Finding]:
    least = data.study.settings.min_mention_runs
    sizes = sorted(size for board in leaderboards(data) for size in board.sizes.tolist())
    if (typical := sizes[len(sizes) // 2]) < least:
        values = {"least": least, "typical": typical}
        yield _advice("repeat", values, Action("Plan the runs", screen="planner"))
