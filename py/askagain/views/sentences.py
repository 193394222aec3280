"""What the answers say of a brand: the sentences that name it, and any sentiment in the data."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from askagain.answers.text import AnswerText
from askagain.dataset.counting import pick, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.dataset.rates import fraction
from askagain.dataset.samples import together
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Finding, Focus, Result
from askagain.model.selection import ANSWERED, Basis, Event, Selection
from askagain.model.table import Column, Table
from askagain.model.wording import shortened
from askagain.views.common import needs
from askagain.views.common.columns import ENGINE, count, figure_columns
from askagain.views.registry import SENTENCES

_MOST_IN_AN_ANSWER = 200
_LEAST_WORDS = 3  # fewer are a heading or a bare name, which says nothing
_LONGEST_QUOTE = 90  # characters

HOW = (
    "A sentence is the stretch of one line around the brand's name, without list marks, emphasis "
    "and links. Sentences that differ only in capitals are one. Each counts once an answer.",
    "Sentiment is counted only where the data has it.",
)


class Saying(NamedTuple):
    text: str
    rows: set[int]

    def basis(self, facts: Facts) -> Basis:
        return Basis(pick(facts, np.array([*self.rows])))


def _sayings(data: Dataset, naming: Selection, brand: str, progress: Progress) -> list[Saying]:
    """Most repeated first."""
    facts, rows = data.facts, select(data.facts, naming).tolist()
    found: dict[str, Saying] = {}
    for row in reported(rows, len(rows), "Reading the answers", progress):
        run = facts.runs[row].run
        answer = AnswerText(run.answer or "")
        own = [one for one in facts.coding.mentions(run) if one.brand == brand]
        for _, start, end, _ in own[:_MOST_IN_AN_ANSWER]:
            if _says_something(text := answer.sentence(start, end)):
                found.setdefault(text.casefold(), Saying(text, set())).rows.add(row)
    return sorted(found.values(), key=lambda one: (-len(one.rows), one.text))


def _says_something(text: str) -> bool:
    """Whether it is long enough: in words or, for scripts without spaces, in characters."""
    return text.count(" ") >= _LEAST_WORDS - 1 or (len(text) > 12 and max(text) > "\u0e00")


def sentences(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    """For `focus["brand"]`, by default the target."""
    brand = focus.get("brand") or data.target
    title = SENTENCES.title(replace(data.study, target=brand))
    if not brand or not data.speaking:
        lack = needs.no_valid_runs(data) if brand else needs.TARGET
        return Result(SENTENCES.name, title, needs=lack)
    answers = together(data.speaking).where(ANSWERED)
    found = _sayings(data, answers.where(Event.of("named", brand)), brand, progress)
    tables = [_sentences_table(data.facts, found, brand)]
    if brand == data.target and len(sentiment := _sentiment_table(data)):
        tables.append(sentiment)
    summary = (_summary(data, answers, found, brand),)
    return Result(SENTENCES.name, title, summary, (), tuple(tables), {"brand": brand}, HOW)


def _summary(data: Dataset, answers: Selection, found: Sequence[Saying], brand: str) -> Finding:
    if found and len(found[0].rows) > 1:
        text = shortened(found[0].text.removesuffix("."), _LONGEST_QUOTE)
        values = {"text": text, "answers": len(found[0].rows)}
        return Finding("sentences.repeated", values, found[0].basis(data.facts))
    if not any(one.run.answer for one in data.facts.coded(select(data.facts, answers))):
        return Finding("sentences.no_text")
    return Finding("sentences.unrepeated" if found else "sentences.none", {"brand": brand})


def _sentences_table(facts: Facts, found: Sequence[Saying], brand: str) -> Table:
    def engines(one: Saying) -> tuple[str, ...]:
        return tuple(facts.engine.met(np.array([*one.rows])))

    columns = (
        Column("sentence", "Sentence", value=lambda one: one.text),
        count(
            "runs", "Answers", value=lambda one: len(one.rows), opens=lambda one: one.basis(facts)
        ),
        Column("engines", "Engines", "list", value=engines),
    )
    title = f"Sentences that name {brand}"
    note = "Most repeated first. A row opens the answers that say it."
    return Table.of_rows("sentences", title, columns, found, note=note)


def _sentiment_table(data: Dataset) -> Table:
    facts, rows = data.facts, []
    for sample in data.speaking:
        naming = sample.selection.where(data.named)
        given = facts.segment("sentiment").split(select(facts, naming))
        for value in sorted(filter(None, given), key=lambda one: -len(given[one])):
            share = fraction(facts, naming, Event.of("sentiment", value.casefold()))
            rows.append({"engine": sample.engine, "sentiment": value.casefold(), "share": share})
    columns = (
        ENGINE,
        Column("sentiment", "Sentiment"),
        *figure_columns(("share", "hits", "runs"), "Answers", "", lambda row: row["share"]),
    )
    note = f"As the data's own column has it, in answers that name {data.target}."
    return Table.of_rows("sentiment", "Sentiment", columns, rows, note=note)
