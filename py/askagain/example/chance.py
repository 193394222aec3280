"""Random choices that come out the same on every Python version and platform."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Built on `Random.random` alone, the one method whose stream Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self.share = Random(seed).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.share() * len(options))]
