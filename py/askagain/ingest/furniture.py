"""An answer's own words, told from what an engine or a copy puts around them.

The answer is never changed. Matching reads `words_of` it, and `Words.in_answer` leads back.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from askagain.ingest.list_styles import Edit, html_numbering, numbering_edits

# ChatGPT wraps hidden text in these private characters, which some copies drop.
_TURN = r"turn\d+[a-z]+\d+"
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_MARKER = (
    r"\ue200[^\ue200\ue201]*+\ue201|\ue200[a-z_]*+(?:\ue202[^\s\ue200]*+)*+|[\ue201-\ue206]"
    rf"|(?:product_)?entity\[{_STRING}, ?{_STRING}(?:, ?(?:{_STRING}|\d+))*+\]"
    rf"|(?:file)?cite(?:{_TURN})++|image_group\{{[^\n]*\}}"
    r"|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|【[^【】\n†]{0,20}†[^【】\n]{0,200}】"
)
_SHOWN = (
    rf'(?:product_)?entity\ue202?\[{_STRING}, ?"((?:[^"\\\n]|\\.)*+)"',
    r"(?:url|link_title)\ue202([^\ue201\ue202]*+)",
)
_HIDDEN_TAG = r"(?s)<(think|thinking|grok:render|sup)\b[^<>]{0,300}>(?:(?!<\1\b).)*?</\1>"
_ENTITY = r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});"

_LINK = r"\[[^\[\]\n]{1,200}+\](?:\((?:[^()\n]|\([^()\n]*+\))++\)|\[\d{1,3}\])"
_LINKS = rf"{_LINK}(?:[,;]? ?{_LINK})*+"
_ABBREVIATIONS = "e\\.g|i\\.e|vs|incl|viz|ex|esp|z\\. ?B|bzw|no|nr"
# The full stop of a list's number or of "e.g." ends no sentence.
_NO_SENTENCE = rf"(?i)(?:^[\W_]*\d{{1,3}}\\?|\b(?:{_ABBREVIATIONS}))\.[*_ ]*$"
_SENTENCE_END = r"[.!。！][*_”\")]{0,3} {0,2}$"
# An item's title, as in "1. **Best for teams.**", which the winner's name follows.
_AWARD = r"\s*(?:[-*•]|\d{1,2}[.)]) \*\*(?:Best|Top|For|Cheapest|Runner)\b[^*:–—]{0,40}\*\*\.? *"
_LINE_END = r"[ *_]*+(?:[\r\n|]|$)"
_COUNTER = r"\+\d{1,2}(?=[ \t]*+(?:[\r\n]|$)| ?[^\W\d_])"
_LABEL = r"[^\W_][\w&’'-]*+(?:\.[a-z]{2,})*+(?: [^\Wa-z_][\w&’'-]*+){0,3} ?"
_SOURCES = (
    r"\n[#*_ ]*+(?i:sources?|citations|references|quellen|fuentes|kilder|bronnen|fonti)"
    r"[:*_ ]*+\r?\n(?:\s*+(?:[-*•]|\[?\d{1,3}[.)\]])?[^\n]*?https?://[^\n]*+)++"
)
_REACH = 200


class Words(NamedTuple):
    text: str
    edits: tuple[Edit, ...] = ()  # of the answer, in order

    def in_answer(self, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """Where stretches of these words stand in the answer."""
        ends, shifts = [], [0]
        for start, end, put in self.edits:
            shifts.append(shifts[-1] + end - start - len(put))
            ends.append(end - shifts[-1])
        for start, end in spans:
            # What was taken out just before or after a stretch is no part of it.
            last = bisect_left(ends, end)
            last += last < len(ends) and ends[last] == end and bool(self.edits[last].put)
            yield start + shifts[bisect_right(ends, start)], end + shifts[last]


def words_of(answer: str) -> Words:
    """The answer without its furniture, and with every ranked list numbered "1.", "2." and on."""
    edits = numbering_edits(answer)
    # Each search is skipped unless one character, which is quick to find, says that it may pay.
    if "[" in answer and answer.count("[") > answer.count("[www."):  # an address is no mention
        edits += _chips(answer)
    if "://" in answer[-_REACH * 2 :]:
        edits += [Edit(*found.span(), "\n") for found in re.finditer(_SOURCES, answer)]
    if "+" in answer:
        edits += _flattened_chips(answer)
    if "&" in answer:
        edits += _entities(answer)
    if "<" in answer:
        edits += [Edit(*tag.span(), "") for tag in re.finditer(_HIDDEN_TAG, answer)]
        edits += html_numbering(answer) if "<ol" in answer else ()
    if "\n" not in answer and "\\" in answer:  # line breaks that were saved as their escapes
        edits += [Edit(*found.span(), "\n") for found in re.finditer(r"(?:\\r)?\\n", answer)]
    if _has_markers(answer):
        edits += _markers(answer)
    return _edited(answer, edits)


def without_markers(answer: str) -> str:
    return _edited(answer, _markers(answer, gap=" ")).text if _has_markers(answer) else answer


def _edited(answer: str, edits: list[Edit]) -> Words:
    if not edits:
        return tuple.__new__(Words, (answer, ()))  # thrice as fast
    kept, pieces, done = [], [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if edit.start >= done:
            kept.append(edit)
            pieces += [answer[done : edit.start], edit.put]
            done = edit.end
    return Words("".join([*pieces, answer[done:]]), tuple(kept))


def _markers(answer: str, gap: str = "") -> list[Edit]:
    edits = []
    for marker in re.finditer(_MARKER, answer):
        start, end = marker.span()
        inside = start + (answer[start] == "\ue200")
        found = (re.compile(shown).match(answer, inside, end) for shown in _SHOWN)
        if name := next(filter(None, found), None):
            edits += [Edit(start, name.start(1), gap), Edit(name.end(1), end, gap)]
        elif answer.startswith("products", inside):  # a row of cards, which show their names
            for card in re.compile(rf'\["{_TURN}", ?"([^"\n]*+)"').finditer(answer, start, end):
                edits.append(Edit(start, card.start(1), "\n"))
                start = card.end(1)
            edits.append(Edit(start, end, "\n"))
        else:
            edits.append(Edit(start, end, " " if answer[end : end + 1].isalnum() else gap))
    return edits


def _has_markers(answer: str) -> bool:
    if "\ue202" in answer or "\ue201" in answer or "【" in answer or "citeturn" in answer:
        return True
    bracketed = "[" in answer and ('entity["' in answer or "[oaicite" in answer)
    return bracketed or ("{" in answer and "image_group{" in answer)


def _entities(answer: str) -> Iterator[Edit]:
    from html import unescape

    for entity in re.finditer(_ENTITY, answer):
        if len(char := unescape(entity[0])) == 1:
            yield Edit(*entity.span(), char)


def _line_before(answer: str, place: int) -> str:
    return answer[max(0, place - _REACH) : place].rpartition("\n")[2]


def _ends_sentence(before: str) -> bool:
    return bool(re.search(_SENTENCE_END, before[-6:])) and not re.search(_NO_SENTENCE, before)


def _chips(answer: str) -> Iterator[Edit]:
    """Links that stand beside a sentence to give its source."""
    for links in re.finditer(_LINKS, answer):
        start, end = links.span()
        label = links[0][1 : links[0].index("]")]
        before, after = _line_before(answer, start), answer[end : end + 12]
        if before.endswith("(") and after.startswith(")"):
            closes = re.match(rf"\)(?:[.:]|{_LINE_END})", after) and not _names_item(before[:-1])
            if closes or _ends_sentence(before[:-1]):
                yield Edit(start - 1, end + 1, " ")
        elif _is_chip(label, links[0], before, after):
            yield Edit(start, end, " ")


def _names_item(before: str) -> bool:
    """Whether a bracket follows an item's short title, as a maker follows its product."""
    return bool(re.fullmatch(r"\s*(?:[-*•#]+|\d{1,2}[.)]) [^.:–—]{1,40}", before))


