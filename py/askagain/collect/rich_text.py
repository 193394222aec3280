"""Rich text from the clipboard, as markdown. The markup is only parsed: nothing in it is loaded."""

import re
from typing import TYPE_CHECKING

from askagain.model.problem import refuse

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

_LONGEST_MARKUP = 5_000_000
_UNREAD = (
    "head", "script", "style", "template", "noscript", "iframe", "object", "svg", "img", "video",
    "audio", "textarea", "select",
)  # fmt: skip
_STRUCTURE = ("a", "ol", "ul", "li", "table", "strong", "b", "h1", "h2", "h3", "h4")
_CHIP_CLASS = r"(?i)citation|source-?(?:inline-?)?chip|footnote"
_HIDING_STYLE = r"(?i)display:\s*none|visibility:\s*hidden"
_LONGEST_CHIP = 80


def pasted_answer(html: str, plain: str) -> str:
    """The clipboard holds one copy in both forms. Markup is used only where it adds structure."""
    if len(html) > _LONGEST_MARKUP:
        raise refuse("This is far more than one answer.", "Copy the answer alone, not the page.")
    html, plain = html.replace("\r\n", "\n"), plain.replace("\r\n", "\n")
    try:
        converted = _markdown(html, plain) if html else ""
    except RecursionError:
        raise refuse("This rich text is nested too deeply.", "Paste it as plain text.") from None
    return (converted or plain).strip()


def rich_form(html: str, plain: str) -> str:
    """Markdown for a box that also takes spreadsheet cells, or "" to keep the plain text."""
    before, table, rest = html.lower().partition("<table")
    is_sheet = table and not re.search(r"<(?:p|h\d|li)\b", before + rest.rpartition("</table")[2])
    if is_sheet or len(html) > _LONGEST_MARKUP:
        return ""
    converted = pasted_answer(html, plain)
    return converted if converted != plain.strip() else ""


def _unwrap_lines(soup: "BeautifulSoup", plain: str) -> None:
    """Remove the line breaks that Firefox adds to markup. Real ones are in the plain form too."""
    lines = re.sub(r"[^\S\n]+", " ", plain)
    for text in soup.find_all(string=re.compile("\n")):
        if text not in plain and " ".join(text.split()) in lines and not text.find_parent("pre"):
            text.replace_with(type(text)(text.replace("\n", " ")))


def _mend_for_markdown(soup: "BeautifulSoup") -> None:
    """markdownify joins a button to its neighbours, ignores <li value> and does not escape |."""
    for button in soup.find_all("button"):
        button.insert_before(" ")
        button.insert_after(" ")
    for item in soup.find_all("li", value=True):
        if item.parent and not item.find_previous_sibling("li"):
            item.parent["start"] = item["value"]
    for text in soup.find_all(string=re.compile(r"\|")):
        if text.find_parent(("td", "th")):
            text.replace_with(text.replace("|", "\\|"))


def _markdown(html: str, plain: str) -> str:
    from bs4 import BeautifulSoup, Tag
    from markdownify import MarkdownConverter

    def is_unread(tag: Tag) -> bool:
        is_hidden = tag.has_attr("hidden") or re.search(_HIDING_STYLE, str(tag.get("style", "")))
        return (
            tag.name in _UNREAD or bool(is_hidden) or "sr-only" in tag.get_attribute_list("class")
        )

    def is_chip(tag: Tag) -> bool:
        marks = f"{tag.name} {tag.get('class', '')} {tag.get('data-testid', '')}"
        is_marked = (tag.name == "sup" and tag.find("a")) or re.search(_CHIP_CLASS, marks)
        # A link whose label counts further sources, as in "Wren +2".
        has_count = tag.name == "a" and re.search(r"\D\+\d\d?\s*$", tag.get_text())
        return bool(is_marked or has_count) and len(tag.get_text(strip=True)) <= _LONGEST_CHIP

    soup = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for tag in soup.find_all(is_unread):
        tag.extract()
    # An editor copies markdown as coloured lines, and the plain form is then the better one.
    if plain.strip() and not soup.find(_STRUCTURE) and not soup.find(is_chip):
        return ""
    _unwrap_lines(soup, plain)
    for link in soup.find_all("a"):
        address = str(link.get("href", "")).strip()
        is_web = re.match(r"(?i)https?://", address)
        link.attrs = {key: link[key] for key in ("class", "data-testid") if link.has_attr(key)}
        if is_web:
            link["href"] = address.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
    # A chip's label names a source and not a brand, so only its address stays.
    for chip in soup.find_all(is_chip):
        links = [one for one in (chip, *chip.find_all("a")) if one.name == "a" and one.get("href")]
        chip.replace_with("".join(f" <{link['href']}>" for link in links) + " ")
    for link in soup.find_all("a", href=True):
        if not link.get_text(strip=True):
            link.replace_with(f" <{link['href']}> ")
    for bold in soup.find_all("b", style=re.compile(r"font-weight:\s*normal")):
        bold.unwrap()  # Google Docs puts one around all that is copied
    _mend_for_markdown(soup)
    converter = MarkdownConverter(
        heading_style="atx",
        bullets="-",
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
    )
    text = converter.convert_soup(soup).replace("\xa0", " ")
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<![ \t])[ \t]++(?=\n)", "", text)).strip()
