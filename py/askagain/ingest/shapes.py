"""Decide what a table holds, and read it as that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from askagain.ingest import side_tables
from askagain.ingest.fields import Fields
from askagain.ingest.grid import Grid
from askagain.ingest.headings import (
    BRAND_LIST_ROLES,
    DOOR_ROLES,
    ROSTER_ROLES,
    RUN_ROLES,
    fills,
    name_of,
)
from askagain.ingest.ledger import Ledger
from askagain.ingest.listed import brand_of, flag_headings
from askagain.ingest.mapping import assign, declared_roles, fill_blanks, refuse_twins, show_roles
from askagain.ingest.part import Part
from askagain.ingest.runs import runs_by_group, runs_by_row, without_footers
from askagain.ingest.words import truth
from askagain.model.study import FileOptions

SHAPES = {
    "quick": "quick rows",
    "runs": "one row per run",
    "long": "one row per run and brand",
    "flags": "one 0/1 column per brand",
    "citations": "one row per citation",
    "roster": "prompt roster",
    "brand_list": "brand list",
    "doors": "access and indexing log",
}
_SIDE_TABLES = {
    "roster": (ROSTER_ROLES, side_tables.read_roster, ("prompt", "prompt_text")),
    "brand_list": (BRAND_LIST_ROLES, side_tables.read_brand_list, ("brand",)),
    "doors": (DOOR_ROLES, side_tables.read_doors, ("page",)),
}
_CONTENT = ("brands", "answer", "citations", "target_named", "competitors")
_NEEDS = {"long": ("entity", "source_url"), "citations": ("source_url",)}
_KEYS = ("prompt", "engine", "run", "time")


@dataclass(frozen=True)
class Rules:
    """All that one file's reading depends on, besides its bytes."""

    options: FileOptions
    columns: Mapping[str, str]
    statuses: Mapping[str, str]


@dataclass(frozen=True)
class Preset:
    """What is known about a table in a recognised format."""

    roles: Mapping[str, str] = field(default_factory=dict)  # "" turns a role off
    shape: str = ""
    guarded: bool = False
    list_separator: str | None = None
    fallbacks: Mapping[str, str] = field(default_factory=dict)  # headings that fill a role's blanks


def offer_shapes(shape: str, ledger: Ledger) -> None:
    ledger.layout = SHAPES.get(shape, "")
    ledger.guess("shape", "Layout", shape, {key: text.capitalize() for key, text in SHAPES.items()})


def read_table(grid: Grid, preset: Preset, rules: Rules, ledger: Ledger) -> Part:
    options = rules.options
    options = replace(options, list_separator=options.list_separator or preset.list_separator)
    show_roles(RUN_ROLES, {}, ledger)
    declared = declared_roles(grid, rules.columns, options.columns, ledger)
    fixed = {
        r: h for r, h in preset.roles.items() if not h or h not in declared.values()
    } | declared
    headings = assign(grid, RUN_ROLES, fixed)
    fill_blanks(
        grid, headings, {r: h for r, h in preset.fallbacks.items() if declared.get(r) != ""}
    )
    shape = options.shape or preset.shape or _guess(grid, headings, declared)
    offer_shapes(shape, ledger)
    if shape in _SIDE_TABLES:
        roles, read, needs = _SIDE_TABLES[shape]
        fields = Fields(grid, assign(grid, roles, fixed), options, ledger)
        show_roles(roles, fields.headings, ledger)
        _require(fields, needs)
        return read(fields)
    flags = flag_headings(grid, list(headings.values())) if shape == "flags" else []
    fields = Fields(
        grid, _for_shape(shape, grid, headings, declared), options, ledger, preset.guarded
    )
    show_roles(RUN_ROLES, fields.headings, ledger)
    refuse_twins(grid, fields.headings, declared, ledger)
    if not flags:
        _require(fields, _NEEDS.get(shape, _CONTENT))
    _offer_defaults(fields, shape)
    return _read_runs(fields if shape == "quick" else without_footers(fields), shape, flags, rules)


