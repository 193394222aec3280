"""Separate the lists in whole answers from the sentences, titles and details around them."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from askagain.answers.blocks import TextBlock, blocks_in
from askagain.answers.lists import AWARD, PLAIN, TABLE
from askagain.answers.text import AnswerText
from askagain.ingest.cell_words import trimmed
from askagain.ingest.contents import engine_in
from askagain.ingest.pasted.items import LABEL, name_in

_LONGEST_TITLE = 4  # words; a longer line above a list introduces it and does not name it


class Line(NamedTuple):
    row: int
    text: str
    after_blank: bool
    block: TextBlock
    # A plain line has a few words and no mark: it is an item, a title or a list on one line.
    role: Literal["item", "title", "prose", "plain"] = "plain"


def lines_of(text: str, *, as_typed: bool = False) -> list[Line]:
    """The lines that are not blank, with their rows. `as_typed` keeps hidden text and labels."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    answer = None if as_typed else AnswerText(text)
    words, lines, row, counted, reached = answer.words if answer else text, [], 1, 0, -2
    for block in blocks_in(words):
        if trimmed(line := words[block.start : block.end]):
            end = answer.in_source(block.end - 1, block.end)[0] if answer else block.end
            row, counted = row + text.count("\n", counted, end), end
            lines.append(Line(row, line, block.start > reached + 1, block))
            reached = block.end
    return lines


def list_lines(lines: Sequence[Line]) -> list[Line]:
    """The titles and items of several answers. `after_blank` marks where a list may start."""
    lines = list(map(_with_role, lines))
    heads = [at for at, line in enumerate(lines) if _heads_answer(line, lines[at + 1 : at + 2])]
    if len(heads) < 2 or any(line.role == "item" for line in lines[: heads[0]]):
        return _outline(lines)
    kept = []
    for head, end in zip(heads, [*heads[1:], len(lines)], strict=True):
        title, body = lines[head], lines[head + 1 : end]
        kept.append(title._replace(text=title.text.rstrip(":* ") + ":", after_blank=True))
        kept += _one_list(body) or [line for line in body if line.role == "plain"]
    return kept


def is_heading(text: str) -> bool:
    return bool(re.fullmatch(r".+:\**|#+ .+", trimmed(text)))


def _with_role(line: Line) -> Line:
    text, block = trimmed(line.text).lstrip("> "), line.block
    if block.kind in ("item", "row"):
        mark = "-" if block.number is None else f"{block.number}."
        return line._replace(text=f"{mark} {block.content}", role="item")
    if block.kind in ("header", "rule") or re.match(r"\[\d+\]:? ", text):
        return line._replace(role="prose")
    words = text.strip("#*_: ")
    is_long = len(words.split()) > _LONGEST_TITLE
    if is_heading(text):
        if is_long and (said := re.match(LABEL, text)) and engine_in(said[1]):
            return line._replace(text=f"{said[1]}:", role="title")  # "ChatGPT: Here are five:"
        introduces = is_long or re.match(rf"\W*(?:{AWARD}|Here\b|Sure\b)", words)
        return line._replace(role="prose" if introduces else "title")
    opens_with_name = len(name_in(text).split()) <= _LONGEST_TITLE and name_in(text) != words[:-1]
    is_sentence = words.endswith(("!", "?")) and " " in words
    is_sentence |= is_long and not opens_with_name and bool(re.search(r"(?: [a-z]+){2}", words))
    return line._replace(role="prose" if is_sentence else "plain")


def _heads_answer(line: Line, following: Sequence[Line]) -> bool:
    words = line.text.strip("#*: ")
    stands_over = line.after_blank and any(one.role != "plain" for one in following)
    if not (line.role == "title" or (line.role == "plain" and stands_over)):
        return False
    is_label = re.fullmatch(r"(?i)(?:answer|run|engine|response) \w+", words)
    return not re.search("[,:|]", words) and bool(is_label or engine_in(words))


def _outline(lines: Sequence[Line]) -> list[Line]:
    """The lines without prose, nested details, and titles that have no list."""
    kept: list[Line] = []
    passed: list[Line] = []  # since the last line that was kept
    for at, line in enumerate(lines):
        if line.role == "prose" or line.block.level:
            passed.append(line)
            continue
        prose = [one for one in passed if not one.block.level]
        starts = any(one.after_blank or is_heading(one.text) for one in prose)
        last = kept[-1] if kept else line._replace(role="prose")
        if line.role == last.role == "item" and not (line.block.number or last.block.number):
            # If all bullets have blank lines between them, those do not start a new list.
            after = lines[at + 1 : at + 2]
            tight = any(o.block.depth == line.block.depth and not o.after_blank for o in after)
            starts |= line.after_blank and (tight or not lines[at - 1].after_blank) and not passed
        else:
            starts |= line.after_blank
        if last.role == line.role == "title" and prose:
            kept.pop()
        elif last.role == "plain" and last.after_blank and prose and line.role == "item":
            kept[-1] = last._replace(text=f"{last.text}:")
        if prose or not (last.role == line.role == "title" and last.block.kind != line.block.kind):
            kept.append(line._replace(after_blank=starts))
        passed = []
    return kept[:-1] if kept and passed and kept[-1].role == "title" else kept


def _one_list(lines: Sequence[Line]) -> list[Line]:
    """An answer's numbered items if there are any, or else its bullets: the outermost of them."""
    items = [line._replace(after_blank=False) for line in lines if line.role == "item"]
    listed = [line for line in items if line.block.depth < TABLE] or items
    chosen = [line for line in listed if line.block.number] or listed
    outermost = min((line.block.depth for line in chosen), default=0)
    deepest = PLAIN if outermost == PLAIN - 1 else outermost  # bold or not is one list
    chosen = [line for line in chosen if line.block.depth <= deepest]
    if sum(line.block.number == 1 for line in chosen) < 2:
        return chosen
    return [line._replace(text=f"- {line.block.content}") for line in chosen]
