"""A focus in words, for the heading of the runs that it opens."""

import json
from datetime import date

from askagain.model.result import Focus
from askagain.model.run import VALID
from askagain.model.wording import day_span, key_words, listing

# A key that is not here says nothing that the reader needs.
_WORDS = {
    "engine": "On {}",
    "prompt": "Prompt {}",
    "topic": "Topic {}",
    "intent": "Intent {}",
    "stage": "Buyer stage {}",
    "locale": "Locale {}",
    "origin": "Origin {}",
    "file": "From {}",
    "mark": "{}",
    "named": "Naming {}",
    "not_named": "Not naming {}",
    "spelled": "With “{}” in the answer",
    "sentiment": "Marked {}",
    "domain": "Citing {}",
    "cited_page": "Citing {}",
    "retrieved_page": "Retrieving {}",
    "page": "Citing or retrieving {}",
    "query": "Searching for “{}”",
    "missed": "Naming a rival and not the target",
    "flagged": "With a doubtful match",
    "near_miss": "With a name that nearly matches",
    "refusal": "Reading like a refusal",
}
_ARMS = {"target": "The trial's targets", "control": "The trial's controls", "both": "Both arms"}


def focus_words(focus: Focus) -> tuple[str, ...]:
    words = [text.format(focus[key]) for key, text in _WORDS.items() if focus.get(key)]
    if "engine_a" in focus:
        engines = dict.fromkeys(filter(None, [focus["engine_a"], focus.get("engine_b")]))
        words.insert(0, f"On {listing(list(engines))}")
    if "prompts" in focus:
        words.append(f"Prompts {listing(json.loads(focus['prompts']), 4)}")
    if "arm" in focus:
        words.append(_ARMS[focus["arm"]])
    if "branded" in focus:
        words.append(f"{'Branded' if focus['branded'] == 'yes' else 'Unbranded'} prompts")
    if focus.get("version", "1") != "1":
        words.append(f"Version {focus['version']}")
    if focus.get("status", VALID) != VALID:
        words.append(f"Failed: {key_words(focus['status'])}")
    if "window_start" in focus and "window_end" in focus:
        days = (date.fromisoformat(focus[key]) for key in ("window_start", "window_end"))
        words.append(day_span(*days))
    return tuple(words)
