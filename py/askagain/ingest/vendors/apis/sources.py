"""Which of the sources that a response lists does its text cite?"""

import re

from askagain.ingest.vendors.response import Remark, Response

_UNKNOWN_MARKER = Remark(
    "marker_beyond_list",
    "This answer has a citation mark with no source of that number, so the mark cites nothing.",
    "Check that the response's list of sources was saved whole.",
)
_NONE_CITED = Remark(
    "sources_not_cited",
    "This text points to none of its listed sources, so they count as retrieved, not cited.",
    "To measure citations, ask the API to put them in the text.",
)


def _marks(answer: str) -> set[str]:
    """The numbers in marks such as [2] and [1, 3]."""
    marks = re.findall(r"\[(?:web:|\^)?(\d{1,3}(?:, ?\d{1,3})*)\]", answer)
    return {number.strip() for mark in marks for number in mark.split(",")}


def cite_by_marker(response: Response, sources: dict[str, str]) -> None:
    """`sources` are addresses by number. A text without marks leaves the citations as they are."""
    numbers = _marks(response.answer) - {"0"}
    if not numbers:
        return
    cited = {url: "" for number, url in sources.items() if url and number in numbers}
    if numbers - sources.keys():
        response.remarks.append(_UNKNOWN_MARKER)
    response.citations = cited


def cite_by_text(response: Response, listed: dict[str, str], placed: dict[str, str]) -> None:
    """Cite the `listed` sources that are in `placed`, linked in the text, or marked by number."""
    written = set(map(_bare, re.findall(r"https?://[^\s<>\[\]\"]+", response.answer)))
    numbers = set() if placed or written else _marks(response.answer)
    response.citations = {
        url: title
        for number, (url, title) in enumerate(listed.items(), 1)
        if url in placed or _bare(url) in written or str(number) in numbers
    }
    if listed and not response.citations:
        response.remarks.append(_NONE_CITED)


def _bare(url: str) -> str:
    page = re.split(r"#|[?&]utm_", url.partition("://")[2])[0]
    return page.removeprefix("www.").rstrip("/.,;:!?)*_`'")
