"""How each answer treats a brand. A decision beats the data's column, which beats the rule."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from askagain.answers.statements import Statements
from askagain.coding.stance.rule import guess
from askagain.dataset.columns import Numbers
from askagain.dataset.facts import Facts
from askagain.model.run import RECOMMENDING, Stance, StanceGuess

STANCES: tuple[Stance, ...] = get_args(Stance)


class Treatment(NamedTuple):
    stance: Stance
    basis: Literal["rule", "data", "decision"]
    quote: str  # a sentence that names the brand, with its Markdown


def statements(facts: Facts, row: int) -> Statements:
    coded = facts.runs[row]
    answer = coded.run.answer or ""
    names = [one[:3] for one in facts.coding.mentions(coded.run)]
    # A name from the data's own list is no tracked brand, so the matcher did not look for it.
    for brand in set(coded.brands or ()).difference(name for name, *_ in names):
        spelt = re.finditer(rf"(?i)(?<!\w){re.escape(brand)}(?!\w)", answer)
        names += [(brand, *found.span()) for found in spelt]
    return _parsed(answer, tuple(names))


_parsed = lru_cache(maxsize=512)(Statements)


def guessed(facts: Facts, row: int, brand: str) -> StanceGuess:
    """By the rule alone."""
    run = facts.runs[row].run
    prompt = facts.texts[facts.cell.at(row)] or run.prompt
    known, key = facts.coding.guesses, (run.answer or "", prompt, brand)
    if key not in known:
        known[key] = guess(statements(facts, row).of(brand), prompt, key[0])
    return known[key]


def treatment(facts: Facts, row: int, brand: str) -> Treatment:
    """Of a brand that the run names."""
    coded, decided = facts.runs[row], facts.decisions.get(brand, {}).get(row)
    stance, quote = guessed(facts, row, brand)
    if brand not in coded.judged:
        return Treatment(stance, "rule", quote)
    # A bare yes or no leaves the finer stance to the rule.
    if brand in coded.recommended:
        stance = stance if stance in RECOMMENDING else "option"
    elif stance != "against":
        stance = "passing"
    stance = next((one for one in STANCES if decided and one == decided.decision), stance)
    return Treatment(stance, "decision" if decided and decided.origin != "data" else "data", quote)


def can_tell(facts: Facts, rows: Numbers, brand: str) -> Numbers:
    """The rows that have text, or a verdict on the brand."""
    return rows[(facts.has_text | facts.judged.holding([brand]))[rows]]


def in_drawn_order(facts: Facts, rows: Numbers) -> Numbers:
    """Any first few are a random sample, and stay one when other runs are added."""
    return rows[np.argsort(facts.lots[rows], kind="stable")]
