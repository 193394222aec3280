"""Source labels, which stand beside a sentence to give its source, and other link markup."""

import re
from collections.abc import Iterator

from askagain.answers.edits import Edit
from askagain.answers.links import DEFINITION, FOOTNOTE, LINK, is_image
from askagain.answers.lists import mark_of
from askagain.answers.sentences import STOP

_LINKS = re.compile(rf"{LINK.pattern}(?:[,;]? ?{LINK.pattern})*")
# The commonest link, between words and with a plain address, needs no closer look.
_IN_SENTENCE = re.compile(r"(?<=[^\W_] )\[[^\d\W][^\[\]\n+]*+\]\(http[^\s()]*+\)(?=[.,]? ?\w|\.)")
_SENTENCE_END = re.compile(rf"(?!\?|？){STOP} {{0,2}}$")  # a link may answer a question
_LINE_END = re.compile(r"[ *_]*+(?:[\r\n|]|$)")
# An item's title, as in "**Best for teams.**", which the winner's name follows.
_TITLE = re.compile(r"\*\*(?:Best|Top|For|Cheapest|Runner)\b[^*:–—]{0,40}\*\*\.? *")
_COUNTER = r"\+\d{1,2}(?=[ \t]*+(?:[\r\n]|$)| ?[^\W\d_])"
_LABEL = r"[^\W_][\w&’'-]*+(?:\.[a-z]{2,})*+(?: [^\Wa-z_][\w&’'-]*+){0,3} ?"
_SOURCES = (
    r"\n[#*_ ]*+(?i:sources?|citations|references|quellen|fuentes|kilder|bronnen|fonti)"
    r"[:*_ ]*+\r?\n(?:\s*+[^\n]*?https?://[^\n]*+)++"
)
_REACH = 200


def labels_in(text: str) -> list[Edit]:
    """Removes source labels, footnotes and images. Other links stay, with an address or nothing
    as their target."""
    edits: list[Edit] = []
    start = text.find("[")
    while start >= 0:
        if found := _IN_SENTENCE.match(text, start):
            pass
        elif found := DEFINITION.match(text, start):
            edits.append((*found.span(), ""))
        elif found := FOOTNOTE.match(text, start):
            edits.append(_with_space(text, *found.span()))
        elif found := _LINKS.match(text, start):
            edits += _links(text, found)
        start = text.find("[", found.end() if found else start + 1)
    if "://" in text[-_REACH * 2 :]:
        edits += [(*found.span(), "\n") for found in re.finditer(_SOURCES, text)]
    if "+" in text:
        edits += _flattened(text)
    return edits


def has_lost_links(text: str) -> bool:
    """Whether a text without links still has their citation marks or source labels."""
    has_mark = "citeturn" in text or "\ue200cite" in text or ("[" in text and FOOTNOTE.search(text))
    return bool(has_mark or ("+" in text and next(_flattened(text), None)))


def _with_space(text: str, start: int, end: int) -> Edit:
    """Removes a span, and the space before it unless a word follows."""
    is_spare = text.endswith(" ", 0, start) and not text[end : end + 1].isalnum()
    return start - is_spare, end, ""


def _line_before(text: str, place: int) -> str:
    return text[max(0, place - _REACH) : place].rpartition("\n")[2]


def _links(text: str, links: re.Match[str]) -> Iterator[Edit]:
    """The edits for a run of adjacent links, which are either all source labels or none."""
    start, end = links.span()
    line = _line_before(text, start)
    mark = mark_of(line)[1]
    before, after = line[mark:], text[end : end + 12]
    if before.endswith("(") and after.startswith(")"):
        closes = after[1:2] in ".:" or _LINE_END.match(after, 1)
        # A maker may follow its product in brackets.
        names_item = (mark or line[0] == "#") and re.fullmatch(r"[^.:–—]{2,41}", before)
        if (closes and not names_item) or _ends_sentence(before[:-1]):
            yield _with_space(text, start - 1, end + 1)
            return
    elif not (mark and _TITLE.fullmatch(before)) and _is_label(links, before, after):
        yield _with_space(text, start - is_image(links), end)
        return
    for link in LINK.finditer(text, start, end):
        if is_image(link) or link[1].startswith("![") or FOOTNOTE.match(text, link.start()):
            yield link.start() - is_image(link), link.end(), ""
        elif " " in link[2] or not link[2].startswith("(http"):
            yield *link.span(2), "()"


def _ends_sentence(before: str) -> bool:
    return bool(_SENTENCE_END.search(before, len(before) - 6))


def _is_label(links: re.Match[str], before: str, after: str) -> bool:
    name, plus, count = links[1].rpartition("+")
    counts = bool(plus) and count.isdecimal() and len(count) < 3
    host = links[0].partition("://")[2].partition("/")[0]
    is_site = (name.rstrip() if counts else links[1]) in host.split(".")[:-1]
    closes_line = bool(_LINE_END.match(after))
    if _ends_sentence(before):
        return closes_line or counts or (is_site and after.lstrip()[:1].isupper())
    if counts or not (is_site and closes_line) or "|" in before:
        return counts
    return len(before.split()) > 2 and not before.rstrip("*_ ").endswith((":", "-", "–", "—"))


def _flattened(text: str) -> Iterator[Edit]:
    """Copied as plain text, a label keeps its count of further sources, as in "Wren +2"."""
    reached = -1
    for counter in re.finditer(_COUNTER, text):
        start, end = counter.span()
        if text[end : end + 2].lstrip(" ")[:1].islower() and text[end] == " ":
            continue
        line = _line_before(text, start)[-80:]
        before = line[(mark := mark_of(line)[1]) :]
        if 0 <= start - reached <= len(line) and re.fullmatch(f" ?{_LABEL}", text[reached:start]):
            first = reached
        elif label := re.search(rf"(?:{'' if mark else '^|'}{STOP} ?)({_LABEL})$", before):
            opens_prose = not label.start(1) and re.match(r" \w", text[end : end + 2])
            if opens_prose or label[1][0].isdigit():
                continue
            first = start - len(label[1])
        elif not line and re.fullmatch(_LABEL, above := _line_before(text, max(start - 1, 0))):
            first = start - len(above) - 1
        else:
            continue
        yield first, end, ""
        reached = end
