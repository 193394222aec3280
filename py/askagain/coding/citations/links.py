"""The links in an answer, which serve as its citations where the data has no others."""

import re

from askagain.coding.matcher.addresses import ADDRESS_TAIL

_AFTER_SCHEME = rf"://(?:(?<=([Hh][Tt][Tt][Pp][Ss])://)|(?<=([Hh][Tt][Tt][Pp])://))({ADDRESS_TAIL})"
_WITHOUT_SCHEME = (
    rf"www\.(?<![\w./@=\[-]www\.)\w{ADDRESS_TAIL}",
    rf"\((?<=\]\()(?=[\w-]++\.[\w.-]++[/)]){ADDRESS_TAIL}",
)
_IMAGE = r"!\[([^\[\]\n]*+)\](?:\([^\s)]*|\[([^\[\]\n]*+)\])?|<img\b[^<>]*+>"
_DEFINITION = r"(?m)^ {0,3}\[([^\]\n]{1,200})\]:.*"


def links_in(answer: str) -> tuple[str, ...]:
    """Distinct addresses in the order written: inline, by reference or bare, but no images."""
    if "![" in answer or "<img" in answer:
        answer = _without_images(answer)
    spans = [(m.start() - len(m[1] or m[2]), m.end()) for m in re.finditer(_AFTER_SCHEME, answer)]
    for pattern in _WITHOUT_SCHEME:
        spans += [(m.start() + (m[0][0] == "("), m.end()) for m in re.finditer(pattern, answer)]
    found: dict[str, None] = {}
    reached = 0
    for start, end in sorted(spans):
        if start < reached:
            continue
        reached, url = end, answer[start:end]
        if not answer.endswith(("](", "<"), 0, start):
            url = url.rstrip(".,;:!?'’_")  # the sentence's punctuation
        if not url.endswith("//"):
            found[url.replace("\\", "").replace("&amp;", "&")] = None
    return tuple(found)


def _without_images(answer: str) -> str:
    by_label = [image for image in re.finditer(_IMAGE, answer) if image[0].endswith("]")]
    labels = {(image[2] or image[1] or "").casefold() for image in by_label}
    return re.sub(
        _DEFINITION,
        lambda line: "" if line[1].casefold() in labels else line[0],
        re.sub(_IMAGE, " ", answer),
    )
