"""What the analyst must know of the Overview's scope, with the remedy where one click gives it."""

from collections.abc import Iterator
from datetime import date

from askagain.dataset.scope import MOST_STRAYS, Sample
from askagain.model.ordering import natural
from askagain.model.problem import Action
from askagain.model.result import Notice
from askagain.model.wording import counted, is_bare_id, listing
from askagain.views.overview.picture import Picture
from askagain.views.overview.standing import PromptRuns, observing, rates_of
from askagain.views.overview.words import during, likely, names, on, share
from askagain.views.visibility.counts import Count
from askagain.views.visibility.roster import RosterRate, uneven_prompts

_FEW_RANKED = 0.5


def opening_notices(picture: Picture) -> Iterator[Notice]:
    """What should be settled before the findings are read."""
    data, target = picture.data, picture.target
    if not target:
        yield Notice("Name your brand as the target, to see where it stands and where it loses.")
    elif not any(board.ours and board.ours.named.hits for board in picture.boards):
        yield Notice(
            f"No answer here names {target}. Check its spelling, and add its other names.",
            "warning",
            actions=(Action("Edit the brands", screen="brands"),),
        )
    elif picture.market:
        yield from market_notice(picture)
    elif not any(brand not in data.own for brand in picture.brands):
        yield Notice(
            "No rival is tracked yet, so there is nobody to compare with.",
            actions=(Action("Choose rivals", screen="brands"),),
        )


def market_notice(picture: Picture) -> Iterator[Notice]:
    if market := picture.market:
        prompts, topics = counted(len(market.prompts), "prompt"), market.topics
        chosen = sorted(market.prompts, key=natural)
        actions = [Action(f"Focus on the {prompts}", {"filters": {"prompt": chosen}})]
        if topics:
            label = f"Focus on its {counted(len(topics), 'topic')}"
            actions.insert(0, Action(label, {"filters": {"topic": topics}}))
        yield Notice(
            f"{picture.target} is named on only {len(market.prompts):,} of {market.asked:,} "
            "prompts, so the others may be outside its market. All are counted here; a focus on "
            "fewer flatters its rate.",
            "warning",
            actions=tuple(actions),
        )


def wording_notice(picture: Picture) -> Iterator[Notice]:
    cells = [cell for board in picture.boards for cell in board.sample.cells]
    bare = {cell.prompt for cell in cells if is_bare_id(cell.prompt, picture.data.text_of(cell))}
    if bare:
        yield Notice(
            f"The files hold no wording for {counted(len(bare), 'prompt')}, so findings and the "
            f"client report can give only an id, such as {min(bare, key=natural)}. Open a sheet "
            "with the columns “prompt id” and “prompt text”, or type the wording into the roster.",
            actions=(
                Action("Open a sheet", screen="open"),
                Action("Go to the roster", screen="setup/roster"),
            ),
        )


def scope_notices(picture: Picture) -> Iterator[Notice]:
    yield from choice_notice(picture)
    yield from sample_notices(picture)


def choice_notice(picture: Picture) -> Iterator[Notice]:
    target, filters = picture.target, picture.data.study.filters
    if target and (filters.prompt or filters.topic):
        yield Notice(
            f"These figures are for the chosen prompts only. If those were chosen because {target} "
            "is named on them, its rate is flattered."
        )


def sample_notices(picture: Picture) -> Iterator[Notice]:
    data, target, scope = picture.data, picture.target, picture.scope
    counts = {
        board.engine: {
            one.prompt: count
            for one in board.prompts
            if isinstance(count := one.count(target or ""), Count)
        }
        for board in picture.boards
        if board.ours
    }
    yield from (Notice(words, "warning") for words in uneven_prompts(counts))
    for sample in scope.other_versions:
        if rate := _rate(sample, target):
            yield Notice(
                f"{sample.engine or 'The engine'} was measured in more than one way in this "
                f"period. Kept apart: {target} is named in {share(rate.rate)} ({likely(rate)}) of "
                f"{counted(rate.total, 'answer')} of version {sample.version}"
                f"{during(sample.days)}.",
                runs=observing(sample.focus, target or ""),
            )
    branded = [
        f"{rate.hits:,} of {counted(rate.total, 'answer')}{on(sample)}"
        for sample in scope.branded
        if (rate := _rate(sample, target))
    ]
    if branded:
        yield Notice(
            f"Prompts that name {target} themselves are kept apart. On those it is named in "
            f"{listing(branded, 8)}.",
            runs={**picture.runs, "branded": "yes"},
        )
    shown = {board.engine for board in picture.boards}
    if absent := [engine or "An engine" for engine in data.engines if engine not in shown]:
        yield Notice(f"Left out, for lack of answers to count in this period: {names(absent, 8)}.")
    if target and set(picture.brands) - set(data.tracked):
        yield Notice(
            "No rival is tracked yet, so the brands named most on the target's prompts stand in.",
            actions=(Action("Choose rivals", screen="brands"),),
        )


def later_answers(picture: Picture) -> Iterator[str]:
    """The newest answers, where they are still too few to lead. They may tell another story."""
    ends = {one.engine: one.days.end for one in picture.scope.leading if one.days}
    for sample in picture.scope.other_versions:
        is_later = sample.days and sample.days.start > ends.get(sample.engine, date.max)
        if is_later and (rate := _rate(sample, picture.target)) and rate.total > MOST_STRAYS:
            yield (
                f"The latest answers{on(sample)}{during(sample.days)}, are left out of these "
                "figures, since the engine or the way of asking changed. "
                f"{picture.target} is named in {rate.hits:,} of those {rate.total:,}."
            )


def _rate(sample: Sample, target: str | None) -> RosterRate | None:
    prompts = [PromptRuns(cell.prompt, cell.valid, target) for cell in sample.cells]
    return rates_of(prompts, [target]).get(target) if target else None


def ranking_notices(picture: Picture) -> Iterator[Notice]:
    runs = [coded for board in picture.boards for coded in board.sample.valid if coded.brands]
    unranked = [coded for coded in runs if coded.ranking is None and not coded.run.unordered]
    if len(unranked) <= _FEW_RANKED * len(runs):
        return
    settings = picture.data.study.settings
    listed = settings.brand_source != "answer" and any(c.run.listed for c in unranked)
    rule, label = "first_mention_order", "Rank by first mention"
    if listed:
        rule, label = "ordered", "Rank in the order listed"
    if not getattr(settings, rule):
        ranked = sum(coded.ranking is not None for coded in runs)
        yield Notice(
            f"{f'Only {ranked:,}' if ranked else 'None'} of the {counted(len(runs), 'answer')} "
            "with a brand can be ranked. You can declare that the order of naming is the ranking, "
            "though an answer may not mean it so.",
            name="ranking",
            actions=(Action(label, {"settings": {rule: True}}),),
        )
