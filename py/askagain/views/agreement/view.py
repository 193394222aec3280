"""The agreement result for a study: every two engines, on every prompt that both answered."""

from collections.abc import Sequence
from dataclasses import replace

from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.model.chart import Chart
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Finding, Focus, Method, Result
from askagain.model.study import Settings
from askagain.model.table import Column, Missing, Table
from askagain.model.wording import worded
from askagain.views.agreement import charts, notes
from askagain.views.agreement.coverage import coverage_table
from askagain.views.agreement.engines import EnginePair, engine_pairs
from askagain.views.agreement.lengths import lengths_chart, lengths_table, list_lengths
from askagain.views.agreement.pairing import Side, matchups, sides_of
from askagain.views.agreement.scores import Scores
from askagain.views.agreement.tables import MeasureTables, gaps_table, overall_table
from askagain.views.common.measure_guide import LIMITS, guide_table, how_measured, run_method
from askagain.views.common.measures import MEASURE_OF, MEASURES, chosen_measure, measure_columns
from askagain.views.common.run_pairs import SKIPPING, nouns
from askagain.views.registry import AGREEMENT, NOUNS
from askagain.words import say

# Above this, a rank measure is computed only when it is chosen, exported or on screen.
_MOST_PAIRS_RANKED_AT_ONCE = 400_000
_IN_PLAIN_WORDS = ("jaccard", "overlap", "exact_agreement")
_TABS = {
    "Engines": ("matrix", "engines", "engine_ranks", "overall"),
    "Against chance": ("gap_intervals", "gaps"),
    "Prompts": ("spread", "prompts", "prompt_ranks"),
    "List lengths": ("list_lengths", "lengths"),
    "Coverage": ("coverage",),
    "The measures": ("guide",),
}
_GAP_LIMIT = (
    "The gap speaks of prompts like these, on these days. Each interval stands alone, so among "
    "many pairs of engines one may clear zero by chance."
)


