"""Web and e-mail addresses in answers: places where a name is no mention."""

import re

import numpy as np

from askagain.coding.matcher.arrays import Bytes, Places, Spans, byte_class, skip
from askagain.coding.matcher.folded_text import KINDS
from askagain.coding.matcher.folding import Kind
from askagain.coding.matcher.marks import Marks

_CHARS = r"[^\s<>()\[\]\"`|*\u2014\u201c-\u201f\u3000-\u303f\uff01-\uff20]"
ADDRESS_TAIL = rf"{_CHARS}*+(?:\({_CHARS}*+\){_CHARS}*+)*+"

# Every expression opens with a mark, and is tried only where that stands.
_URL = rf"""://{ADDRESS_TAIL}(?:>? (?:"[^\n]{{0,500}}?"|'[^\n]{{0,500}}?') ?\))?"""
_OTHER_TARGET = r"\](?:\((?!https?://)[^\s()]*+\)|\[[^\]\[\n]*+\](?![(\[]))"
_IMAGE_LABEL = r"!\[[^\]\[\n]*+\](?=\()"
_DEFINITION = r"\]: {0,4}<?(?:https?://|www\.).*"
_ENDINGS = (
    "com|org|net|edu|gov|info|biz|app|dev|xyz|tech|cloud|shop|store|blog|news|online|site|example"
    "|software|tools|health|travel|page|wiki|COM|ORG|NET|(?!js|ts|py|md|vs)[a-z][a-z]"
)
_HOST_REST = r"(?<=www\.)[a-z0-9.-]{0,100}[a-z]"
_DOMAIN_END = (
    rf"\.(?=[a-zCON])(?<=[^\W_]\.)({_HOST_REST}|{_ENDINGS})(?![A-Za-z0-9])(?:/{ADDRESS_TAIL})?"
)
_MAILBOX_END = r"@(?<=\w@)([A-Za-z0-9-]{1,63}\.[A-Za-z][A-Za-z0-9.-]*)"
_LONGEST_NAME = 100

_SPACE = byte_class(lambda code: code == ord(" "))
_IN_LABEL = byte_class(lambda code: code not in b"[\n")
_IN_HOST = byte_class(lambda code: int(KINDS[code]) == Kind.SPACED or code in b".-")
_IN_MAILBOX = byte_class(lambda code: _IN_HOST[code] or code in b"_+")
_CAPITAL = byte_class(lambda code: ord("A") <= code <= ord("Z"))


def stops_inside_words(marks: Marks) -> Places:
    """Full stops with a letter or digit on each side."""
    narrow, stops = marks.narrow, marks.of(".")
    stops = stops[KINDS[narrow[stops + 1]] == Kind.SPACED]
    inside: Places = stops[KINDS[narrow[stops - 1]] != Kind.OTHER]
    return inside


def _matches(pattern: str, text: str, places: Places) -> list[re.Match[str]]:
    """As `finditer` would give them, where a match can start only at one of these places."""
    found, reached, match = [], 0, re.compile(pattern).match
    for place in places.tolist():
        if place >= reached and (one := match(text, place)):
            found.append(one)
            reached = one.end()
    return found


def address_spans(text: str, marks: Marks, stops: Places) -> Spans:
    """Where the addresses are. A brand whose name is a whole bare domain still counts."""
    narrow, colons = marks.narrow, marks.of(":")
    url_starts, url_ends = _spans(_matches(_URL, text, colons[narrow[colons + 1] == ord("/")]))
    label_ends, line_ends = _spans(
        _matches(_DEFINITION, text, colons[narrow[colons - 1] == ord("]")] - 1)
    )
    label_starts = skip(narrow, label_ends, _IN_LABEL, _LONGEST_NAME, -1)
    opens_line = narrow[skip(narrow, label_starts - 1, _SPACE, 3, -1)] == ord("\n")
    opens_line &= narrow[label_starts] == ord("[")
    links = [
        (url_starts - 1, url_ends),
        (label_starts[opens_line], line_ends[opens_line]),
        _spans(_matches(_OTHER_TARGET, text, marks.of("]"))),
        _spans(_matches(_IMAGE_LABEL, text, marks.of("!"))),
    ]
    at_signs, mailbox_ends = _spans(_matches(_MAILBOX_END, text, marks.of("@")))
    mailboxes = skip(narrow, at_signs - 1, _IN_MAILBOX, _LONGEST_NAME, -1) + 1, mailbox_ends
    return Spans(*links, mailboxes, _bare_domains(text, narrow, stops, Spans(*links)))


def _bare_domains(text: str, narrow: Bytes, stops: Places, links: Spans) -> tuple[Places, Places]:
    found = _matches(_DOMAIN_END, text, stops[~links.touch(stops, stops + 1)])
    dots, ends = _spans(found)
    starts = skip(narrow, dots, _IN_HOST, _LONGEST_NAME, -1) + 1
    starts = skip(narrow, starts, _IN_HOST & (KINDS != Kind.SPACED), _LONGEST_NAME)
    for place in np.flatnonzero(_CAPITAL[narrow[starts]]).tolist():
        host_end = found[place].end(1)
        if text[host_end + 1 : host_end + 2].isupper():  # brands with slashes between them
            ends[place] = host_end
    return starts, ends


def _spans(matches: list[re.Match[str]]) -> tuple[Places, Places]:
    return (
        np.fromiter(map(re.Match.start, matches), np.intp, len(matches)),
        np.fromiter(map(re.Match.end, matches), np.intp, len(matches)),
    )
