"""What one mention shows: its place in the layout, and the cues in its clause."""

import re
from functools import cached_property

from askagain.answers.statements import Statement
from askagain.coding.stance import cues

_CLAUSE = 140  # characters on either side of a name


class Signs:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.before = cues.CLAUSE_END.split(statement.own_before[-_CLAUSE:].lower())[-1]
        self.after = cues.CLAUSE_END.split(statement.own_after[:_CLAUSE].lower())[0]
        self.clause, self.heading = f"{self.before} {self.after}", statement.heading.lower()
        self.details = statement.details[: 3 * _CLAUSE].lower()

    # Layout

    @property
    def leads(self) -> bool:
        return self.statement.leads

    @property
    def opens(self) -> bool:
        """Whether the name starts its sentence, or follows a label."""
        before = self.statement.before
        return not re.search(r"[^\W\d]", before) or before.rstrip("*_ ").endswith(":")

    @property
    def is_bold(self) -> bool:
        return self.statement.before.count("**") % 2 == 1 or self.statement.block.kind == "heading"

    @property
    def is_outshone(self) -> bool:
        """Whether the sentence has bold text, and this name neither is bold nor leads."""
        return not (self.is_bold or self.leads) and "**" in self.statement.sentence

    @property
    def is_in_cell(self) -> bool:
        """Whether the name is in a cell of another brand's table row."""
        return self.statement.block.kind == "row" and not self.leads

    @property
    def is_in_brackets(self) -> bool:
        return self.statement.before.count("(") > self.statement.before.count(")")

    @property
    def is_described(self) -> bool:
        """As in “Wren Pro 3: light and cheap”."""
        return bool(re.match(r"[^,.;:(]{0,40}?(?::| [-–—] )", self.statement.after))

    # Words

    @cached_property
    def is_praised(self) -> bool:
        praise = cues.PRAISE.search(self.clause)
        return bool(praise and not cues.NEGATION.search(self.clause, 0, praise.start()))

    @property
    def is_offered(self) -> bool:
        return bool(cues.OFFERS.search(self.before))

    @cached_property
    def is_aside(self) -> bool:
        return bool(cues.ASIDE.search(self.before))

    @cached_property
    def is_source(self) -> bool:
        return bool(cues.SOURCE_AFTER.match(self.after.lstrip("*_ +'’")))

    @property
    def is_for_research(self) -> bool:
        return bool(cues.RESEARCH.search(f"{self.before[-60:]} {self.after[:40]}"))

    @property
    def is_well_known_source(self) -> bool:
        return bool(cues.WELL_KNOWN.fullmatch(self.statement.name.lower()))

    @property
    def is_under_praise(self) -> bool:
        return bool(cues.PRAISE.search(self.heading))

    @property
    def is_under_aside(self) -> bool:
        return bool(cues.ASIDE_HEADING.search(self.heading))