def _read_runs(fields: Fields, shape: str, flags: list[str], rules: Rules) -> Part:
    options, ledger = fields.options, fields.ledger
    given = {"prompt": options.prompt, "engine": options.engine, "time": options.day}
    part = Part(ledger, keys=frozenset(k for k in _KEYS if k in fields or given.get(k)))
    ledger.rows_used = len(fields)
    if shape in _NEEDS:
        part.runs, part.rows_of = runs_by_group(fields, rules.statuses)
        if not fields.headings.keys() & {"status", "answer", "brands", "captured"}:
            part.adds = "listed" if "entity" in fields else "citations"
    else:
        part.runs = runs_by_row(fields, flags, rules.statuses)
        part.custom_ids = fields.texts("custom_id") if "custom_id" in fields else ()
        if fields.headings.keys() & {*_CONTENT, "status"} == {"citations"} and not flags:
            part.adds = "citations"
    part.repeats = "refuse" if shape == "quick" else "ask"
    return part


def _guess(grid: Grid, headings: Mapping[str, str], declared: Mapping[str, str]) -> str:
    if side_table := _side_table(grid, headings):
        return side_table
    if "entity" in declared and "entity" in headings:
        return "long"
    if "brands" in headings:
        if fills("entity", headings["brands"]) and not _holds_lists(grid, headings["brands"]):
            return "long" if "run" in headings else "runs"
        return "long" if _cites_by_row(grid, headings) else "runs"
    if "entity" in headings and not _is_the_tracked_brand(grid, headings):
        return "runs" if _holds_lists(grid, headings["entity"]) else "long"
    flags = flag_headings(grid, list(headings.values()))
    if "answer" in headings:
        answers = " ".join(grid.sample(headings["answer"])).casefold()
        if len(flags) > 1 and sum(brand_of(f).casefold() in answers for f in flags) * 2 > len(
            flags
        ):
            return "flags"
        return "long" if _cites_by_row(grid, headings) else "runs"
    if "source_url" in headings and "citations" not in headings and len(flags) < 2:
        return "citations"
    return "flags" if flags and "target_named" not in headings else "runs"


def _side_table(grid: Grid, headings: Mapping[str, str]) -> str:
    doors = assign(grid, DOOR_ROLES, {})
    if (
        "page" in doors
        and doors.keys() & {"allowed", "fetched", "indexed"}
        and "run" not in headings
    ):
        return "doors"
    if "custom_id" in headings and not headings.keys() & {*_CONTENT, "entity", "source_url"}:
        return "roster" if "prompt" in headings else ""
    has_runs = "engine" in headings or name_of(headings.get("run", "id")) != "id"
    if has_runs:
        return ""
    brands = assign(grid, BRAND_LIST_ROLES, {})
    if "brand" in brands and not headings.keys() & {"prompt", "time", "answer", "position"}:
        return "brand_list"
    content = {name_of(headings[r]) for r in (*_CONTENT, "entity", "source_url") if r in headings}
    roster = assign(grid, ROSTER_ROLES, {})
    if content - {"text"} or "prompt" not in roster:
        return ""
    prompts = grid.columns[roster["prompt"]]
    described = len(roster) > 1 or len(grid.columns) == 1
    flags = flag_headings(grid, list(headings.values()))
    once_each = len(set(prompts)) == len(prompts) or "custom_id" in roster
    return "roster" if described and (not flags or (once_each and len(flags) < 3)) else ""


def _holds_lists(grid: Grid, heading: str) -> bool:
    if name_of(heading) == "entityid":
        return False
    sample = grid.sample(heading)
    marked = sum("|" in text or ";" in text or text.startswith("[") for text in sample)
    return marked * 10 > len(sample)


