"""Web and e-mail addresses in an answer: places where a name is no mention, and links to cite."""

import re
from collections.abc import Sequence

import numpy as np

from askagain.coding.shadow import Flags, Places

# Every expression opens with a literal, which the engine scans for many times faster than a class.
_CHARS = r"[^\s<>()\[\]\"`|*\u2014\u2018-\u201f\u3000-\u303f\uff01-\uff20]"
_TAIL = rf"{_CHARS}*+(?:\({_CHARS}*+\){_CHARS}*+)*+"
_TITLE = r"""(?:>? +(?:"[^\n]{0,500}?"|'[^\n]{0,500}?') *\))?"""
_URL = rf"://{_TAIL}{_TITLE}"
_DEFINITION = r"\n {0,3}\[[^\]\n]{1,200}\]: *<?(?:https?://|www\.)[^\n]*"
_RELATIVE_LINK = r"\](?:\((?!https?://)[^\s()]{1,2000}+\)|\[[^\]\[\n]{1,100}+\](?!\())"
_ENDINGS = (
    "com|org|net|edu|gov|info|biz|app|dev|xyz|tech|cloud|shop|store|blog|news|online|site|example"
    "|software|tools|health|travel|page|wiki|COM|ORG|NET|(?!js|ts|py|md|vs)[a-z][a-z]"
)
_HOST_END = rf"\.(?<=[^\W_]\.)({_ENDINGS})(?![A-Za-z0-9])(?:/{_TAIL})?"
_MAILBOX = r"@(?<=\w@)[\w-]{1,63}\.[A-Za-z][\w.-]*"
_LONGEST_HOST = 100

_LINK = (
    rf"(?:[Hh]ttps?://|HTTPS?://|(?<![\w./@-])www\.(?=\w)|(?<=\]\()(?=[\w-]+\.[\w.-]+[/)])){_TAIL}"
)
_IMAGE = r"!\[([^\]\n]{0,500})\](?:\([^\s)]*|\[([^\]\n]{0,100})\])?|<img\b[^<>]{0,2000}>"


def spans_of(matches: Sequence[re.Match[str]]) -> tuple[Places, Places]:
    return (
        np.fromiter(map(re.Match.start, matches), np.intp, len(matches)),
        np.fromiter(map(re.Match.end, matches), np.intp, len(matches)),
    )


class Spans:
    """Stretches of a text, merged where they overlap."""

    def __init__(self, *parts: tuple[Places, Places]) -> None:
        # The span before the text's start gives every search something to land on.
        starts = np.concatenate([[-2], *(part[0] for part in parts)])
        ends = np.concatenate([[-1], *(part[1] for part in parts)])
        order = starts.argsort(kind="stable")
        starts, reach = starts[order], np.maximum.accumulate(ends[order])
        first = np.append(True, starts[1:] >= reach[:-1])
        self._starts, self._ends = starts[first], reach[np.append(first[1:], True)]

    def touch(self, starts: Places, ends: Places) -> Flags:
        return np.greater(self._ends[self._starts.searchsorted(ends) - 1], starts)

    def cut(self, starts: Places, ends: Places) -> Flags:
        """Whether each stretch starts or ends strictly inside one of these."""
        return self.touch(starts, starts) | self.touch(ends, ends)


def address_spans(text: str) -> Spans:
    """A name that is a whole bare domain, like a brand named after its site, is not cut by them."""

    def find(pattern: str) -> list[re.Match[str]]:
        return list(re.finditer(pattern, text))

    url_starts, url_ends = spans_of(find(_URL))
    links = [
        (url_starts - 1, url_ends),
        spans_of(find(_DEFINITION)),
        spans_of(find(_RELATIVE_LINK)),
    ]
    loose = find(_HOST_END) + find(_MAILBOX)
    starts, ends = spans_of(loose)
    outside = np.flatnonzero(~Spans(*links).touch(starts, starts + 1))
    starts, ends = starts[outside], ends[outside]
    host = re.compile(r"[A-Za-z0-9À-ɏ.+-]*(?:_[A-Za-z0-9.+-]+)*").match
    for place, index in enumerate(outside.tolist()):
        found = loose[index]
        dot = found.start()
        backwards = host(text[max(dot - _LONGEST_HOST, 0) : dot][::-1])
        name = backwards[0].partition("..")[0].rstrip(".+-") if backwards else ""
        starts[place] = dot - len(name)
        if found.lastindex and name[-1:].isupper():
            after = found.end(1)
            if text[after + 1 : after + 2].isupper():  # brands with slashes between them
                ends[place] = after
    return Spans(*links, (starts, ends))


def links_in(answer: str) -> tuple[str, ...]:
    """The distinct addresses that an answer links to, in order. Images are left out."""
    if "![" in answer or "<img" in answer:
        answer = _without_images(answer)
    found: dict[str, None] = {}
    link = re.compile(_LINK)
    end = 0
    for start in _link_starts(answer):
        if start >= end and (match := link.match(answer, start)):
            end = match.end()
            closed = answer[start - 2 : start] == "](" or answer[start - 1 : start] == "<"
            url = match[0] if closed else match[0].rstrip(".,;:!?'_")
            if not url.endswith("//"):
                found[url.replace("\\", "").replace("&amp;", "&")] = None
    return tuple(found)


def _link_starts(answer: str) -> list[int]:
    schemes = re.finditer(r"://(?:(?<=([sS])://))?", answer)
    starts = [m.start() - len("https" if m[1] else "http") for m in schemes]
    starts += [m.end() for m in re.finditer(r"\]\((?!http)", answer)]
    starts += [m.start() for m in re.finditer(r"www\.(?<!/www\.)", answer)]
    return sorted(starts)


def _without_images(answer: str) -> str:
    by_label = [image for image in re.finditer(_IMAGE, answer) if image[0].endswith("]")]
    labels = {(image[2] or image[1]).casefold() for image in by_label}
    return re.sub(
        r"(?m)^ {0,3}\[([^\]\n]{1,200})\]:.*",
        lambda line: "" if line[1].casefold() in labels else line[0],
        re.sub(_IMAGE, " ", answer),
    )
