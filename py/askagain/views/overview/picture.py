"""All that the Overview knows of a study, as records. Each part is found on demand."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from askagain.coding.matcher.terms import spelling
from askagain.dataset.cells import Dataset
from askagain.dataset.outcomes import mentions
from askagain.dataset.scope import period_of, scope_of
from askagain.dataset.windows import Window
from askagain.model.result import Focus
from askagain.views.overview.contests import Contest, Segment, by_gap, contests, segments
from askagain.views.overview.standing import Leaderboard, leaderboard, observing
from askagain.views.report.shifts import Shift, lasting_shifts
from askagain.views.sources.pages import OwnPage, Source, first_to_pursue, own_pages
from askagain.views.visibility.roster import compared_brands

LEAST_MISSED = 2  # one answer is an anecdote
_MOST_PAGES = 5
_FEW = 1 / 3  # of the prompts; a target named on no more may be in only part of the roster's market


class Market(NamedTuple):
    """The small part of the roster on which the target is named at all."""

    prompts: frozenset[str]
    asked: int
    topics: Sequence[str]  # empty unless choosing them would leave some prompts out


class Picture:
    def __init__(self, data: Dataset) -> None:
        self.data, self.target = data, data.study.target
        self.scope = scope_of(data, period_of(data))
        self.brands = compared_brands(data)
        self._segments: dict[str, list[Segment]] = {}

    @cached_property
    def boards(self) -> list[Leaderboard]:
        """One for each engine on which brands were captured."""
        found = [leaderboard(self.data, sample, self.brands) for sample in self.scope.leading]
        return [board for board in found if board.standings]

    @cached_property
    def days(self) -> Window | None:
        """The first and last day behind any leaderboard."""
        days = [day for board in self.boards for day in board.sample.days or ()]
        return Window(min(days), max(days)) if days else None

    @property
    def runs(self) -> Focus:
        """Those behind the target's rate on every engine."""
        focus = {"leading": "yes"}
        if window := self.scope.window:
            focus |= {"window_start": str(window.start), "window_end": str(window.end)}
        return observing(focus, self.target) if self.target else focus

    @cached_property
    def contests(self) -> list[Contest]:
        return sorted([c for board in self.boards for c in contests(self.data, board)], key=by_gap)

    @cached_property
    def losses(self) -> list[Contest]:
        return [one for one in self.contests if one.gap > 0]

    @cached_property
    def wins(self) -> list[Contest]:
        """Prompts on which the target is named, and no rival more often. The clearest first."""
        return sorted([one for one in self.contests if one.gap <= 0], key=lambda one: one.gap)

    def segments(self, trait: str) -> list[Segment]:
        """Empty unless the trait, one of `TRAITS`, divides the prompts."""
        if trait not in self._segments:
            self._segments[trait] = segments(self.data, self.boards, trait)
        return self._segments[trait]

    @cached_property
    def shifts(self) -> list[Shift]:
        window = self.scope.window
        return lasting_shifts(self.data, window) if window else []

    @cached_property
    def citation_shifts(self) -> list[Shift]:
        window = self.scope.window
        return lasting_shifts(self.data, window, "own_citation") if window else []

    @cached_property
    def pages(self) -> list[Source]:
        """The first few pages to pursue: one of a site, on the engine where it is missed most."""
        prompts = self.market.prompts if self.market else self.data.prompts
        found = [p for b in self.boards for p in first_to_pursue(self.data, b.sample, prompts)]
        best: dict[str, Source] = {}
        for page in sorted(found, key=lambda one: (-one.missed, -one.cited, one.address)):
            if page.missed < LEAST_MISSED or len(best) == _MOST_PAGES:
                break
            if (
                page.domain not in best
                and self.is_missed_in_market(page)
                and not self._is_owned(page)
            ):
                best[page.domain] = page
        return list(best.values())

    def is_missed_in_market(self, page: Source) -> bool:
        return 2 * sum(self.in_market(coded.run.prompt) for coded in page.missing) > page.missed

    def _is_owned(self, page: Source) -> bool:
        """Whether its site bears a brand's or the engine's name, though nobody declared it."""
        label = spelling(page.domain.partition(".")[0])
        named = {brand for coded in page.citing for brand in coded.brands or ()}
        owners = {*self.brands, *named, *page.sample.engine.replace("_", " ").split()[:1]}
        return label in map(spelling, owners)

    @cached_property
    def own_pages(self) -> list[OwnPage]:
        """Of the engines whose search results were captured."""
        searched = [
            b.sample for b in self.boards if any(c.run.search_results for c in b.sample.valid)
        ]
        return [page for sample in searched for page in own_pages(self.data, sample)]

    @cached_property
    def market(self) -> Market | None:
        """None unless the target is named on few prompts, but on some."""
        target = self.target or ""
        cells = [cell for sample in self.scope.leading for cell in sample.cells]
        asked = {c.prompt for c in cells if any(mentions(r, target) is not None for r in c.valid)}
        named = {c.prompt for c in cells if any(mentions(r, target) for r in c.valid)}
        if not named or len(named) > _FEW * len(asked):
            return None
        topic_of = {prompt: self.data.prompts[prompt].topic for prompt in asked}
        topics = {topic_of[prompt] for prompt in named}
        narrows = "" not in topics and not topics.issuperset(topic_of.values())
        return Market(frozenset(named), len(asked), sorted(topics) if narrows else [])

    def in_market(self, prompt: str) -> bool:
        """Findings and steps keep to the market, so that they do not speak of another trade."""
        return self.market is None or prompt in self.market.prompts
