"""Tables with one 0/1 column per brand."""

import re
from collections.abc import Sequence

from askagain.ingest.cell_words import truth
from askagain.ingest.files.grid import text_of
from askagain.ingest.roles import BRAND, CITED, MEASURE, NAMED, OURS, RIVAL, SEEN, says
from askagain.ingest.tables.fields import Fields
from askagain.ingest.tables.listed_brands import Entries
from askagain.model.run import Absence, Listed

_LONGEST_HEADING = 200
_NOT_BRANDS = (
    r"^(is|has|had|was|in|used?|column) |(flag|used|enabled|search)$|branded|cached|retr(y|ies)"
    rf"|^(stream|accurate|correct|checked|verified|positive|negative|id|temperature|seed"
    r"|clicks|impressions|year|month|week|top \d+)$"
    rf"|^({MEASURE}|{CITED}|{BRAND}|{OURS}|{NAMED}|{RIVAL}|{SEEN})(s|d|ed|t)?\b| ({MEASURE}|cite)"
)
_PREFIX = rf"^(?:.*\.)?\w*(?:{BRAND}|{NAMED}|{RIVAL})\w*\.|^(?:brands?|mentions?|mentioned)[_:]\s*"
_SUFFIX = r"(?:[_ .]|(?<=[a-z])(?=(?-i:M)))(?:mentioned|mention|named)\??$"


def brand_of(heading: str) -> str:
    if len(heading) > _LONGEST_HEADING:
        return heading
    name = re.sub(f"{_PREFIX}|{_SUFFIX}", "", heading, flags=re.IGNORECASE)
    return heading if name in ("", heading) else name.replace("_", " ")


def is_brand_heading(heading: str, kind: str, *, nested: bool) -> bool:
    """Numbers and JSON's switches are so common that their headings have to look like names."""
    name = brand_of(heading)
    if says(name, _NOT_BRANDS) or "[]" in heading or (nested and "." in name and name.islower()):
        return False
    if kind == "number":
        return name[0].isupper() and (name != heading or not nested)
    return name != heading or not nested or (name[0].isupper() and "." not in name)


def from_flags(fields: Fields, headings: Sequence[str]) -> list[Entries | None]:
    marks = {text_of(cell) for heading in headings for cell in set(fields.grid.columns[heading])}
    # Where nothing is marked as no, a blank is the way to say it.
    says_no = any(truth(mark) is False for mark in marks)
    blank: Absence = "unobserved" if says_no else "not_mentioned"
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
