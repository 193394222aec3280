"""Hidden text, which an answer's reader never saw: engines' markers, HTML tags and escapes."""

import re
from collections.abc import Iterator

from askagain.answers.edits import Edit, edited

# ChatGPT wraps hidden text in these private characters, which some copies drop.
_TURN = r"turn\d+[a-z]+\d+"
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_MARKER = (
    r"\ue200[^\ue200\ue201]*+\ue201|\ue200[a-z_]*+(?:\ue202[^\s\ue200]*+)*+|[\ue201-\ue206]"
    rf"|(?:product_)?entity\[{_STRING}, ?{_STRING}(?:, ?(?:{_STRING}|\d+)){{0,8}}+\]"
    rf"|(?:file)?cite(?:{_TURN})++|image_group\{{(?:[^{{}}\n]|\{{[^{{}}\n]*+\}})*+\}}"
    r"|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|【[^【】\n†]{0,20}†[^【】\n]{0,200}】"
)
_SHOWN = (
    rf'(?:product_)?entity\ue202?\[{_STRING}, ?"((?:[^"\\\n]|\\.)*+)"'
    r"|(?:url|link_title)\ue202([^\ue201\ue202]*+)"
)
_CARD = rf'\["{_TURN}", ?"([^"\n]*+)"'
_ENTITY = r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});"
_HIDDEN_ELEMENT = r"(?s)<(think|thinking|grok:render|sup)\b[^<>]{0,300}>(?:(?!<\1\b).)*?</\1>"
_TAG = (
    r"<(/?)([ou]l|li|p|div|h[1-6]|tr|b|strong|a|br|em|i|img|span|t[dh]|table|thead|tbody"
    r"|meta|html|body)(?=[\s/>])([^<>]*+)>(?:(?<=li>)\s*+<(?:p|h\d)\b[^<>]*+>)?"
)
_AS_MARKDOWN = {"b": "**", "strong": "**", "br": " ", **dict.fromkeys(("p", "div", "tr"), "\n")}


def hidden_in(text: str) -> list[Edit]:
    # Each pattern runs only if a cheap test for its first character passes.
    edits = [*_markers(text)] if _has_markers(text) else []
    if "&" in text:
        from html import unescape

        entities = ((*found.span(), unescape(found[0])) for found in re.finditer(_ENTITY, text))
        edits += [edit for edit in entities if len(edit[2]) == 1]
    if "<" in text:
        edits += [(*found.span(), "") for found in re.finditer(_HIDDEN_ELEMENT, text)]
        edits += _tags(text)
    if "\n" not in text and "\\" in text:  # line breaks that were saved as their escapes
        edits += [(*found.span(), "\n") for found in re.finditer(r"(?:\\r)?\\n", text)]
    return edits


def without_markers(text: str) -> str:
    if not _has_markers(text):
        return text
    return edited(text, [(start, end, put or " ") for start, end, put in _markers(text)])[0]


def _has_markers(text: str) -> bool:
    if "\ue201" in text or "\ue202" in text or "【" in text:
        return True
    bracketed = "[" in text and ('entity["' in text or "[oaicite" in text)
    return bracketed or "citeturn" in text or ("{" in text and "image_group{" in text)


def _markers(text: str) -> Iterator[Edit]:
    for marker in re.finditer(_MARKER, text):
        start, end = marker.span()
        inside, put = start + (text[start] == "\ue200"), ""
        if name := re.compile(_SHOWN).match(text, inside, end):
            yield start, name.start(name.lastindex or 0), ""
            start = name.end(name.lastindex or 0)
        elif text.startswith("products", inside):  # a row of cards, which show their names
            for card in re.compile(_CARD).finditer(text, start, end):
                yield start, card.start(1), "\n"
                start, put = card.end(1), "\n"
        yield start, end, put


def _tags(text: str) -> Iterator[Edit]:
    """Each tag as its Markdown. An item gets the number that a browser shows."""
    counts: list[int | None] = []  # of the open lists; None for one of bullets
    for tag in re.finditer(_TAG, text):
        closes, name, attributes = tag.groups()
        put = _AS_MARKDOWN.get(name, "")
        given = re.search(r"\b(?:start|value)=\W?(\d{1,2})", attributes)
        if name in ("ol", "ul") and closes:
            del counts[-1:]
            put = "\n" if counts else "\n\n"
        elif name in ("ol", "ul"):
            counts.append(None if name == "ul" else int(given[1]) - 1 if given else 0)
        elif name == "li" and not closes:
            mark = "-"
            if counts and counts[-1] is not None:
                counts[-1] = int(given[1]) if given else counts[-1] + 1
                mark = f"{counts[-1]}."
            put = f"\n{'   ' * min(len(counts) - 1, 4)}{mark} "
        elif name[0] == "h":
            put = "\n" if closes else f"\n{'#' * int(name[1])} "
        yield *tag.span(), put
