"""Keeping text from running as a formula in a spreadsheet, and undoing that on reading."""

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_text(text: str) -> str:
    """Puts an apostrophe before what could be a formula, so that taking one off undoes it."""
    if text[:1].isalnum():
        return text
    bare = text.lstrip("'")
    risky = bare.startswith(("\t", "\r")) or bare.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{text}" if risky else text


def without_formula_guard(text: str) -> str:
    return text[1:] if text.startswith("'") and as_text(text[1:]) == text else text
