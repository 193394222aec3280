"""What a run said, in a form that can be saved and recognised in another export.

Saved studies hold these digests, so how they are made must not change.
"""

import re
import unicodedata
from collections.abc import Mapping

from askagain.model.run import Run

_EXCERPT_LENGTH = 160
_SETTING = ("region", "locale", "surface")
_WORD = r"[^\W_]+"


def _words(text: str) -> list[str]:
    """Spacing, markup and hidden marks vary between exports of one answer."""
    return re.findall(_WORD, unicodedata.normalize("NFKC", text).casefold())


def _digest(text: str) -> str:
    from hashlib import sha256

    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]


def _names(run: Run) -> list[str]:
    return [entry.name for entry in run.listed or () if not entry.absence]


def content_of(run: Run) -> dict[str, str]:
    """A digest of each field that was captured."""
    names = sorted({"".join(_words(name)) for name in _names(run)})
    texts = {
        "answer": None if run.answer is None else "".join(_words(run.answer)),
        "listed": None if run.listed is None else " ".join(names),
        "target_named": None if run.target_named is None else str(run.target_named),
        "citations": None if run.citations is None else " ".join(sorted(set(run.citations))),
        "model": run.model or None,
        **{name: run.details.get(name) for name in _SETTING},
    }
    return {name: _digest(text) for name, text in texts.items() if text is not None}


def says_the_same(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """Compares the most detailed field that both have."""
    for name in ("answer", "listed", "target_named", "citations"):
        if name in one and name in other:
            return one[name] == other[name]
    return one == other


def agrees_throughout(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    rest = ("citations", "model", *_SETTING)
    differs = any(one[name] != other[name] for name in rest if name in one and name in other)
    return says_the_same(one, other) and not differs


def excerpt_of(run: Run) -> str:
    whole = ", ".join(_names(run)) if run.answer is None else run.answer
    text = " ".join(whole[: 4 * _EXCERPT_LENGTH].split())
    return text if len(text) <= _EXCERPT_LENGTH else text[: _EXCERPT_LENGTH - 1] + "…"


def resembles(excerpt: str, run: Run) -> bool:
    """Whether the run shares most words with the excerpt, as after a change in parsing."""
    ours, theirs = set(_words(excerpt)), set(_words(excerpt_of(run)))
    return 3 * len(ours & theirs) >= 2 * min(len(ours), len(theirs)) > 0


def is_distinctive(excerpt: str) -> bool:
    """Long enough that another prompt or engine would hardly give the very same text."""
    return len(excerpt) >= _EXCERPT_LENGTH
