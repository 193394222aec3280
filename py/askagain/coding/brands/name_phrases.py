"""Capitalised phrases in an answer, and whether each stands where an answer offers a product."""

import re
from functools import lru_cache
from typing import NamedTuple

from askagain.answers.blocks import blocks_in
from askagain.answers.links import LINK
from askagain.answers.text import AnswerText

_WORD = r"(?:[^\W\d_a-z]|[a-z](?=[A-Z]\w)|[a-z]++(?=\.(?:com|io|ai)\b))[\w&'’+-]*+"
_WORD += r"(?:\.(?:com|io|ai)\b)?"
_PHRASE = rf"(?<![\w'’/@-]){_WORD}(?: (?:(?:&|\+|de|la) )?(?:{_WORD}|\d[\w.\"”-]*+)){{0,11}}"
_ARTICLES = ("The", "A", "An")
_AWARD = r"(?i)\b(?:best|top|pick|runner|overall|budget|choice|option|winner)\b[^:.]*[:–—]\W*$"
_TITLE_END = r"\**(?: ?\([^)]{0,40}\))?\**(?::|\$\d| [–—-] )"
_GOES_ON = re.compile(r" (?!(?:is|has|offers|for|by|with|vs)\b)[a-z]")
_AFTER_WORD = re.compile(r"[a-z],? \**$")
_IN_TITLE = r"[A-Z][\w-]* (?:for|with|of|to|in|on) $"  # as in “Best for Students”
_LOOK_BACK = 80
_ANSWERS_KEPT = 1024


class Phrase(NamedTuple):
    words: tuple[str, ...]
    leads: bool  # it heads an item, a heading or a row, or is in bold
    in_sentence: bool  # it follows a word, so its capital marks a name
    is_label: bool  # a colon follows at once


@lru_cache(maxsize=_ANSWERS_KEPT)
def prose_of(answer: str) -> str:
    """Text copied from a page often has a no-break space where a line ended."""
    text = re.sub(r"https?://\S+|\\|™|®", "", LINK.sub(r"\1", AnswerText(answer).words))
    return re.sub(r"\xa0(?<=[.:!?)]\xa0)", "\n", text).replace("\xa0", " ")


@lru_cache(maxsize=_ANSWERS_KEPT)
def phrases_in(prose: str) -> tuple[Phrase, ...]:
    found: list[Phrase] = []
    for block in blocks_in(prose):
        line = block.content
        if block.kind == "header" and block.cells:
            # Its first cell, such as “App”, says what the rows are.
            line = "heading " + prose[block.cells[0][1] : block.end]
        found += _phrases_in_line(line, block.kind != "text")
    return tuple(found)


@lru_cache(maxsize=16_384)
def _phrases_in_line(line: str, is_marked: bool) -> tuple[Phrase, ...]:
    found = []
    for match in re.finditer(_PHRASE, line):
        start, end = match.span()
        words = _words(match[0])
        has_article = words[0] in _ARTICLES
        words = words[has_article:]
        if not words or not words[0][0].isalpha() or (words[0].islower() and "." not in words[0]):
            continue
        before = line[max(0, start - _LOOK_BACK) : start]
        follows_word = bool(_AFTER_WORD.search(before[-6:]))
        after = line[end : end + 50]
        starts_sentence = len(words) == 1 and _GOES_ON.match(after)
        leads = not starts_sentence and _leads(before, after, follows_word, is_marked)
        is_label = after[:3].lstrip("*").startswith(":")
        in_sentence = has_article or (follows_word and not re.search(_IN_TITLE, before[-30:]))
        found.append(Phrase(words, leads, in_sentence, is_label))
    return tuple(found)


def _leads(before: str, after: str, follows_word: bool, is_marked: bool) -> bool:
    is_first = len(before) < _LOOK_BACK and not any(map(str.isalpha, before))
    in_bold = before.endswith("**") and before.count("**") % 2 == 1
    if in_bold or (is_first and (is_marked or before.strip())):
        return True
    if follows_word:
        return False
    could_be_title = is_first or before.rstrip("* ")[-1:] in ".:)!0123456789"
    return bool((could_be_title and re.match(_TITLE_END, after)) or re.search(_AWARD, before))


@lru_cache(maxsize=4096)
def _words(phrase: str) -> tuple[str, ...]:
    """A possessive ends the name."""
    words = []
    for word in phrase.split(" "):
        bare = word.removesuffix("'s").removesuffix("’s")
        words.append(bare.rstrip("-'’.") or word)
        if bare != word:
            break
    return tuple(words)
