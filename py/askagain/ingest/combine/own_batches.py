"""Label the results of askagain's own batch requests, from their custom_ids alone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from askagain.ingest.part import Part
from askagain.ingest.settings import ReadingSettings
from askagain.model.countries import country_of
from askagain.model.grouping import grouped_by
from askagain.model.request_ids import RequestId, engine_digest, prompt_digest
from askagain.model.run import PROMPT_LABELS, Run
from askagain.model.study import Prompt


class _Asked(NamedTuple):
    """A prompt, and what its earlier runs had."""

    id: str
    text: str
    labels: Mapping[str, str]  # those that all of them share
    regions: Mapping[str, str]  # by country, as they spell it


def place_own_results(
    parts: Sequence[Part], roster: Sequence[Prompt], settings: ReadingSettings
) -> None:
    own = [
        (part, place, request)
        for part in parts
        for place, custom_id in enumerate(part.custom_ids)
        if (request := RequestId.read(custom_id))
    ]
    if not own:
        return
    runs = [run for part in parts for run in part.runs]
    names = (*settings.engines, *settings.engine_names, *settings.engine_names.values())
    engines = {engine_digest(name): name for name in {*names, *(run.engine for run in runs)}}
    prompts = _prompts(runs, roster, settings)
    for part, place, request in own:
        run, asked = part.runs[place], prompts.get(request.prompt)
        if asked is None or request.engine not in engines:
            raise part.ledger.error(
                "no_prompt",
                f"This is for {'an engine' if asked else 'a prompt'} that the study does not have.",
                "Open it with the study from which the requests were exported. If you have "
                "renamed or reworded it since, undo that first.",
                run.row,
            )
        region = (
            {"region": asked.regions[request.country]} if request.country in asked.regions else {}
        )
        part.runs[place] = run._replace(
            prompt=asked.id,
            prompt_text=asked.text,
            engine=engines[request.engine],
            run=request.run,
            time=run.time or request.day,  # only OpenAI dates its results
            details={**asked.labels, **run.details, **region},
        )
        part.keys |= {"prompt", "engine", "run", "time"}


def _prompts(
    runs: Sequence[Run], roster: Sequence[Prompt], settings: ReadingSettings
) -> dict[str, _Asked]:
    """Every known wording of every prompt, by its digest."""
    wordings = {(one.id, one.text) for one in roster} | {(r.prompt, r.prompt_text) for r in runs}
    wordings |= {(entry.prompt or "", entry.earlier_text) for entry in settings.rewordings}
    by_prompt, found = grouped_by(runs, lambda run: run.prompt), {}
    for prompt, text in sorted(wordings):
        details = {id(run.details): run.details for run in by_prompt.get(prompt, ())}.values()
        values = {
            name: {one.get(name, "") for one in details}
            for name in ("client", "region", *PROMPT_LABELS)
        }
        regions = {country_of(one): one for one in sorted(values.pop("region") - {""})}
        labels = {name: min(own) for name, own in values.items() if len(own) == 1 and min(own)}
        regions.pop("", None)
        found[prompt_digest(prompt, text)] = _Asked(prompt, text, labels, regions)
    return found
