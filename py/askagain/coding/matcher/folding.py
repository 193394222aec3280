"""What counts as the same spelling: in a list of brands, and more loosely in running text."""

import unicodedata
from enum import IntEnum
from functools import lru_cache


class Kind(IntEnum):
    """How a character joins its neighbours into words."""

    OTHER = 0
    SPACED = 1  # a digit, or a letter of a script that puts spaces between words
    UNSPACED = 2  # Chinese, hiragana, Thai and the like
    KATAKANA = 3
    HANGUL = 4
    MARK = 5  # belongs to the character before it


_SCRIPTS = (
    (0x0E00, 0x109F, Kind.UNSPACED),  # Thai, Lao, Tibetan, Burmese
    (0x1100, 0x11FF, Kind.HANGUL),
    (0x1780, 0x17FF, Kind.UNSPACED),  # Khmer
    (0x30A0, 0x30FF, Kind.KATAKANA),
    (0x2E80, 0xA4CF, Kind.UNSPACED),
    (0xF900, 0xFAFF, Kind.UNSPACED),
    (0x20000, 0x3FFFF, Kind.UNSPACED),
)
_PLAIN = {
    **dict.fromkeys("’‘ʼ`´′＇", "'"),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("\t\u200b™®©℠", " "),
    # Unicode does not take these letters apart, though readers see an accent.
    **dict(zip("øØłŁđĐħĦıґҐ", "oOlLdDhHiгГ", strict=True)),
    **dict(zip("æÆœŒ", ("ae", "AE", "oe", "OE"), strict=True)),
    "、": ",",
    "\u20e3": ")",  # the key cap around an emoji digit
}


def listed_key(name: str) -> str:
    """The form under which two listed names are one."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(name.lower().split())


def fold(text: str, *, keep_case: bool = False) -> str:
    """Text without its accents, widths and typographic variants. The length may change."""
    return "".join(map(_plain if keep_case else _caseless, text))


@lru_cache(maxsize=32_768)
def _caseless(char: str) -> str:
    return "".join(map(_plain, _plain(char).casefold()))


@lru_cache(maxsize=32_768)
def _plain(char: str) -> str:
    if char in _PLAIN:
        return _PLAIN[char]
    category = unicodedata.category(char)
    if category == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return ""
    parts = unicodedata.normalize("NFKD", char)
    # №, ¹ and … must not turn into letters, digits and full stops that join the word before.
    if category == "No" or (category[0] in "SP" and (len(parts) > 1 or parts.isalnum())):
        return char
    # Latin, Greek and Cyrillic take their accents from this block. Other scripts have their own.
    return "".join(_PLAIN.get(part, part) for part in parts if not "\u0300" <= part <= "\u036f")


def kind_of(char: str) -> Kind:
    """The kind of a folded character."""
    category = unicodedata.category(char)
    if category in ("Mn", "Mc"):
        return Kind.MARK
    if category[0] != "L" and category not in ("Nd", "Nl"):
        return Kind.OTHER
    code = ord(char)
    return next((kind for low, high, kind in _SCRIPTS if low <= code <= high), Kind.SPACED)
