"""Tables with one 0/1 column per brand."""

import re
from collections import Counter
from collections.abc import Sequence

from askagain.ingest.cell_words import is_nothing, truth
from askagain.ingest.files.grid import Grid, text_of
from askagain.ingest.ledger import quoted
from askagain.ingest.tables.fields import Fields
from askagain.ingest.tables.listed_brands import Entries
from askagain.model.run import Absence, Listed

_NOT_BRANDS = (
    r"(is|has|had|was|in|n|num|used)_.*|.*_(count|score|flag|no|used|enabled)"
    r"|cited|branded|cached|retr(y|ies)"
)
_AFFIX = r"^(?:brands?|mentions?|mentioned)[_:.]\s*|[_ .](?:mentioned|mention|named)\??$"


def flag_headings(grid: Grid, taken: Sequence[str]) -> list[str]:
    """The unclaimed columns that hold mostly 0 and 1, or yes and no."""
    found = []
    for heading in grid.columns:
        if heading in taken or re.fullmatch(_NOT_BRANDS + r"|column \d+", heading.casefold()):
            continue
        if grid.nested and not _may_name_a_brand(heading):
            continue
        kinds = Counter(
            truth(text) is not None for text in grid.sample(heading) if not is_nothing(text)
        )
        if kinds[True] > 2 * kinds[False]:
            found.append(heading)
    is_switch = (h == brand_of(h) and h.islower() and len(set(grid.sample(h))) == 1 for h in found)
    return [] if grid.nested and all(is_switch) else found


def _may_name_a_brand(path: str) -> bool:
    """JSON is full of small numbers and switches, so the field has to say what it is."""
    name = brand_of(path)
    is_plain = not re.search(r"[._]|^[a-z]+[A-Z]", path) or path[0].isupper()
    return "[]" not in path and (name != path or is_plain)


def brand_of(heading: str) -> str:
    return re.sub(_AFFIX, "", heading, flags=re.IGNORECASE) or heading


def from_flags(fields: Fields, headings: Sequence[str]) -> list[Entries | None]:
    marks = {text_of(cell).casefold() for h in headings for cell in set(fields.grid.columns[h])}
    # Where the only marks are ticks, a blank is the way to say no.
    blank: Absence = "not_mentioned" if marks <= {"", "x", "✓", "✔"} else "unobserved"
    if "" in marks and blank == "unobserved" and not any(truth(mark) is False for mark in marks):
        fields.ledger.warn(
            "blank_flags",
            "The brand columns hold no 0, and a blank counts as not observed.",
            "Fill the blanks with 0 where the brand was not named.",
            doubt=True,
        )
    for heading in fields.grid.columns:
        is_unread = heading not in headings and heading not in fields.headings.values()
        if is_unread and {"0", "1"} & set(sample := fields.grid.sample(heading)):
            odd = next((text for text in sample if truth(text) is None), None)
            fields.ledger.warn(
                "not_a_brand",
                "This column was not read as a brand"
                + (f": it holds {quoted(odd)}." if odd else "."),
                "If it is one, head it with the brand's name and use only 0 and 1.",
                column=heading,
            )
    columns = []
    for heading in headings:
        own = Fields(fields.grid, {"flag": heading}, fields.options, fields.ledger)
        name = brand_of(heading)
        states = {
            True: Listed(name),
            False: Listed(name, absence="not_mentioned"),
            None: Listed(name, absence=blank),
        }
        columns.append(map(states.__getitem__, own.truths("flag")))
    return list(zip(*columns, strict=True))