def _is_chip(label: str, links: str, before: str, after: str) -> bool:
    host = re.search(r"://([^/)]*)", links)
    is_site = bool(host and re.sub(r" ?\+\d+$", "", label) in host[1].split(".")[:-1])
    closes_line = bool(re.match(_LINE_END, after))
    if re.fullmatch(_AWARD, before):
        return False
    if _ends_sentence(before):
        return closes_line or (is_site and after.lstrip()[:1].isupper())
    counts = re.search(r"\+\d{1,2}$", label)
    in_prose = len(before.split()) > 3 and not before.rstrip("*_ ").endswith((":", "-", "–", "—"))
    return bool(counts) or (is_site and closes_line and in_prose and "|" not in before)


def _flattened_chips(answer: str) -> Iterator[Edit]:
    """A copied chip leaves its label and a count of further sources, as in "Wren +2"."""
    reached = -1
    for counter in re.finditer(_COUNTER, answer):
        start, end = counter.span()
        if answer[end : end + 2].lstrip(" ")[:1].islower() and answer[end] == " ":
            continue
        before = _line_before(answer, start)[-80:]
        if 0 <= start - reached <= len(before) and re.fullmatch(
            f" ?{_LABEL}", answer[reached:start]
        ):
            first = reached
        elif label := re.search(rf"(?:^|(?<=[.!?。])[*_”\")]{{0,3}} ?)({_LABEL})$", before):
            lead = before[: label.start(1)]
            opens_prose = not lead and re.match(r" \w", answer[end : end + 2])
            if opens_prose or re.search(_NO_SENTENCE, lead) or label[1][0].isdigit():
                continue
            first = start - len(label[1])
        elif not before and (line := re.search(rf"(?<=\n){_LABEL}\n$", answer[:start][-80:])):
            first = start - len(line[0])
        else:
            continue
        yield Edit(first, end, " ")
        reached = end