def agreement(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    facts, settings, measure = data.facts, data.study.settings, chosen_measure(focus)
    if settings.pairing == "same_week" and not data.days:
        settings = replace(settings, pairing="all")  # undated runs have no week to pair by
    sides, scores = _paired(data)
    between = [one for one in scores.matchups if one.engine_a != one.engine_b]
    everything = EnginePair("", "", between, scores, measure)
    ranked = any(
        all(any(one.ranking for one in side.answers) for side in side_pair)
        for side_pair in everything.side_pairs
    )
    measures = measure_columns(settings, ties=ranked and _any_tie(sides))
    ready = list(measures)
    if ranked and scores.pairs > _MOST_PAIRS_RANKED_AT_ONCE:
        batches = MEASURE_OF["jaccard"].batch, MEASURE_OF[measure].batch
        ready = [key for key in ready if MEASURE_OF[key].batch in batches]
    for key in ready:
        scores.prepare(key, progress)

    lengths, tables = list_lengths(facts, sides), MeasureTables(measures, ready)
    pairs = engine_pairs([one.engine for one in lengths], scores, measure)
    rows = [EnginePair(one.engine_a, one.engine_b, [one], scores, measure) for one in between]
    prompts, engines = tables.prompts(rows), tables.engines(pairs)
    result = Result(
        AGREEMENT.name,
        AGREEMENT.title(data.study),
        blocks=(prompts, engines),
        method=policies(settings, measure),
        how=(*_how_paired(settings), *how_measured(settings, ranked=ranked)),
        limits=(*LIMITS, _GAP_LIMIT),
        needs=notes.needs(data, len(lengths), paired=bool(between)),
        tabs=_TABS,
    )
    if result.needs:
        return result
    label, noun = measures[measure].label, NOUNS[settings.items]
    summary, scored = _summary(everything, pairs, label, settings), everything.pairs(measure)
    if empty := notes.empty_lists(sides, settings):
        summary.append(empty)
    ranks_ready = ranked and any(MEASURE_OF[key].ranked for key in ready)
    blocks: list[Finding | Chart | Table | None] = [
        SKIPPING if empty else None,
        *notes.notes(data, sides, everything, ranked=ranked),
        charts.matrix_chart(pairs, label) if scored else None,
        charts.gap_chart(pairs, label) if any(pair.interval for pair in pairs) else None,
        gaps_table(pairs, label) if any(pair.gaps for pair in pairs) else None,
        engines,
        tables.engine_ranks(pairs) if ranks_ready else None,
        charts.spread_chart(scores, pairs, measure, label) if scored else None,
        prompts,
        tables.prompt_ranks(rows) if ranked else None,
        lengths_chart(facts, lengths, noun),
        lengths_table(facts, lengths, noun),
        coverage_table(data),
        overall_table(everything),
        guide_table(),
    ]
    return replace(
        result,
        summary=tuple(summary),
        figures=_figures(everything, measures[measure], len(lengths)),
        blocks=tuple(block for block in blocks if block is not None),
    )


@kept
def _paired(data: Dataset) -> tuple[list[Side], Scores]:
    """Cached, so that choosing another measure computes only that measure."""
    sides = sides_of(data)
    return sides, Scores(data.facts, matchups(data, sides), data.study.settings)


def policies(settings: Settings, measure: str = "jaccard") -> Method:
    return {
        "measure": measure,
        **run_method(settings),
        "aggregation": settings.aggregation,
        "confidence": 0.95,
    }


def _any_tie(sides: Sequence[Side]) -> bool:
    # A ranking with as many groups as items has no tie, so its groups need no check.
    return any(
        len(group) > 1
        for side in sides
        for _, _, items, ranking, _ in side.answers
        if ranking and len(ranking) < len(items)
        for group in ranking
    )


def _summary(
    everything: EnginePair, pairs: Sequence[EnginePair], label: str, settings: Settings
) -> list[Finding]:
    measure = everything.measure
    if isinstance(mean := everything.mean(measure), Missing):
        return [Finding("agreement.undefined", {"measure": label, "reason": mean.reason})]
    values, basis = {"mean": mean, "measure": label, **nouns(settings)}, everything.basis(measure)
    if MEASURE_OF[measure].lowest < 0:
        shared = {**values, "shared": everything.mean("rank_shared")}
        first = Finding("agreement.correlation", values, basis)
        rest = [Finding("agreement.shared", shared, basis)]
    else:
        kind = measure if measure in _IN_PLAIN_WORDS else "mean"
        first, rest = Finding(f"agreement.{kind}", values, basis), []
    rest.append(_gap_finding([pair for pair in pairs if pair.interval], settings))
    return [first, *(replace(one, restates=True) for one in rest)]


def _gap_finding(tested: Sequence[EnginePair], settings: Settings) -> Finding:
    if not tested:
        weekly = settings.pairing == "same_week"
        return Finding("agreement.untested_weekly" if weekly else "agreement.untested")
    differing = [pair for pair in tested if pair.differs]
    lead = max(differing or tested, key=lambda pair: pair.gap)
    kind = f"agreement.{'two' if len(tested) == 1 else 'many'}_{'differ' if differing else 'alike'}"
    values = {"a": lead.a, "b": lead.b, "differing": len(differing), "tested": len(tested)}
    return Finding(kind, values, lead.gap_basis() if differing or len(tested) == 1 else None)


def _figures(everything: EnginePair, column: Column, engines: int) -> tuple[Figure, ...]:
    """In the chosen measure, formatted as its `column` is."""
    measure, name = everything.measure, MEASURES[everything.measure]
    scored, basis = everything.tallies(measure), everything.basis(measure)
    counts = {"comparisons": len(scored), "pairs": everything.pairs(measure), "engines": engines}
    mean, pooled = (
        worded(everything.mean(measure, by), column.kind) for by in ("prompts", "pairs")
    )
    return tuple(
        Figure(label, value, say(f"agreement.{detail}", **counts), basis)
        for label, value, detail in (
            (f"{name} between engines, mean", mean, "comparisons"),
            (f"{name} between engines, pooled", pooled, "pairs"),
            ("Unique prompts", worded(len({one.prompt for one in scored}), "count"), "engines"),
        )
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
        f"in each engine's leading version and the latest wording. Each {unit} counts once in the "
        f"matrix. A brand that a run could not observe {absence}.",
        "The gap on one prompt is the mean of the two engines' agreement with themselves, less "
        "their agreement with each other. Engines that answer alike have a gap near zero, however "
        "much each varies. Its interval is Student's t over prompts, widened where they are few.",
    )
