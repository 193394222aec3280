"""An item of a pasted list, and the name that it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from askagain.answers.links import FOOTNOTE, LINK, links_in
from askagain.answers.lists import AWARD_LABEL, mark_of
from askagain.ingest.cell_words import is_nothing, trimmed
from askagain.ingest.contents import engine_in
from askagain.ingest.ledger import Ledger
from askagain.ingest.tables.list_cells import BadList, guess_separator, is_literal, names_in

# The label of a list that stands on one line, as in "Engine A: Acme, Birch".
LABEL = r"([^:|\t\[{]{1,80}):(?!//|\d+(?:[/,;|]|$))(?:\*\*(?=\s))?\s*"

_SUPERSCRIPT = r"[¹²³⁴⁵⁶⁷⁸⁹]{1,9}+(?!\w)"
_DESCRIPTION = r"\s[-–—|→]\s|\s[⭐★]|—|:(?:\s|$)|\s\|$"
_CLAUSE = (
    r", (?=[a-z]+ )|(?<=[a-z]{3})\. | (?:is|are|has|offers|provides|remains|stands|works|suits"
    r"|excels|gives|lets|if|ist|bietet|est|es|er) "
)
_SHORTENED = r"(?i)(?:\b(?:inc|co|corp|ltd|bros|jr|llc)|\.\w)\.$"
_AND = r"and|or|und|oder|og|och|et"
_TIE = r"\*\*(?: ?[/=] ?|,? (?:and|or|&) |, )\*\*"


class Item(NamedTuple):
    text: str
    number: int | None
    row: int
    note: str = ""  # what stood in brackets after the name
    ends_line: bool = False  # last in a one-line list, so "A and B" may be two names


@dataclass
class Typed:
    """One pasted list: either parsed `items`, or a `cell` of names that is split later."""

    label: str
    row: int
    items: list[Item] = field(default_factory=list)
    cell: str | None = None
    engine: str = ""
    day: str = ""
    is_marked: bool = False  # its items had numbers or bullets

    @property
    def names(self) -> set[str]:
        return {item.text.casefold() for item in self.items}


class ItemReader:
    """Reads the items of one text. `pasted` says which quick tool it is from, if any."""

    def __init__(self, ledger: Ledger, pasted: str, list_separator: str | None) -> None:
        self.ledger, self.addresses = ledger, pasted == "addresses"
        self.is_compared = pasted in ("lists", "addresses")
        self.has_bars = False  # if | separates the names, a comma is part of a name
        self._has_separator = bool(list_separator)

    def each(self, texts: Sequence[str], row: int) -> list[Item]:
        """One item for each text that is not blank."""
        found = []
        for text in map(trimmed, texts):
            number, mark = mark_of(text)
            words, note = text[mark:], ""
            if self.addresses:
                name = next(iter(links_in(words) if "](" in words else ()), name_in(words))
            else:
                name = name_in(words, is_marked=bool(mark))
                if mark and (noted := re.fullmatch(r"([^(]+?) (\((?![^)]*\), [A-Z]).*)", name)):
                    name, note = noted.groups()
            if name and not is_nothing(name):
                found.append(Item(name, number, row, note))
        return found

    def in_line(self, text: str, row: int) -> list[Item]:
        """The items of a list that stands on one line."""
        try:
            return self._split(text, row)
        except BadList:
            remedy = "Close its brackets and quotes, or write the names with commas between them."
            message = "This starts like a list in brackets, but is not one."
            raise self.ledger.error("quick_row", message, remedy, row) from None

    def _split(self, text: str, row: int) -> list[Item]:
        text = trimmed(text)
        if mark_of(text)[0] is not None:
            text = re.sub(r"(?:[,;|]|(?<!\s))\s++(?=\d{1,3}[.)]\s)", "|", text)
        if is_literal(text):
            return self.each(names_in(text, ","), row)
        text = FOOTNOTE.sub("", text)
        if not self.addresses:
            text = LINK.sub(r"\1", text)
        if not self.addresses and not re.search(r"[|;,]", text):
            text = re.sub(r"[、，]| > ", "|", text)
        separator = guess_separator([text])
        if separator == "|" and "|" not in text:
            separator = ","
        # Do not split at a separator inside brackets.
        guarded = re.sub(r"\([^()]*\)", lambda inside: inside[0].replace(separator, "\0"), text)
        names = [unquoted(name.replace("\0", separator)) for name in names_in(guarded, separator)]
        if is_closed := len(names) > 1 and re.match(f"(?:{_AND}|&) ", names[-1]):
            names[-1] = names[-1].partition(" ")[2]
        items = self.each(names, row)
        if items and separator != "|" and not is_closed and not text.endswith('"'):
            items[-1] = items[-1]._replace(ends_line=True)
        return items

    def fill(self, one: Typed, text: str) -> None:
        """Fill a list from the text after its label. Names between bars are kept as typed."""
        if (
            self._has_separator
            or is_literal(text)
            or is_nothing(text)
            or (self.has_bars and not re.search(r"\*\*|\]\(|;", text))
        ):
            bare = re.sub(r'(?:^|(?<=\|))\s*"([^"|]*)"\s*(?=\||$)', r"\1", unquoted(text))
            one.cell = text if is_literal(text) else bare
        else:
            one.items = self.in_line(text, one.row)

    def drop(self, row: int, reason: str, cells: Sequence[str]) -> None:
        self.ledger.rows_read += 1
        self.ledger.set_aside(row, reason, " ".join(cells))


def with_colon(line: str) -> str:
    """Replace a dash or full-width colon after an engine or run label with a plain colon."""
    found = re.match(r"(\w[\w .-]{0,30}?)(?:： ?| [-–—] (?=[A-Z][^,;|]{0,40}[,;|] ?[A-Z]))", line)
    is_run = found and re.fullmatch(r"(?i)(?:run|r|list|try|day|week) ?\d+", found[1])
    if found and (is_run or engine_in(found[1])):
        return f"{found[1]}: {line[found.end() :]}"
    return line


def name_in(text: str, *, is_marked: bool = False) -> str:
    """The name that an item opens with, without its markup, label and description."""
    text = re.sub(_SUPERSCRIPT, "", LINK.sub(r"\1", FOOTNOTE.sub("", text[:2000])))
    text = re.sub(r"^(?:[^\w\s\x21-\x7e“‘«¡¿€£]|\s)+", "", text.replace("__", "**"))
    if labelled := re.match(rf"[*_]*{AWARD_LABEL}[*_]* +(?=\S)", text):
        rest = text[labelled.end() :]
        # "Best overall: Acme" names Acme, but "Best Buy: wide choice" does not name a choice.
        if re.match(r"\*\*|[A-Z]\S*(?: [^a-z]\S*)*(?:$|[,.:]| [-–—(]| is )", rest):
            text = "**" * (rest.count("**") % 2) + rest
    if is_marked:
        text = re.sub(r"^(?:The|Try|Consider) (?=\*\*)", "", text)
    if bold := re.match(r"(\*{1,3})([^*]+)\1(?! ?= )", re.sub(_TIE, " = ", text)):
        text = bold[2]
    text = re.split(_DESCRIPTION, text.replace("**", ""), maxsplit=1)[0]
    if is_marked:
        text = re.split(_CLAUSE, text, maxsplit=1)[0].replace(" / ", " = ")
    text = trimmed(re.sub(r"\\(?=\W)", "", text)).rstrip(",;")
    return text if re.search(_SHORTENED, text) else text.removesuffix(".")


def unquoted(name: str) -> str:
    return re.sub(r'^\s*"([^"]*)"\s*$', r"\1", name)


def settled(lists: Sequence[list[Item]]) -> list[str]:
    """Resolve "A and B" and bracketed notes in place, from all lists. Returns the texts split."""
    known = {item.text.casefold() for items in lists for item in items if not item.ends_line}
    # A name that two different pairs share is a name by itself, as in "A and B" and "B and C".
    ends = {item.text.casefold() for items in lists for item in items if item.ends_line}
    halves = Counter(half for text in ends for half in set(re.split(f" (?:{_AND}) ", text)))
    known.update(half for half, count in halves.items() if count > 1)
    parted = []
    for items in sorted(lists, key=len, reverse=True):
        # Brackets that tell two items of a list apart are part of their names.
        noted = {(item.text, item.note) for item in items if item.note}
        twice = {text for text, _ in noted if sum(text == other for other, _ in noted) > 1}
        items[:] = [
            item._replace(text=f"{item.text} {item.note}".strip()) if item.text in twice else item
            for item in items
        ]
        last = items[-1] if items and items[-1].ends_line else None
        pair = last and re.fullmatch(f"(.+?) (?:{_AND}) (.+)", last.text)
        if last and pair and last.text.casefold() not in known:
            names = pair.groups()
            if len(items) > 1 or not known.isdisjoint(map(str.casefold, names)):
                items[-1:] = [last._replace(text=name) for name in names]
                parted.append(last.text)
                known.update(map(str.casefold, names))
    return parted
