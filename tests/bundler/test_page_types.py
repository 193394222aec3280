from dataclasses import dataclass
from datetime import date
from typing import Literal

from bundler.page_types import typescript


@dataclass
class Leaf:
    day: date | None
    kinds: tuple[Literal["a", "b"], ...]


@dataclass
class Tree:
    leaves: dict[str, Leaf]
    size: int | float


def test_a_dataclass_becomes_an_interface_and_so_do_those_inside_it():
    interfaces = {}
    assert typescript(tuple[Tree, ...], interfaces) == "Tree[]"
    assert interfaces == {
        "Tree": ["  leaves: Record<string, Leaf>;", "  size: number;"],
        "Leaf": ["  day: string | null;", '  kinds: ("a" | "b")[];'],
    }
