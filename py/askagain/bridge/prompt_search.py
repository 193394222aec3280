"""Finds the prompts to tag, also where the files give no wording."""

from askagain.bridge.replies import FoundPrompt
from askagain.dataset.cells import PROMPT_TRAITS, Dataset
from askagain.model.study import Prompt

_OPENING = 200  # characters, within which an answer says again what was asked
_SHOWN = 110


def find_prompts(data: Dataset, search: str) -> list[FoundPrompt]:
    """Those with every word in their id, wording or tags, or else in most answers' opening."""
    words = search.casefold().split()
    listed = {text for one in data.prompts.values() for text in (one.id, one.text) if text}
    unasked = [one for one in data.study.roster if listed.isdisjoint((one.id, one.text))]
    openings: dict[str, list[str]] = {}
    for cell in data.cells:
        if not data.prompts[cell.prompt].text and " " not in cell.prompt:
            starts = [coded.run.answer[:_OPENING] for coded in cell.valid if coded.run.answer]
            openings.setdefault(cell.prompt, []).extend(starts)
    found = []
    for prompt in (*data.prompts.values(), *unasked):
        own = " ".join([prompt.id, prompt.text, *_tags(prompt)]).casefold()
        lacking = [word for word in words if word not in own]
        starts = openings.get(prompt.id, [])
        matching = [one for one in starts if all(word in one.casefold() for word in lacking)]
        if not lacking or 2 * len(matching) > len(starts):
            quoted = (
                " ".join(matching[0].replace("*", "").replace("\\", "").split()) if matching else ""
            )
            about = prompt.text or (quoted and f"An answer starts: “{quoted[:_SHOWN].rstrip()}…”")
            tags = ", ".join(_tags(prompt))
            found.append(FoundPrompt(id=prompt.id, text=prompt.text, about=about, tags=tags))
    return found


def _tags(prompt: Prompt) -> list[str]:
    return [tag for name in PROMPT_TRAITS if (tag := getattr(prompt, name))]
