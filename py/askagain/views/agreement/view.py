"""The agreement result for a study: every two engines, on every prompt that both answered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from askagain.dataset.cells import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.windows import weeks
from askagain.model.chart import Chart
from askagain.model.problem import Problem
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Focus, Method, Notice, Result
from askagain.model.run import VALID
from askagain.model.study import Settings
from askagain.model.table import Missing, Table
from askagain.model.wording import counted, listing, score, span, worded
from askagain.views.agreement import charts, tables
from askagain.views.agreement.coverage import coverage_table
from askagain.views.agreement.engines import EnginePair, engine_pairs
from askagain.views.agreement.explanations import (
    LIMITS,
    guide_table,
    how_measured,
    run_method,
    unordered_reason,
)
from askagain.views.agreement.measures import MEASURE_OF, chosen_measure, measure_columns
from askagain.views.agreement.pairing import Side, comparisons, sides_of
from askagain.views.agreement.scores import Scores
from askagain.views.common.empty_runs import SKIPPING
from askagain.views.common.failures import reasons_in_words
from askagain.views.common.marks import with_marks
from askagain.views.common.needs import lacking, uncaptured
from askagain.views.registry import AGREEMENT, NOUNS

# Past this, a rank measure is worked out only when it is chosen, exported or on screen.
_MOST_PAIRS_RANKED_AT_ONCE = 400_000
_TABS = {
    "Engines": ("matrix", "engines", "engine_ranks", "overall"),
    "Against chance": ("gap_intervals", "gaps"),
    "Prompts": ("spread", "prompts", "prompt_ranks"),
    "List lengths": ("list_lengths", "lengths"),
    "Coverage": ("coverage",),
    "The measures": ("guide",),
}


def agreement(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    if data.study.settings.pairing == "same_week" and not data.days:
        # Undated runs all fall in one period, and the result should say so.
        settings = replace(data.study.settings, pairing="all")
        data = replace(data, study=replace(data.study, settings=settings))
    settings, measure = data.study.settings, chosen_measure(focus)
    sides, scores = _paired(data)
    between = [one for one in scores.comparisons if one.engine_a != one.engine_b]
    ranked = any(side.ranked for side in sides) and any(
        a.ranked and b.ranked for one in between for a, b in one.stretches
    )
    measures = measure_columns(settings, ties=ranked and _any_tie(sides))
    large = ranked and scores.pairs > _MOST_PAIRS_RANKED_AT_ONCE
    ready = tables.ready_with(measure) if large else tuple(measures)
    for key in ready:
        scores.prepare(key, progress)

    lengths = tables.list_lengths(sides)
    pairs = engine_pairs(list(lengths), scores, measure)
    everything = EnginePair(a="", b="", comparisons=between, scores=scores, measure=measure)
    prompts = tables.prompts_table(scores, measures, ready, data)
    engines = tables.engines_table(pairs, measures, ready)
    overall = tables.overall_table(everything)
    label = measures[measure].label
    needs = _needs(data, len(lengths), paired=bool(between))
    blocks: list[Notice | Chart | Table] = [prompts, engines]
    summary: tuple[str, ...] = ()
    if not needs:
        summary = _summary(everything, pairs, label)
        blocks = [*_notices(data, sides, scores, ranked=ranked)]
        if caveat := _empty_lists(sides, settings):
            summary = (f"{summary[0]} {caveat}", *summary[1:])
            blocks.insert(0, SKIPPING)
        if everything.tallies(measure):
            blocks.append(charts.matrix_chart(pairs, label))
        if any(pair.interval for pair in pairs):
            blocks.append(charts.gap_chart(pairs, label))
        if any(pair.gaps for pair in pairs):
            blocks.append(tables.gaps_table(engines, label))
        blocks.append(engines)
        if ranked and set(ready) - set(tables.ready_with("jaccard")):
            blocks.append(tables.engine_ranks_table(engines, ready))
        if everything.tallies(measure):
            blocks.append(charts.spread_chart(pairs, measure, label))
        blocks += [prompts, *([tables.prompt_ranks_table(prompts)] if ranked else [])]
        blocks += [charts.lengths_chart(lengths, sides, settings.items)]
        blocks += [tables.lengths_table(lengths, settings.items), coverage_table(data)]
        blocks += [overall, guide_table()]
    result = Result(
        AGREEMENT.name,
        AGREEMENT.title(data.study),
        summary,
        () if needs else _figures(overall, len(lengths)),
        tuple(blocks),
        policies(settings, measure),
        (*_how_paired(settings), *how_measured(settings, ranked=ranked)),
        (
            *LIMITS,
            "The gap speaks of prompts like these, on these days. Each interval stands alone, so "
            "among many pairs of engines one may clear zero by chance.",
        ),
        needs=needs,
        tabs=_TABS,
    )
    return with_marks(result, focus)


@kept
def _paired(data: Dataset) -> tuple[list[Side], Scores]:
    """Choosing another measure then costs only that measure."""
    sides = sides_of(data.cells, data.study)
    return sides, Scores(comparisons(sides, data), data.study.settings)


def policies(settings: Settings, measure: str = "jaccard") -> Method:
    return {
        "measure": measure,
        **run_method(settings),
        "aggregation": settings.aggregation,
        "confidence": 0.95,
    }


def _any_tie(sides: Sequence[Side]) -> bool:
    # A ranking with a group for every item has no tie, which spares a look inside most.
    return any(
        len(group) > 1
        for side in sides
        for _, _, items, ranking, _ in side.answers
        if ranking and len(ranking) < len(items)
        for group in ranking
    )


def _needs(data: Dataset, engines: int, *, paired: bool) -> Problem | None:
    settings = data.study.settings
    if not engines:
        return uncaptured(data, settings.items)
    if settings.universe == "tracked" and not any(
        settings.items == "brands" or brand.domains for brand in data.study.brands
    ):
        what = "brands" if settings.items == "brands" else "brands' domains"
        message = f"Only tracked {what} are to be compared, and there are none."
        remedy = "List them under Brands, or compare everything that was observed."
    elif engines == 1:
        message = f"Only one engine has valid runs with {NOUNS[settings.items]}s."
        remedy = "Add runs from a second engine, with an engine column that tells them apart."
        remedy += " Or clear the engine filter." if data.study.filters.engines else ""
    elif paired:
        return None
    else:
        message = "No two engines answered the same prompt, in the same wording and period"
        remedy = "Give a prompt the same id and text on every engine"
        if settings.pairing != "all":
            by_week = settings.pairing == "same_week"
            message += ", in the same week" if by_week else ", with the same repeat number"
            remedy += ", or pair all runs"
        message, remedy = f"{message}.", f"{remedy}."
    return lacking(message, remedy)


def _notices(data: Dataset, sides: Sequence[Side], scores: Scores, *, ranked: bool) -> list[Notice]:
    settings, texts = data.study.settings, []
    statuses = Counter([entry.coded.run.status for entry in data.entries])
    valid = statuses.pop(VALID)
    answers = [answer for side in sides for answer in side.answers]
    between = [one for one in scores.comparisons if one.engine_a != one.engine_b]
    stretches = [stretch for one in between for stretch in one.stretches]
    if settings.pairing == "same_repeat":
        stretches = [part for stretch in stretches for part in stretch.matched(settings)]
    met = set(chain.from_iterable(stretches))
    if met.issuperset(sides):
        alone = 0
    else:
        alone = len(answers) - len({id(answer) for side in met for answer in side.answers})
    reasons = reasons_in_words(statuses)
    left_out = (
        (statuses.total(), "failed run", f"({reasons})"),
        (valid - len(answers), "run", f"whose {NOUNS[settings.items]}s were not captured"),
        (alone, "run", "with no run of another engine to pair with"),
    )
    if parts := [f"{counted(runs, noun)} {why}" for runs, noun, why in left_out if runs]:
        texts.append(f"Not compared between engines: {listing(parts)}.")
    if settings.pairing == "same_week" and len(weeks(data.days, settings.week_start)) > 1:
        texts.append(
            "Runs are paired within each week, for an engine with itself too. Stability pairs runs "
            "of any week, so its overlap is lower where answers drift."
        )
    if any(len({(a.cell, b.cell) for a, b in one.stretches}) > 1 for one in scores.comparisons):
        texts.append(
            "The way of measuring changed during this study. No pair of runs crosses such a "
            "change, but the means cover every period. Filter by date to see one alone."
        )
    prompts = {one.prompt for one in scores.comparisons}
    if data.branded & prompts and prompts - data.branded:
        texts.append(
            f"Branded prompts, which name {data.study.target} themselves, are included: "
            f"{len(data.branded & prompts):,} of {len(prompts):,}. Filter to keep them apart."
        )
    if not ranked:
        texts.append(unordered_reason(settings))
    elif unordered := sum([answer.ranking is None for answer in answers]):
        texts.append(
            f"The rank measures leave out {unordered:,} of {counted(len(answers), 'valid run')}, "
            "which gave no order."
        )
    return list(map(Notice, texts))


def _empty_lists(sides: Sequence[Side], settings: Settings) -> str:
    answers = [answer for side in sides for answer in side.answers]
    empty = sum([not answer.items for answer in answers])
    if settings.empty_pairs == "skip" or empty < max(2, len(answers) / 5):
        return ""
    return (
        f"{empty:,} of {counted(len(answers), 'valid run')} have no {NOUNS[settings.items]} to "
        "count, and two such runs score as full agreement."
    )


def _summary(everything: EnginePair, pairs: Sequence[EnginePair], label: str) -> tuple[str, ...]:
    measure = everything.measure
    mean = everything.mean(measure)
    if isinstance(mean, Missing):
        return (f"{label} cannot be worked out here: {mean.reason}.",)
    scale = "0 is no agreement and 1 is full agreement"
    if MEASURE_OF[measure].lowest < 0:
        shared = worded(everything.mean("rank_shared"), "number")
        scale = f"1 is the same order and −1 the reverse, on {shared} shared items per pair"
    first = f"On the same prompt, two engines average {score(mean, 2)} on {label}, where {scale}."
    tested = [pair for pair in pairs if pair.interval]
    if not tested:
        weekly = everything.scores.settings.pairing == "same_week"
        return first, (
            "To tell whether they differ by more than each varies by itself, ask both engines at "
            f"least two prompts twice each{' in one week' if weekly else ''}."
        )
    differing = [pair for pair in tested if pair.differs]
    lead = max(differing or tested, key=lambda pair: pair.gap)
    low, high = lead.interval or (0, 0)
    gap = f"{score(lead.gap, 3)} (95% interval {span(low, high, 'score')})"
    if len(tested) == 1:
        verdict = "agree less" if differing else "are not shown to agree less"
        return (
            first,
            f"{lead.label} {verdict} with each other than with themselves: the gap is {gap}.",
        )
    if not differing:
        return first, (
            "No two engines are shown to agree less with each other than with themselves; the "
            f"widest gap is {gap}, for {lead.label}."
        )
    return first, (
        f"In {len(differing)} of {len(tested)} pairs of engines, the two agree less with each "
        f"other than with themselves, most of all {lead.label}, with a gap of {gap}."
    )


def _figures(overall: Table, engines: int) -> tuple[Figure, ...]:
    row = overall.row(0)
    pairs, compared = (worded(row[key], "count") for key in ("pairs", "comparisons"))
    return (
        Figure(
            "Mean Jaccard between engines",
            worded(row["jaccard"], "score"),
            f"over {compared} {'comparison' if compared == '1' else 'comparisons'} of one prompt",
            {"paired": "yes"},
        ),
        Figure(
            "Pooled Jaccard between engines",
            worded(row["pooled_jaccard"], "score"),
            f"over {pairs} {'pair' if pairs == '1' else 'pairs'} of runs",
            {"paired": "yes"},
        ),
        Figure(
            "Unique prompts",
            worded(row["prompts"], "count"),
            f"on {engines} engines",
            {"paired": "yes"},
        ),
    )


def _how_paired(settings: Settings) -> tuple[str, ...]:
    partner = {
        "all": "every valid run",
        "same_repeat": "the same repeat number",
        "same_week": "that week's valid runs",
    }[settings.pairing]
    unit = "prompt" if settings.aggregation == "prompts" else "pair of runs"
    absence = (
        "leaves both lists of that run's pairs"
        if settings.absence == "drop_item"
        else "counts as not named"
    )
    return (
        f"On each prompt, every valid run of one engine is paired with {partner} of the other, "
        f"within one wording and one period between version boundaries. Each {unit} counts once "
        f"in the matrix. A brand that a run could not observe {absence}.",
        "The gap on one prompt is the mean of the two engines' agreement with themselves, less "
        "their agreement with each other. Engines that answer alike have a gap near zero, however "
        "much each varies. Its interval is Student's t over prompts, widened where they are few.",
    )
