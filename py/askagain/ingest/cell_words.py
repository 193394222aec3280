"""Small words that cells hold: yes, no and nothing."""

_YES = frozenset({"1", "1.0", "1.00", "1,0", "true", "t", "yes", "y", "x", "✓", "✔", "wahr", "ja"})
_NO = frozenset({"0", "0.0", "0.00", "0,0", "false", "f", "no", "n", "✗", "falsch", "nein"})
FOREIGN_TRUTHS = {
    **dict.fromkeys(("oui", "vrai", "sí", "sì", "si", "sim", "verdadero", "vero", "waar"), True),
    **dict.fromkeys(("tak", "evet", "да", "是", "はい", "✅", "✔️"), True),
    **dict.fromkeys(("non", "faux", "não", "falso", "nee", "onwaar", "nej", "nei"), False),
    **dict.fromkeys(("nie", "hayır", "нет", "否", "いいえ", "❌"), False),
}
_NOTHING = frozenset(
    {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "<na>", "nan", "nat", "null", "none", "(none)"}
    | {"\\n", "(blank)", "(null)", "undefined"}
)
_SHEET_ERRORS = frozenset({"#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#ERROR!", "#SPILL!"})
_PADDING = " \t\r\n\v\f\xa0\u2007\u2009\u202f\u3000\u200b\u2060\ufeff"


def trimmed(text: str) -> str:
    return text.strip(_PADDING)


def truth(text: str) -> bool | None:
    word = text.casefold()
    return True if word in _YES else False if word in _NO else FOREIGN_TRUTHS.get(word)


def is_nothing(text: str) -> bool:
    return len(text) < 10 and text.casefold() in _NOTHING


def is_sheet_error(text: str) -> bool:
    return len(text) < 10 and text in _SHEET_ERRORS


def is_number(text: str) -> bool:
    return text.removeprefix("-").replace(".", "", 1).isdecimal()
