"""Engine labels that may be different spellings of one engine."""

import re
from collections.abc import Iterable

_FILLER = frozenset({"web", "app", "ui", "consumer", "browser", "com", "www", "ai", "google"})
_SAME = {
    "openai": "chatgpt",
    "openaichatgpt": "chatgpt",
    "anthropic": "claude",
    "anthropicclaude": "claude",
    "aio": "overview",
    "overviews": "overview",
    "aioverview": "overview",
    "aioverviews": "overview",
    "aimode": "mode",
    "microsoftcopilot": "copilot",
    "bingcopilot": "copilot",
    "pplx": "perplexity",
}
# A maker's bare name is what collection scripts call its API.
_MAKERS = ("openai", "anthropic")


def similar_engine_labels(labels: Iterable[str]) -> list[tuple[str, ...]]:
    """Groups to offer for merging. An API is never grouped with a consumer surface."""
    groups: dict[tuple[str, bool], list[str]] = {}
    for label in sorted(set(labels)):
        words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])API\b", " API", label).casefold())
        kept = [word for word in words if word != "api" and word not in _FILLER]
        name = "".join(kept or words)
        is_api = "api" in words or (len(words) == 1 and name in _MAKERS)
        if name:
            groups.setdefault((_SAME.get(name, name), is_api), []).append(label)
    return [tuple(group) for group in groups.values() if len(group) > 1]
