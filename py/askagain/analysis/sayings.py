"""A random sample of the answers that name a brand, with what each says of it."""

from typing import NamedTuple

from askagain.answers.statements import Statement
from askagain.answers.text import plain
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.stances import in_drawn_order, statements
from askagain.model.selection import Event

MOST_READ = 200  # answers for each brand


class Said(NamedTuple):
    row: int
    statements: list[Statement]

    @property
    def text(self) -> str:
        """The answer's items and sentences about the brand, without the brand's name."""
        return "\n".join(dict.fromkeys(one.own_text for one in self.statements))

    def quote(self, words: str) -> str:
        """The first sentence or line about the brand that holds the words."""
        lines = (
            line for one in self.statements for line in (one.sentence, *one.details.split("\n"))
        )
        return next((text for text in map(plain, lines) if words.casefold() in text.casefold()), "")


@kept
def readable(data: Dataset, *brands: str) -> list[int]:
    """The rows of answers with text that name any of the brands, in a fixed random order."""
    rows = select(data.facts, data.selection.where(Event.of("named", *brands)))
    found: list[int] = in_drawn_order(data.facts, rows[data.facts.has_text[rows]]).tolist()
    return found


@kept
def said_of(data: Dataset, brand: str, most: int = MOST_READ) -> list[Said]:
    return [
        Said(row, statements(data.facts, row).of(brand)) for row in readable(data, brand)[:most]
    ]
