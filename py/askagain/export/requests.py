"""The runs still owed, as a batch file for a model provider's API. askagain never sends it."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, NamedTuple

from askagain.collect.schedule import NO_SLOTS, Schedule, Slot
from askagain.model.countries import country_of
from askagain.model.problem import InputError, Problem, refuse
from askagain.model.request_ids import RequestId, engine_digest, prompt_digest
from askagain.model.study import Engine, Maker
from askagain.model.wording import is_bare_id, listing

_LONGEST_ANSWER = 8192  # tokens; Anthropic requires a limit
_MOST_REQUESTS, _MOST_BYTES = 50_000, 200_000_000  # OpenAI's limits, which are the lowest
Json = dict[str, Any]


class OwedRequest(NamedTuple):
    id: str
    text: str
    country: str
    region: str  # as the schedule gives it


def _location(request: OwedRequest) -> Json:
    return {"type": "approximate"} | ({"country": request.country} if request.country else {})


def _openai(request: OwedRequest, model: str) -> Json:
    body = {
        "model": model,
        "input": request.text,
        # With no location at all, it searches as if from the United States.
        "tools": [{"type": "web_search", "user_location": _location(request)}],
        "include": ["web_search_call.action.sources"],
    }
    return {"custom_id": request.id, "method": "POST", "url": "/v1/responses", "body": body}


def _anthropic(request: OwedRequest, model: str) -> Json:
    search: Json = {"type": "web_search_20250305", "name": "web_search"}
    params = {
        "model": model,
        "max_tokens": _LONGEST_ANSWER,
        "messages": [{"role": "user", "content": request.text}],
        "tools": [search | ({"user_location": _location(request)} if request.country else {})],
    }
    return {"custom_id": request.id, "params": params}


def _google(request: OwedRequest, _model: str) -> Json:
    contents = [{"role": "user", "parts": [{"text": request.text}]}]
    return {"key": request.id, "request": {"contents": contents, "tools": [{"google_search": {}}]}}


class BatchFormat(NamedTuple):
    label: str
    line: Callable[[OwedRequest, str], Json]
    ending: str = "jsonl"
    takes_country: bool = True
    remark: str = ""


FORMATS: dict[Maker, BatchFormat] = {
    "openai": BatchFormat(
        "OpenAI",
        _openai,
        remark="OpenAI does not say that web search works in a batch, so try a small one first.",
    ),
    "anthropic": BatchFormat("Anthropic", _anthropic, "json"),
    "google": BatchFormat(
        "Google",
        _google,
        takes_country=False,
        remark="Gemini takes the model when you submit the file, and not from it.",
    ),
}


def declared_engine(schedule: Schedule, name: str) -> Engine:
    study = schedule.study
    own = (one for one in study.engines if study.engine_names.get(one.name, one.name) == name)
    return next(own, Engine(name))


def owed_requests(schedule: Schedule, engine: str, today: date) -> Iterator[OwedRequest]:
    maker = declared_engine(schedule, engine).maker
    for slot in (one for one in schedule.slots.values() if one.engine == engine):
        prompt = slot.prompt
        digests = engine_digest(engine), prompt_digest(prompt.id, prompt.text)
        for run, region in enumerate(schedule.owed_regions(slot, today), slot.next_number()):
            country = _country(slot, region) if not maker or FORMATS[maker].takes_country else ""
            own = RequestId(today, *digests, country, str(run))
            yield OwedRequest(str(own), prompt.text or prompt.id, country, region)


def _country(slot: Slot, region: str) -> str:
    """A locale such as en-GB names a country, and a language alone does not."""
    has_country = re.search("[-_]", slot.prompt.locale)
    return country_of(region or (slot.prompt.locale if has_country else ""))


def remarks_on(schedule: Schedule, engine: str, today: date) -> list[str]:
    """What the analyst should know before paying for the batch."""
    maker = declared_engine(schedule, engine).maker
    lost = [r.region for r in owed_requests(schedule, engine, today) if r.region and not r.country]
    told = [FORMATS[maker].remark] if maker and FORMATS[maker].remark else []
    if regions := listing(list(dict.fromkeys(lost))):
        why = "is no country" if not maker or FORMATS[maker].takes_country else "cannot be set"
        told.append(f"The region {why}, so those for {regions} are asked with none.")
    return told


def request_file(schedule: Schedule, name: str | None, today: date) -> bytes:
    if not schedule.slots:
        raise InputError(NO_SLOTS)
    if name is None or name not in schedule.engines:
        message = f"The study has no engine “{name}”." if name else "Which engine are they for?"
        raise refuse(message, f"Give --engine one of: {listing(schedule.engines)}.")
    engine = declared_engine(schedule, name)
    if not (engine.maker and engine.model.strip()):
        question = (
            f"Which {'model' if engine.maker else 'maker and model'} should answer for {name}?"
        )
        remedy = (
            f"Give its entry under engines in the study a maker ({', '.join(FORMATS)}) and a model."
        )
        raise InputError(Problem(question, remedy, page_remedy="Choose them beside its name."))
    for slot in schedule.slots.values():
        if is_bare_id(slot.prompt.id, slot.prompt.text):
            message = f"The prompt “{slot.prompt.id}” has no wording to ask."
            raise refuse(message, "Give it its text in the roster.")
    too_many = refuse(
        f"A batch holds at most {_MOST_REQUESTS:,} requests and {_MOST_BYTES // 10**6} MB.",
        "Lower the runs a week, or split the roster.",
    )
    form, lines = FORMATS[engine.maker], list[str]()
    for request in owed_requests(schedule, name, today):
        lines.append(json.dumps(form.line(request, engine.model.strip())))
        if len(lines) > _MOST_REQUESTS:
            raise too_many
    if not lines:
        raise refuse(f"No run is owed on {name} today.", "See the plan, or raise the runs a week.")
    text = (
        "\n".join(lines)
        if form.ending == "jsonl"
        else '{"requests": [\n' + ",\n".join(lines) + "\n]}"
    )
    if len(text) > _MOST_BYTES:
        raise too_many
    return f"{text}\n".encode()
