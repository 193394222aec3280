"""What the page's forms offer: the loaded study's engines, prompts, names and hints."""

from collections import Counter
from itertools import chain

from askagain.bridge.replies import (
    BrandHints,
    LabelHints,
    NameCount,
    Span,
    StudyFacts,
    UndeclaredChange,
)
from askagain.dataset.cells import PROMPT_TRAITS
from askagain.dataset.filters import filters_in_force
from askagain.dataset.windows import report_windows, week_of
from askagain.model.ordering import natural
from askagain.model.reading import Choice, grouped
from askagain.model.run import VALID
from askagain.model.wording import day_span, long_date
from askagain.study.locks import changed_since_lock
from askagain.views.registry import VIEWS
from askagain.workspace.shown import file_name_parts
from askagain.workspace.state import Loaded

_MOST_NAMES = 200
_MOST_HINTS = 30
_MOST_REPEATS = 100


def facts(loaded: Loaded) -> StudyFacts:
    data, runs = loaded.everything, loaded.reading.runs
    details = {id(run.details): run.details for run in runs}.values()
    traits = {
        name: {getattr(prompt, name) for prompt in data.prompts.values()}
        | {found.get(name, "") for found in details}
        for name in PROMPT_TRAITS
    }
    repeats = {run.run for run in runs}
    windows = report_windows(loaded.filtered.days, data.study)
    days = loaded.filtered.days
    weeks = {week_of(day, data.study.settings.week_start) for day in days}
    return StudyFacts(
        titles={name: view.title(data.study) for name, view in VIEWS.items()},
        study=loaded.merged,
        runs=len(runs),
        reports=grouped(loaded.reading.reports),
        warnings=len(loaded.warnings),
        engines=tuple(data.engines),
        prompts=tuple(Choice(key, prompt.text) for key, prompt in data.prompts.items()),
        traits={name: tuple(sorted(filter(None, values))) for name, values in traits.items()},
        repeats=tuple(sorted(repeats, key=natural)) if len(repeats) <= _MOST_REPEATS else (),
        first_day=data.days[0] if data.days else None,
        last_day=data.days[-1] if data.days else None,
        windows=tuple(
            Choice(start.isoformat(), f"{long_date(start)} to {long_date(end)}")
            for start, end in reversed(windows)
            if any(start <= day <= end for day in days)
        ),
        file_name_parts=file_name_parts(loaded.filtered),
        weeks=tuple(Span(*week, day_span(*week)) for week in sorted(weeks, reverse=True)),
        filters=tuple(filters_in_force(data.study)),
        any_branded=bool(data.branded or data.branded_wordings),
        changed_since_lock=tuple(changed_since_lock(loaded.merged)),
        undeclared=tuple(
            UndeclaredChange(one.day, one.kind, one.description, one.engine, one.prompt)
            for one in data.boundaries
            if one.day and not one.declared
        ),
    )


def _named(loaded: Loaded) -> Counter[str]:
    valid = [coded for coded in loaded.coding.runs if coded.run.status == VALID]
    return Counter(chain.from_iterable([coded.brands or () for coded in valid]))


def named_brands(loaded: Loaded) -> tuple[NameCount, ...]:
    """The tracked brands, then the most named others."""
    return _most_named(_named(loaded), loaded)


def _most_named(named: Counter[str], loaded: Loaded) -> tuple[NameCount, ...]:
    most = sorted(named, key=lambda name: (-named[name], name))[:_MOST_NAMES]
    names = dict.fromkeys([*loaded.coding.tracked, *most])
    return tuple(NameCount(name, named[name]) for name in names)


def brand_hints(loaded: Loaded) -> BrandHints:
    from askagain.coding.brands.suggestions import likely_duplicates

    named = _named(loaded)
    merged = [
        tuple(dict.fromkeys([name, *spellings]))
        for name, spellings in sorted(loaded.coding.spellings.items(), key=lambda s: -named[s[0]])
    ]
    return BrandHints(
        _most_named(named, loaded),
        tuple(likely_duplicates(named)[:_MOST_HINTS]),
        tuple(group for group in merged if len(group) > 1)[:_MOST_NAMES],
        sum(coded.flagged for coded in loaded.coding.runs),
    )


def label_hints(loaded: Loaded) -> LabelHints:
    from askagain.ingest.combine.similar_engines import similar_engine_labels

    statuses = Counter([run.status for run in loaded.reading.runs])
    del statuses[VALID]
    return LabelHints(
        tuple(similar_engine_labels(loaded.everything.engines)),
        tuple(NameCount(*found) for found in statuses.most_common(_MOST_HINTS)),
    )