def _is_the_tracked_brand(grid: Grid, headings: Mapping[str, str]) -> bool:
    """Beside the answer, a brand column that never changes says whose study it is."""
    if "answer" not in headings or headings.keys() & {"set_member", "position"}:
        return False
    return len(set(grid.columns[headings["entity"]])) == 1


def _cites_by_row(grid: Grid, headings: Mapping[str, str]) -> bool:
    if "source_url" not in headings or "citations" in headings or "run" not in headings:
        return False
    keys = list(
        zip(*(grid.columns[headings[r]][:2000] for r in _KEYS if r in headings), strict=True)
    )
    return len(set(keys)) < len(keys)


def _for_shape(
    shape: str, grid: Grid, headings: Mapping[str, str], declared: Mapping[str, str]
) -> dict[str, str]:
    """Keep the roles that mean something in this shape."""
    own = dict(headings)
    if shape == "long":
        if "entity" not in own and "brands" in own and not _cites_by_row(grid, own):
            own["entity"] = own.pop("brands")
        unused = {"brands"} if "entity" in own else {"position", "recommended"}
    elif shape == "citations":
        if "source_url" not in own and "citations" in own:
            own["source_url"] = own.pop("citations")
        unused = {"entity", "brands", "answer", "target_named", "position", "recommended"}
    else:
        if "brands" not in own and "entity" in own and not _is_the_tracked_brand(grid, own):
            own["brands"] = own["entity"]
        if (
            "citations" not in own
            and "source_url" in own
            and name_of(own["source_url"]) != "domain"
        ):
            own["citations"] = own["source_url"]
        unused = {"entity", "source_url", "tie_group", "set_member", "absence", "captured"}
        # Beside a list of brands, a lone position is a tracker's rank for its own brand.
        unused |= {
            role
            for role in ("position", "recommended", "titles")
            if role in own and role not in declared and not _lists_beside(grid, own[role], role)
        }
        unused |= {"brands"} if shape == "flags" else set()
    return {role: heading for role, heading in own.items() if role not in unused}


def _lists_beside(grid: Grid, heading: str, role: str) -> bool:
    if any(isinstance(cell, tuple) for cell in grid.columns[heading][:200]):
        return True
    sample = grid.sample(heading)
    if role == "recommended":
        return any("|" in text and truth(text.split("|")[0].strip()) is not None for text in sample)
    return role == "position" and any(set(text) & set("|;,[") for text in sample)


def _require(fields: Fields, roles: tuple[str, ...]) -> None:
    if not fields.headings.keys() & set(roles):
        wanted = "the brands, the answer text or the citations" if roles == _CONTENT else roles[0]
        found = ", ".join(heading[:40] for heading in list(fields.grid.columns)[:12])
        raise fields.ledger.error(
            "missing_column",
            f"No column was recognised as {wanted.replace('_', ' ')}. The headings are: {found}.",
            "Choose the columns (columns in the study file), or use the template's headings.",
        )


def _offer_defaults(fields: Fields, shape: str) -> None:
    """Let the user say, for the whole file, what it has no column for."""
    options, ledger = fields.options, fields.ledger
    day = options.day.isoformat() if options.day else None
    defaults = {"prompt": options.prompt, "engine": options.engine, "day": day}
    for option, value in defaults.items():
        heading = fields.headings.get("time" if option == "day" else option, "")
        if value or (not heading and shape != "quick"):
            ledger.guess(option, f"{option.capitalize()} of every run", value or "")
        elif heading == "API engine":
            ledger.guess(option, "Engine of every run", fields.clean(fields.cells(option)[0]))
    unread = fields.grid.columns.keys() - fields.headings.values()
    is_pooled = not fields.headings.keys() & {"prompt", "custom_id"} and not options.prompt
    if is_pooled and shape in ("runs", "long") and (unread or "response_id" in fields):
        ledger.warn(
            "no_prompt",
            "No column gives the prompt, so all these runs count as answers to one prompt.",
            "If they answer several, choose the prompt's column, or add the prompt to each record.",
        )
