"""Finds the prompts to tag, also where the files give no wording."""

from askagain.bridge.replies import FoundPrompt
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.model.run import PROMPT_LABELS
from askagain.model.selection import ANSWERED
from askagain.model.study import Prompt

_OPENING = 200  # characters, in which an answer usually repeats the question
_SHOWN = 110


def find_prompts(data: Dataset, search: str) -> list[FoundPrompt]:
    """Those with every word in their id, wording or tags, or else in most answers' opening."""
    facts, words = data.facts, search.casefold().split()
    listed = {text for one in facts.prompts.values() for text in (one.id, one.text) if text}
    unasked = [one for one in data.study.roster if listed.isdisjoint((one.id, one.text))]
    answered = facts.prompt.split(select(facts, data.selection.where(ANSWERED)))
    openings = {
        prompt: [one.run.answer[:_OPENING] for one in facts.coded(rows) if one.run.answer]
        for prompt, rows in answered.items()
        if not facts.prompts[prompt].text and " " not in prompt
    }
    found = []
    for prompt in (*facts.prompts.values(), *unasked):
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
    return [tag for name in PROMPT_LABELS if (tag := getattr(prompt, name))]
