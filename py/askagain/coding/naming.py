"""The brands that one run names, and the steps that amend them whatever their source."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from askagain.model.run import Ranking

NOBODY: frozenset[str] = frozenset()


class Naming(NamedTuple):
    """The brand fields of a coded run. `doubted` holds the brands whose match awaits a reviewer."""

    brands: tuple[str, ...] | None
    ranking: Ranking | None = None
    unknown: frozenset[str] = NOBODY
    recommended: frozenset[str] = NOBODY
    doubted: frozenset[str] = NOBODY

    def with_brand(self, brand: str) -> "Naming":
        """The brand gets no rank, since nothing says where it stood."""
        brands = self.brands or ()
        if brand in brands:
            return self
        unknown = self.unknown - {brand} if brand in self.unknown else self.unknown
        return Naming((*brands, brand), self.ranking or None, unknown, *self[3:])

    def without(self, gone: frozenset[str]) -> "Naming":
        return Naming(
            tuple(brand for brand in self.brands or () if brand not in gone),
            self.ranking and _regrouped([b for b in tie if b not in gone] for tie in self.ranking),
            self.unknown - gone,
            self.recommended - gone,
            self.doubted - gone,
        )

    def rolled_up(self, roots: Mapping[str, str]) -> "Naming":
        """`roots` maps each variant to the brand at the top of its family."""
        if self.brands is None or (roots.keys().isdisjoint(self.brands) and not self.unknown):
            return self

        def rolled(names: Iterable[str]) -> list[str]:
            return [roots.get(name, name) for name in names]

        brands = tuple(dict.fromkeys(rolled(self.brands)))
        return Naming(
            brands,
            self.ranking and _regrouped(map(rolled, self.ranking)),
            frozenset(rolled(self.unknown)).difference(brands) if self.unknown else NOBODY,
            frozenset(rolled(self.recommended)) if self.recommended else NOBODY,
            frozenset(rolled(self.doubted)) if self.doubted else NOBODY,
        )


NOT_CAPTURED = Naming(None)


def _regrouped(groups: Iterable[list[str]]) -> Ranking:
    seen: set[str] = set()
    ranking = []
    for group in groups:
        if fresh := set(group) - seen:
            seen |= fresh
            ranking.append(tuple(sorted(fresh)))
    return tuple(ranking)
