"""The page's TypeScript types are made from the dataclasses, and fail this test when they drift."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from askagain.bridge import replies
from askagain.model.limits import MAX_INPUT_BYTES
from askagain.model.study import Brand, DoorEntry, FileOptions, Prompt, Study, Trial
from askagain.study.file import study_to_json
from askagain.views.agreement.measures import MEASURES
from askagain.views.evidence import Evidence
from askagain.views.plan.inputs import PlanInputs
from bundler.paths import ROOT
from golden_files import assert_golden

PLAIN = {str: "string", date: "string", int: "number", float: "number", bool: "boolean"}


def typescript(hint, found):
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(typescript(one, found) for one in arguments))
    if origin is tuple:
        return f"{typescript(arguments[0], found)}[]"
    if origin in (dict, Mapping):
        return f"Record<string, {typescript(arguments[1], found)}>"
    if is_dataclass(hint):
        if hint.__name__ not in found:
            hints = get_type_hints(hint)
            members = [(one.name, hints[one.name]) for one in fields(hint)]
            found[hint.__name__] = [f"  {key}: {typescript(of, found)};" for key, of in members]
        return hint.__name__
    return "null" if hint is NoneType else PLAIN[hint]


def constants():
    blank = Study(
        brands=(Brand(""),),
        roster=(Prompt(""),),
        doors=(DoorEntry(""),),
        files={"": FileOptions()},
        trial=Trial(),
    )
    parts = study_to_json(blank, full=True)
    plan = [{"key": one.name, "value": one.default, **one.metadata} for one in fields(PlanInputs)]
    return {
        "BLANK_STUDY: Study": study_to_json(Study(), full=True),
        "BLANK_BRAND: Brand": parts["brands"][0],
        "BLANK_PROMPT: Prompt": parts["roster"][0],
        "BLANK_DOOR: DoorEntry": parts["doors"][0],
        "BLANK_FILE_OPTIONS: FileOptions": parts["files"][""],
        "BLANK_TRIAL: Trial": parts["trial"],
        "MAX_INPUT_BYTES": MAX_INPUT_BYTES,
        "MEASURES": MEASURES,
        "PLAN_FIELDS": plan,
    }


def test_the_generated_types_match_the_dataclasses():
    found = {}
    for reply in [Evidence, *vars(replies).values()]:
        if is_dataclass(reply) and reply.__name__ != "Problem":
            typescript(reply, found)
    parts = [f"// Made from the Python dataclasses by tests/bundler/{__name__.split('.')[-1]}.py."]
    parts += [
        "\n".join([f"export interface {name} {{", *found[name], "}"]) for name in sorted(found)
    ]
    parts += [
        f"export const {name} = {json.dumps(v, indent=2)};" for name, v in constants().items()
    ]
    assert_golden("\n\n".join(parts) + "\n", ROOT / "site" / "src" / "types.generated.ts")
