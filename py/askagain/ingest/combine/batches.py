"""Join a batch's results to their prompts by custom_id."""

import re
from collections.abc import Sequence

from askagain.ingest.ledger import quoted
from askagain.ingest.part import Part
from askagain.model.run import Run
from askagain.model.study import Prompt

_NUMBERED = r"(?i)(.+?)[\W_]+(?:r|run|rep|repeat)[\W_]?\d+"  # a prompt and its repeat, as in p1-r2
_OPEN = "Open the batch's request file too, or a roster with these ids."


def join_requests(parts: Sequence[Part], roster: Sequence[Prompt]) -> None:
    """Give batch results their prompts, through the request file or the roster."""
    requests = _requests(parts)
    ids = {prompt.id for prompt in roster}
    by_text = {prompt.text: prompt.id for prompt in roster if prompt.text}
    for part in parts:
        guessed = False
        for place, custom_id in enumerate(part.custom_ids):
            run = part.runs[place]
            request = requests.get(custom_id)
            if run.prompt:
                continue
            if request:
                prompt = by_text.get(request.prompt, request.prompt)
                run = run._replace(
                    prompt=prompt,
                    engine=request.engine or run.engine,
                    run=request.run or run.run,
                    prompt_text=request.prompt_text,
                )
            elif prompt_id := _id_within(custom_id, ids):
                run = run._replace(prompt=prompt_id)
            elif not requests and not ids and (named := re.fullmatch(_NUMBERED, custom_id[:200])):
                run = run._replace(prompt=named[1])
                if not guessed:
                    message = f"Prompts are taken from the ids, as {quoted(named[1])} is from "
                    part.ledger.warn(
                        "prompt_from_id", f"{message}{quoted(custom_id)}.", _OPEN, run.row
                    )
                guessed = True
            else:
                part.ledger.guess("prompt", "Prompt of every run", "")
                raise part.ledger.error(
                    "no_prompt",
                    f"No prompt was found for the custom_id {quoted(custom_id)}.",
                    _OPEN,
                    run.row,
                )
            part.runs[place] = run


def _requests(parts: Sequence[Part]) -> dict[str, Run]:
    requests: dict[str, Run] = {}
    for part in parts:
        for custom_id, request in part.requests.items():
            if requests.setdefault(custom_id, request).prompt != request.prompt:
                raise part.ledger.error(
                    "repeated_key",
                    f"The custom_id {quoted(custom_id)} has another prompt in an earlier file.",
                    "Open each batch on its own, or give every request its own custom_id.",
                )
    return requests


def _id_within(custom_id: str, ids: set[str]) -> str | None:
    """The first, then longest, id made of whole pieces of the custom_id, as p1 in w3-p1-r2."""
    marks = [found.start() for found in re.finditer(r"[\W_]", custom_id[:200])][:20]
    for start in (0, *(mark + 1 for mark in marks)):
        for end in (len(custom_id), *reversed(marks)):
            if end > start and custom_id[start:end] in ids:
                return custom_id[start:end]
    return None
