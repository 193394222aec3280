"""A view's answer: what the page, the terminal and the HTML report all draw."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from askagain.model.chart import Chart
from askagain.model.problem import Action, Problem
from askagain.model.table import Table

# What a drill-down narrows a view to, such as {"prompt": "p1", "engine": "Gemini"}.
Focus = Mapping[str, str]
Method = Mapping[str, str | int | float | bool | None]


@dataclass(frozen=True)
class Figure:
    """A headline number, already worded. `runs` narrows the list of runs to those behind it."""

    label: str
    value: str
    detail: str = ""
    runs: Focus | None = None


@dataclass(frozen=True)
class Notice:
    """A sentence or two that the reader must not miss."""

    text: str
    tone: Literal["info", "warning", "good"] = "info"
    _: KW_ONLY
    name: str = ""  # by which a tab can hold it
    heading: str = ""
    runs: Focus | None = None  # those that it rests on
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class Result:
    """`title` is the question, `summary` the answer, and `blocks` the evidence in reading order.

    A view that lacks data has `needs`, which says what would enable it.
    """

    view: str
    title: str
    summary: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    blocks: tuple[Notice | Chart | Table, ...] = ()
    method: Method = field(default_factory=dict)
    how: tuple[str, ...] = ()
    limits: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    needs: Problem | None = None
    _: KW_ONLY
    # The names of the blocks behind each tab of the page. A block in none is always in sight.
    tabs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The runs that a sentence of the summary rests on.
    behind: Mapping[str, Focus] = field(default_factory=dict)
    # A word or two that the page puts before a sentence, so that a long summary can be scanned.
    lead_ins: Mapping[str, str] = field(default_factory=dict)
    # Sentences that say only what the figures do. The page folds them away.
    restated: frozenset[str] = frozenset()

    @property
    def tables(self) -> dict[str, Table]:
        return {block.name: block for block in self.blocks if isinstance(block, Table)}
