"""Random choices that come out the same on every Python version and platform."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Built on `Random.random` alone, the one method whose stream Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self.share = Random(seed).random

    def below(self, count: int) -> int:
        return int(self.share() * count)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.share() * len(options))]

    def favoured(self, options: Sequence[T]) -> T:
        """A pick with a long tail: the first few options come up most of the time."""
        share = self.share()
        squared = share * share
        return options[int(squared * squared * len(options))]
