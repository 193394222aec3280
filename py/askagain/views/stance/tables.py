"""The tables of the stance view."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from askagain.analysis.claims import MOST_SEARCHED, Claim, claims
from askagain.analysis.sayings import MOST_READ, readable
from askagain.analysis.spot_check import shares
from askagain.analysis.stance_findings import basis_of_said
from askagain.analysis.themes import Theme
from askagain.answers.text import plain
from askagain.dataset.counting import pick, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.stances import STANCES, treatment
from askagain.model.grouping import by_key, grouped_by
from askagain.model.selection import ANSWERED, Basis, Event
from askagain.model.table import Column, Link, Missing, Table, Value
from askagain.model.wording import STANCE_WORDS, shortened
from askagain.views.common.columns import (
    BRAND,
    ENGINE,
    PROMPT_TEXT,
    PROMPT_WITH_TEXT,
    Getter,
    count,
    estimate,
    valued,
)

_LONGEST_QUOTE = 220
_MOST_SORTED, _MOST_EXPORTED = 3_000, 20_000  # mentions; finding each one's stance is slow


def shares_table(data: Dataset, brand: str) -> Table:
    def part(name: str, at: int) -> Getter:
        def value(row: dict[str, Any]) -> Value:
            found = getattr(row["shares"], name, row["shares"])
            if isinstance(found, Missing):
                return found
            return None if at and found.low == found.high else float(found[at])

        return value

    def answers(key: str, label: str) -> Column:
        column = count(key, label, opens=lambda row: Basis(row[key]))
        return valued(column, lambda row: len(select(data.facts, row[key])))

    rows = [
        {
            "engine": one.engine,
            "brand": brand,
            "mentions": one.selection.where(Event.of("named", brand)),
            "judged": one.selection.where_known(Event.of("marked", brand)),
            "shares": shares(data, one.selection, brand),
        }
        for one in data.speaking
    ]
    note = "The sample favours doubtful answers, so a share is weighted and not a plain count."
    about = "Of the answers that name the brand, with its 95% interval."
    columns = [
        replace(ENGINE, shown=any(data.engines)),
        replace(BRAND, shown=False),
        answers("mentions", "Answers that name it"),
        answers("judged", "With a verdict"),
        *(
            valued(column, part(name, at))
            for name, label in (("recommended", "Recommended"), ("against", "Advised against"))
            for at, column in enumerate(
                estimate(f"{name}_share", label, "share", about, bounds=name)
            )
        ),
    ]
    return Table.of_rows("shares", "Checked", columns, rows, note=note)


def guesses_table(data: Dataset, rows: Sequence[int], guesses: Sequence[str]) -> Table:
    found = by_key(zip(guesses, rows, strict=True))
    columns = (
        Column("stance", "Stance", shown=False, value=str),
        Column("label", "Stance", value=STANCE_WORDS.__getitem__),
        count(
            "answers",
            "Answers",
            value=lambda one: len(found[one]),
            opens=lambda one: Basis(pick(data.facts, np.array(found[one]))),
        ),
        Column("share", "Share", "share", value=lambda one: len(found[one]) / len(rows)),
    )
    note = f"Of {len(rows):,} answers drawn at random, with any verdicts. No client sees these."
    every = [one for one in STANCES if one in found]
    return Table.of_rows("guesses", "Unchecked guesses", columns, every, note=note)


def _sampled(data: Dataset, brand: str, most: int) -> str:
    every = len(readable(data, brand))
    return f"Counted in a random {most} of the {every:,} answers that name it. " * (every > most)


def _said_columns(data: Dataset, brand: str, most: int) -> tuple[Column, ...]:
    read = min(most, len(readable(data, brand)))
    return (
        count(
            "answers",
            "Answers",
            f"Of the {read:,} read.",
            value=lambda one: len(one.said),
            opens=lambda one: basis_of_said(data, one.said),
        ),
        count("read", "Answers read", shown=False, value=lambda _: read),
        Column("quote", "For example", value=lambda one: shortened(one.quote, _LONGEST_QUOTE)),
    )


def themes_table(data: Dataset, found: Sequence[Theme], brand: str) -> Table:
    answers, read, quote = _said_columns(data, brand, MOST_READ)
    columns = (
        Column("theme", "Theme", value=lambda one: one.phrase),
        answers,
        read,
        Column("share", "Of its mentions", "share", value=lambda one: len(one.said) / one.read),
        Column("others", "Of its rivals'", "share", value=lambda one: one.others),
        quote,
    )
    return Table.of_rows(
        "themes",
        f"What is said of {brand} more than of others",
        columns,
        found,
        note=_sampled(data, brand, MOST_READ) + "The report has the clearest.",
    )


def claims_table(data: Dataset, brand: str) -> Table:
    found = claims(data, brand)
    alike = grouped_by(found, lambda one: (one.kind, one.unit))
    wrong = {one.figure for one in data.study.wrong_claims if one.brand == brand}

    def others(one: Claim) -> tuple[str, ...]:
        near = filter(one.may_contradict, alike[one.kind, one.unit])
        return tuple(other.figure for other in islice(near, 3))

    answers, read, quote = _said_columns(data, brand, MOST_SEARCHED)
    columns = (
        Column("figure", "Figure", value=lambda one: one.figure),
        Column("kind", "Kind", shown=False, value=lambda one: one.kind),
        answers,
        read,
        Column("others", "Others say", "list", "Figures of the same kind and unit.", value=others),
        quote,
        Column("wrong", "Wrong", "flag", shown=False, value=lambda one: one.figure in wrong),
    )
    return Table.of_rows(
        "claims",
        f"Figures stated of {brand}",
        columns,
        found,
        note=_sampled(data, brand, MOST_SEARCHED) + "Tick those that are wrong.",
    )


def mentions_table(data: Dataset) -> Table:
    facts, brands = data.facts, set(data.brands)
    rows = select(facts, data.selection.where(ANSWERED)).tolist()
    pairs = [
        (row, brand) for row in rows for brand in facts.runs[row].brands or () if brand in brands
    ]

    def of_run(column: Column, name: str) -> Column:
        return valued(column, lambda pair: getattr(facts.runs[pair[0]].run, name))

    def treated(key: str, label: str, part: Getter) -> Column:
        is_quick = len(pairs) <= _MOST_SORTED
        return Column(
            key, label, sortable=is_quick, value=lambda pair: part(treatment(facts, *pair))
        )

    columns = (
        of_run(PROMPT_WITH_TEXT, "prompt"),
        of_run(PROMPT_TEXT, "prompt_text"),
        of_run(ENGINE, "engine"),
        of_run(Column("run", "Run"), "run"),
        valued(Column("day", "Day", "date", shown=False), lambda pair: facts.days[pair[0]]),
        valued(BRAND, lambda pair: pair[1]),
        treated("stance", "Stance", lambda one: one.stance),
        treated("basis", "By", lambda one: one.basis),
        treated("quote", "Sentence", lambda one: shortened(plain(one.quote), _LONGEST_QUOTE)),
        of_run(Column("key", "Key", shown=False), "key"),
    )
    return Table.of_rows(
        "mentions",
        "Each mention",
        columns,
        pairs,
        link=Link("evidence", ("key",)),
        on_request=len(pairs) > _MOST_EXPORTED,
    )
