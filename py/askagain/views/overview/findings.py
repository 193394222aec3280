"""The Overview's three to five findings, each fit to send to a client as it stands."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from askagain.dataset.scope import Sample
from askagain.dataset.windows import WEEK
from askagain.model.ordering import natural
from askagain.model.result import Focus
from askagain.model.wording import counted, day_span, is_bare_id, listing, short_date
from askagain.views.overview.contests import Contest, Segment, narrowed
from askagain.views.overview.picture import Picture
from askagain.views.overview.standing import Leaderboard, Standing, comparable, rates_of
from askagain.views.overview.words import (
    beside,
    during,
    ended,
    likely,
    names,
    on,
    ordinal,
    quoted,
    share,
)
from askagain.views.sources.pages import Source, answers_to
from askagain.views.visibility.counts import Count
from askagain.views.visibility.roster import equal_weight

_MOST_ENGINES = 6
_MOST_IDS = 4
_NEARLY_ALL = 0.9  # of the prompts that the fullest engine answered


class Finding(NamedTuple):
    id: str  # standing, leaders, loss, win, level, change or page
    text: str
    runs: Focus | None


def findings(picture: Picture) -> list[Finding]:
    """There are fewer than three only where the data has no more to say."""
    boards = [(board, board.ours) for board in picture.boards if board.ours]
    if not boards:
        return list(_most_named(picture))
    few = _on_fewer_prompts(boards)
    boards.sort(key=lambda pair: (pair[0] in few, -few.get(pair[0], 0), _best_first(*pair)))
    standing, leaders = _standing(picture, boards), _leaders(picture)
    rest = [_loss(picture), _win(picture), _change(picture), _page(picture)]
    found = [one for one in rest if one]
    if leaders and len(found) < len(rest):
        found.insert(0, Finding("leaders", f"Of the brands compared, {leaders}", picture.runs))
    elif leaders:
        standing += f" Of the brands compared, {leaders}"
    return [Finding("standing", standing, picture.runs), *found]


def _on_fewer_prompts(boards: Sequence[tuple[Leaderboard, Standing]]) -> dict[Leaderboard, int]:
    """A rate from a part of the prompts must say so, and must not be the headline."""
    most = max(ours.named.prompts for _, ours in boards)
    asked = {board: ours.named.prompts for board, ours in boards}
    return {board: prompts for board, prompts in asked.items() if prompts < _NEARLY_ALL * most}


def _best_first(board: Leaderboard, ours: Standing) -> tuple[bool, int, float]:
    """An engine on which the rank cannot be told goes by its rate, after the others."""
    rank = ours.rank if board.rank_is_told else len(board.standings) + 1
    return not ours.named.hits, rank, -ours.named.rate


def _most_named(picture: Picture) -> Iterator[Finding]:
    """Only the brands compared are counted, and one engine may favour another."""
    opening = "Of the brands compared, "
    for board in picture.boards[:5]:
        if board.leaders:
            rate, several = board.leaders[0].named, len(board.leaders) > 1
            yield Finding(
                "leaders",
                f"{opening}{names(one.brand for one in board.leaders)} "
                f"{'are' if several else 'is'} named most{on(board.sample)}: "
                f"{'each ' * several}in {share(rate.rate)} of "
                f"{counted(rate.total, 'answer')}{during(board.sample.days)}." + equal_weight(rate),
                board.leaders[0].runs,
            )
            opening = ""


def _rank(board: Leaderboard, ours: Standing) -> str:
    shared = sum(one.rank == ours.rank for one in board.standings) > 1
    return f"{'joint ' * shared}{ordinal(ours.rank)}"


def _standing(picture: Picture, boards: Sequence[tuple[Leaderboard, Standing]]) -> str:
    parts, size, few = [], None, _on_fewer_prompts(boards)
    for board, ours in boards[:_MOST_ENGINES]:
        rate, where, brands = ours.named, on(board.sample), len(board.standings)
        basis = f", from only {counted(few[board], 'prompt')}" if board in few else ""
        if not rate.hits:
            parts.append(f"named in none of {counted(rate.total, 'answer')}{where}{basis}")
            continue
        figure = f"{share(rate.rate)}{'' if parts else ' of answers'}"
        figure += f" ({'' if parts else 'likely '}{likely(rate)})"
        if brands == 1 or not board.rank_is_told:
            parts.append(f"{'' if parts and size is None else 'named '}in {figure}{where}{basis}")
        else:
            among = "" if brands == size else f" of {brands} brands"
            named = " with" if parts else ", named in"
            parts.append(f"{_rank(board, ours)}{among}{where}{named} {figure}{basis}")
            size = brands
    answers = sum(ours.named.total for _, ours in boards)
    prompts = {
        one.prompt
        for board, ours in boards
        for one in board.prompts
        if isinstance(one.count(ours.brand), Count)
    }
    asked = f" to {counted(len(prompts), 'prompt')}" if any(prompts) else ""
    asked += f" on {len(boards)} engines" if len(boards) > _MOST_ENGINES else ""
    joined = "; ".join([*parts[:-1], f"{'and ' * (len(parts) > 1)}{parts[-1]}"])
    asked += during(picture.days) + _shorter(picture)
    return (
        f"{picture.target} is {joined}. {_open_ranks([board for board, _ in boards])}"
        f"That is from {counted(answers, 'answer')}{asked}."
        + equal_weight(*(ours.named for _, ours in boards))
    )


def _open_ranks(boards: Sequence[Leaderboard]) -> str:
    near: list[str] = []
    wide: list[tuple[str, Leaderboard]] = []
    for board in boards[:_MOST_ENGINES]:
        best, worst = board.could_be or (1, 1)
        if board.ours and board.ours.named.hits and best < worst:
            span = f"{ordinal(best)} {'or' if worst == best + 1 else 'to'} {ordinal(worst)}"
            if board.rank_is_told:
                near.append(f"{span}{on(board.sample)}")
            else:
                wide.append((span, board))
    if not (near or wide):
        return ""
    opening = "Allowing for chance," if any(map(_is_ranked, boards)) else "Its rank cannot be told:"
    return f"{opening} it could be {listing([*near, *_spans(wide)], _MOST_ENGINES)}. "


def _spans(wide: Sequence[tuple[str, Leaderboard]]) -> list[str]:
    """The number of brands is said only where it changes."""
    sizes = [len(board.standings) for _, board in wide]
    return [
        f"{span}{f' of {size} brands' * (size != before)}{on(board.sample)}"
        for (span, board), size, before in zip(wide, sizes, [0, *sizes], strict=False)
    ]


def _is_ranked(board: Leaderboard) -> bool:
    return bool(board.ours and board.ours.named.hits and board.rank_is_told)


def _shorter(picture: Picture) -> str:
    """Engines that lack a week or more of the period, or any days because of another version."""
    changed = {sample.engine for sample in picture.scope.other_versions}
    parts = [
        f"{board.engine} only {_between(*days)}"
        for board in picture.boards
        if (days := board.sample.days) and (whole := picture.days) and days != whole
        if board.engine in changed or max(days.start - whole.start, whole.end - days.end) >= WEEK
    ]
    return f" ({'; '.join(parts)})" if parts else ""


def _between(first: date, last: date) -> str:
    if first == last:
        return f"on {short_date(first)}"
    return f"from {short_date(first)} to {short_date(last)}"


def _leaders(picture: Picture) -> str:
    """The brand at the top of each engine on which the target surely is not.

    It is not said to lead, since it may be level with the second.
    """
    led: dict[tuple[str, ...], list[str]] = {}
    for board in picture.boards[:_MOST_ENGINES]:
        if board.leaders and board.could_be and board.could_be[0] > 1:
            rate = share(board.leaders[0].named.rate)
            brands = tuple(one.brand for one in board.leaders)
            led.setdefault(brands, []).append(f"{board.engine} ({rate})" if board.engine else rate)
    word = "most on" if picture.boards[0].engine else "most, in"
    parts = [
        f"{names(brands)} {'are' if len(brands) > 1 else 'is'} named {word} {listing(where, 6)}"
        for brands, where in led.items()
    ]
    return f"{'; '.join(parts)}." if parts else ""


def _clearest(picture: Picture, sign: int) -> Segment | None:
    """The topic whose lead is surely the largest (1) or the most negative (-1), if any is sure."""
    sure = [
        (comparable(min(sign * one.lead.low, sign * one.lead.high)), one)
        for one in picture.segments("topic")
        if any(picture.in_market(own.prompt) for own in one.prompts)
        if one.lead and one.side == ("behind" if sign > 0 else "ahead")
    ]
    return max(sure, key=lambda pair: pair[0])[1] if sure else None


def _on_topic(picture: Picture, sign: int) -> Finding | None:
    topic, target = _clearest(picture, sign), picture.target or ""
    if not (topic and topic.ours and topic.rival):
        return None
    sample = topic.board.sample
    ours, theirs = topic.ours, share(topic.rates[topic.rival].rate)
    named = f"{share(ours.rate)} of" if ours.hits else "none of"
    when = _when(sample, {one.prompt for one in topic.prompts})
    kind, rival = (
        ("win", f"the nearest rival, {topic.rival}") if sign > 0 else ("loss", topic.rival)
    )
    return Finding(
        kind,
        f"{target}'s clearest {kind} is the topic “{topic.name}”{on(sample)}: it is named in "
        f"{named} {counted(ours.total, 'answer')}, against {theirs} for {rival}{when}."
        + equal_weight(ours, topic.rates[topic.rival]),
        topic.runs(target),
    )


def _when(sample: Sample, prompts: Container[str]) -> str:
    """The days of these prompts, which may have been added late or retired."""
    days = replace(sample, cells=[cell for cell in sample.cells if cell.prompt in prompts]).days
    return f" ({day_span(*days)})" if days else ""


def _by_board(picture: Picture, contests: Sequence[Contest]) -> dict[Leaderboard, list[Contest]]:
    found: dict[Leaderboard, list[Contest]] = {}
    for one in contests:
        if picture.in_market(one.prompt):
            found.setdefault(one.board, []).append(one)
    return found


def _worst_losses(picture: Picture) -> list[Contest]:
    """Those of the engine on which the gaps add up to most."""
    lost = _by_board(picture, picture.losses).values()
    return max(lost, key=lambda own: comparable(sum(one.gap for one in own)), default=[])


def _which(picture: Picture, contests: Sequence[Contest]) -> str:
    """Such as “on 4 of 8 prompts”, with their ids where they have no text, or else an example."""
    asked = sum(picture.in_market(one.prompt) for one in contests[0].board.prompts)
    if asked == 1:
        return f" for {quoted(contests[0])}" if contests[0].prompt else ""
    words = f" for {len(contests):,} of the {asked:,} prompts"
    words += " on which it ever appears" * bool(picture.market)
    if len(contests) <= _MOST_IDS and all(is_bare_id(c.prompt, c.text) for c in contests):
        return f"{words}: {listing(sorted([one.prompt for one in contests], key=natural))}"
    return f"{words}{', such as' if len(contests) > 1 else ':'} {quoted(contests[0])}"


def _hits(contests: Sequence[Contest], brand: str) -> Count:
    rate = rates_of([one.counted for one in contests], [brand])[brand]
    return Count(rate.hits, rate.total)


def _on_prompts(
    picture: Picture, kind: str, contests: Sequence[Contest], claim: str, rivals: Sequence[str] = ()
) -> Finding:
    target, sample = picture.target or "", contests[0].board.sample
    ours, prompts = _hits(contests, target), sorted([one.prompt for one in contests], key=natural)
    named = f"{ours.hits:,} of" if ours.hits else "none of"
    if ours.hits == ours.total > 1:
        named = "all"
    there = "Across those prompts," if len(contests) > 1 else "There"
    counts = [f"{there} {target} is named in {named} {counted(ours.total, 'answer')}"]
    counts += [f"{brand} in {beside(_hits(contests, brand), ours)}" for brand in rivals]
    opening = f"On {sample.engine}, {claim}" if sample.engine else claim
    when = _when(sample, set(prompts))
    if not opening.startswith(target):
        opening = opening[0].upper() + opening[1:]
    return Finding(
        kind,
        f"{ended(opening + _which(picture, contests))} {listing(counts)}{when}.",
        narrowed(contests[0].runs, prompts),
    )


def _loss(picture: Picture) -> Finding | None:
    if (found := _on_topic(picture, -1)) or not (lost := _worst_losses(picture)):
        return found
    winners = Counter(brand for one in lost for brand in one.rivals)
    most = sorted(winners, key=lambda brand: (-winners[brand], brand))[:2]
    claim = f"a rival is named more often than {picture.target}"
    return _on_prompts(picture, "loss", lost, claim, most)


def _win(picture: Picture) -> Finding | None:
    """Without a topic to tell of, it keeps to the engine of the loss, so that the two compare."""
    wins = {board: own for board, own in _by_board(picture, picture.wins).items() if board.rivals}
    if (found := _on_topic(picture, 1)) or not wins:
        return found
    lost = _worst_losses(picture)
    won = (lost and wins.get(lost[0].board)) or max(wins.values(), key=len)
    target, led = picture.target, [one for one in won if one.gap < 0]
    if led == won:
        return _on_prompts(picture, "win", won, f"{target} is named more often than any rival")
    if led:
        found = _on_prompts(
            picture, "win", won, f"{target} is named at least as often as any rival"
        )
        more = f"It is ahead on {len(led):,} of them and level on {len(won) - len(led):,}."
    else:
        found = _on_prompts(picture, "level", won, f"{target} is level with the rival named most")
        more = _ahead_elsewhere(wins)
    return found._replace(text=f"{found.text} {more}")


def _ahead_elsewhere(wins: dict[Leaderboard, list[Contest]]) -> str:
    leads = {board: sum(one.gap < 0 for one in own) for board, own in wins.items()}
    parts = [f"{counted(led, 'prompt')}{on(board.sample)}" for board, led in leads.items() if led]
    if not parts:
        return "There is no prompt for which it is ahead of every rival."
    return f"It is ahead of every rival for {listing(parts, _MOST_ENGINES)}."


def _change(picture: Picture) -> Finding | None:
    moved = [one for one in picture.shifts if one.moved]
    moved = moved or [one for one in picture.citation_shifts if one.moved]
    if moved:
        first, *others = sorted(moved, key=lambda one: one.split.p if one.split else 1)
        more = [f"On {one.engine}: {one.label[0].lower()}{one.label[1:]}." for one in others]
        return Finding("change", " ".join([first.sentence, *more]), first.runs)
    tested = [one for one in picture.shifts if one.split]
    if not tested:
        return None
    first, *others = sorted(tested, key=lambda one: one.verdict != "passing")
    engines = names([one.engine for one in others], _MOST_ENGINES)
    more = [f"No lasting change was found on {engines} either."] if others else []
    return Finding("change", " ".join([first.sentence, *more]), first.runs)


def page_evidence(page: Source, target: str) -> str:
    """Follows the page's address."""
    prompts = {coded.run.prompt for coded in page.citing}
    asked, when = answers_to(page.sample, prompts), _when(page.sample, prompts)
    those = f" to {counted(len(prompts), 'prompt')}" if any(prompts) else ""
    cited = f"{page.cited:,} of the " * (page.cited < asked)
    every = "Both" if page.cited == 2 else f"All {page.cited:,}"
    missed = f"{page.missed:,} of the {page.cited:,}" if page.missed < page.cited else every
    rivals = names(brand for brand, times in page.rivals if times == page.rivals[0][1])
    return (
        f"is cited in {cited}{asked:,} answers{those}{on(page.sample)}{when}. "
        f"{missed} leave out {target} and name a rival, most often {rivals}."
    )


def _page(picture: Picture) -> Finding | None:
    if not picture.pages:
        return None
    page = picture.pages[0]
    evidence = page_evidence(page, picture.target or "")
    return Finding("page", f"{page.address} {evidence}", page.cited_runs)
