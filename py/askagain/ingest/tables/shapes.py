"""Read a table: plan the use of its columns, tell its shape, and make its runs."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace

from askagain.ingest import contents
from askagain.ingest.columns import relations
from askagain.ingest.columns.plan import Plan, declared_roles
from askagain.ingest.columns.profile import Profiles
from askagain.ingest.columns.scoring import roles_in
from askagain.ingest.columns.segments import (
    find_segments,
    find_splitter,
    is_segment_like,
    segment_name,
)
from askagain.ingest.files.grid import Grid
from askagain.ingest.ledger import Ledger, quoted
from askagain.ingest.part import Part
from askagain.ingest.roles import (
    BRAND_LIST_ROLES,
    BRAND_SOURCES,
    CONTENT,
    DOOR_ROLES,
    KEYS,
    ROSTER_ROLES,
    RUN_ROLES,
    fills,
    name_of,
    worded,
    words_of,
)
from askagain.ingest.tables import side_tables
from askagain.ingest.tables.fields import Fields
from askagain.ingest.tables.long_form import runs_by_group
from askagain.ingest.tables.runs import runs_by_row, with_details
from askagain.ingest.tables.tidying import tidied
from askagain.model.problem import InputError
from askagain.model.reading import SEGMENT, UNREAD
from askagain.model.run import CONDITIONS
from askagain.model.study import FileOptions
from askagain.model.wording import listing

SHAPES = {
    "quick": "quick rows",
    "runs": "one row per run",
    "long": "one row per run and brand",
    "flags": "one 0/1 column per brand",
    "wide": "one column per engine",
    "citations": "one row per citation",
    "roster": "prompt roster",
    "brand_list": "brand list",
    "doors": "access and indexing log",
    UNREAD: "not read",
}
SIDE_TABLES = {
    "roster": (ROSTER_ROLES, side_tables.read_roster, {"prompt", "prompt_text"}),
    "brand_list": (BRAND_LIST_ROLES, side_tables.read_brand_list, {"brand"}),
    "doors": (DOOR_ROLES, side_tables.read_doors, {"page"}),
}
_BY_ROW = ("long", "citations")
_LEAST_REPEATS = 5  # repeated run numbers, from which the column is taken for a batch id


@dataclass(frozen=True, kw_only=True)
class Rules:
    """All that one file's reading depends on, besides its bytes."""

    options: FileOptions
    columns: Mapping[str, str]
    statuses: Mapping[str, str]
    blank_like_names: frozenset[str]  # declared brands such as None, in folded case
    saved: Mapping[str, str] = field(default_factory=dict)  # roles by heading, as last read


@dataclass(frozen=True)
class Preset:
    """What is known about a table in a recognised format."""

    roles: Mapping[str, str] = field(default_factory=dict)  # "" turns a role off
    shape: str = ""
    _: KW_ONLY
    guarded: bool = False
    list_separator: str | None = None
    fallbacks: Mapping[str, str] = field(default_factory=dict)  # headings that fill a role's blanks


def offer_shapes(shape: str, ledger: Ledger) -> None:
    ledger.layout = SHAPES.get(shape, "")
    ledger.guess("shape", "Layout", shape, {key: text.capitalize() for key, text in SHAPES.items()})


def read_table(profiles: Profiles, preset: Preset, rules: Rules, ledger: Ledger) -> Part:
    options, grid = rules.options, profiles.grid
    options = replace(options, list_separator=options.list_separator or preset.list_separator)
    shape = "runs" if options.shape == "wide" else options.shape or preset.shape
    declared = declared_roles(grid, rules.columns, options.columns, ledger)
    uses: dict[str, str] = {grid.find(heading) or "": use for heading, use in options.uses.items()}
    declared = {r: h for r, h in declared.items() if not h or h not in uses or r in options.columns}
    known = {role: h for h, role in rules.saved.items() if role in RUN_ROLES and h in grid.columns}
    known = {r: h for r, h in {**known, **preset.roles}.items() if not h or h not in uses}
    fixed = {r: h for r, h in known.items() if not h or h not in declared.values()} | declared
    given = {"prompt": options.prompt, "engine": options.engine, "time": options.day}
    if options.engine and not any(fills("engine", h) > fills("model", h) for h in grid.columns):
        fixed.setdefault("engine", "")  # a model only stands in for the engine
    settled = {*fixed, *(role for role, value in given.items() if value)}
    settled |= {"flags"} if shape and shape != "flags" else set()
    uses = {h: use for h, use in rules.saved.items() if use not in RUN_ROLES} | uses
    uses |= dict.fromkeys(set(preset.fallbacks.values()) - set(fixed.values()), UNREAD)
    plan = Plan(profiles, ledger, {}, frozenset(settled), uses)
    plan.segments = [heading for heading, use in uses.items() if use == SEGMENT and heading]
    if shape not in SIDE_TABLES:
        relations.assign_roles(plan, fixed)
        _add_fallbacks(plan, {r: h for r, h in preset.fallbacks.items() if declared.get(r) != ""})
        side = "" if shape else _side_table(plan)
        if side in ("", "roster") and not preset.shape:
            relations.find_content(plan, is_roster=bool(side))
        shape = side or _shape_of_runs(plan, shape)
    offer_shapes(shape, ledger)
    fields = Fields(
        grid, {}, options, ledger, guarded=preset.guarded, blank_like_names=rules.blank_like_names
    )
    if shape in SIDE_TABLES:
        roles, read, needs = SIDE_TABLES[shape]
        plan.roles = roles_in(profiles, roles, fixed)
        if shape == "roster":
            plan.segments += [h for h in plan.free("label", "phrase") if _groups_prompts(plan, h)]
        plan.show(roles)
        if not needs & plan.roles.keys():
            raise _lacking(plan, worded(min(needs)))
        return read(replace(fields, headings=plan.roles, segments=_by_name(plan.segments)))
    plan.show(RUN_ROLES)
    if not plan.flags and not plan.roles.keys() & CONTENT:
        raise _lacking(plan, "the answer text, the brands named or the citations")
    if shape != "quick" and shape != "citations":
        relations.find_keys(plan)
    part = _read_runs(plan, fields, shape, rules.statuses)
    plan.show(RUN_ROLES)
    part.keys = frozenset(key for key in KEYS if key in plan.roles or given.get(key))
    return part


def _groups_prompts(plan: Plan, heading: str) -> bool:
    return is_segment_like(plan, heading) and plan.profiles.distinct(heading) < plan.profiles.size


def _by_name(headings: list[str]) -> dict[str, str]:
    return {segment_name(heading): heading for heading in headings}


def _add_fallbacks(plan: Plan, fallbacks: Mapping[str, str]) -> None:
    """Let each fallback take its role, or fill the blanks of the column that has it."""
    columns = plan.grid.columns
    for role, fallback in fallbacks.items():
        if plan.roles.get(role) in plan.guessed and role not in KEYS:
            del plan.roles[role]
        heading = plan.roles.setdefault(role, fallback)
        if heading != fallback:
            # A wrapper that saw no error does not overrule a response that was cut off.
            first = role == "error"
            columns[heading] = [
                other if other is not None and (not own or (first and other)) else own
                for own, other in zip(columns[heading], columns[fallback], strict=True)
            ]
            plan.profiles.pop(heading, None)
    for fallback in set(fallbacks.values()) - set(plan.roles.values()):
        del columns[fallback]


def _side_table(plan: Plan) -> str:
    """The shape of a table that holds no runs; otherwise nothing."""
    roles, profiles = plan.roles, plan.profiles
    if "run" not in roles and any(name_of(h) in _DOOR_STATES for h in plan.grid.columns):
        return "doors" if "page" in roles_in(profiles, DOOR_ROLES) else ""
    content = roles.keys() & CONTENT
    if "custom_id" in roles:
        return "roster" if "prompt" in roles and not content else ""
    is_numbered = "run" in roles and name_of(roles["run"]) != "id"
    if is_numbered or roles.keys() & {"engine", "response_id", "time"} or plan.flags:
        return ""
    if not roles.keys() & {"prompt", "answer", "position", "target_named"}:
        brands = roles_in(profiles, BRAND_LIST_ROLES)
        if "brand" in brands and not fills("brands", roles.get("brands", "")):
            is_bare = len(brands) == 1 and roles.keys() & {"run", "brands"}
            return "" if is_bare else "brand_list"
    roster = roles_in(profiles, ROSTER_ROLES)
    if content - {"competitors"} and roles.get("answer") != roster.get("prompt_text", ""):
        return ""
    is_described = len(roster) > 1 or len(plan.grid.columns) == 1
    return "roster" if roster.keys() & {"prompt", "prompt_text"} and is_described else ""


_DOOR_STATES = {n for role in ("allowed", "fetched", "indexed") for n in DOOR_ROLES[role].names}


def _shape_of_runs(plan: Plan, shape: str) -> str:
    """Detects the shape unless it is given, and drops the roles that the shape does not use."""
    profiles, roles = plan.profiles, plan.roles
    cited = roles.get("citations") or roles.get("source_url")
    if cited and roles.get("citations") in plan.guessed and "source_url" in roles:
        cited = (
            roles["source_url"] if "://" in "".join(profiles[roles["source_url"]].sample) else cited
        )
    answer = plan.headings(*KEYS, "answer", "response_id")
    is_single = bool(cited) and not profiles[cited or ""].is_listed
    cells = profiles[cited].sample if cited else []
    is_single &= sum(len(contents.hosts_in(text)) > 1 for text in cells) * 10 <= len(cells)
    is_single &= not fills("citations", cited or "")
    is_told_apart = bool(roles.keys() & {"run", "answer", "response_id"})
    cites_by_row = is_single and is_told_apart and profiles.distinct(*answer) < profiles.size
    if not shape:
        is_repeated = is_single and profiles.distinct(*answer) * 2 < profiles.distinct(cited or "")
        if is_repeated and not is_told_apart and roles.keys() & BRAND_SOURCES - {"entity"}:
            plan.ledger.ask(
                "shape",
                "Rows share a prompt and have one address each. What is a row?",
                "Set runs or citations as shape",
                plan.ledger.action("An answer", shape="runs"),
                plan.ledger.action("One of an answer’s sources", shape="citations"),
            )
        if "entity" in roles or (cites_by_row and roles.keys() & BRAND_SOURCES):
            shape = "long"
        elif plan.flags:
            shape = "flags"
        else:
            shape = "citations" if is_single and not roles.keys() & BRAND_SOURCES else "runs"
    if cited and (is_single or shape not in _BY_ROW or shape == "citations"):
        plan.drop("citations", "source_url")
        plan.take("source_url" if shape in _BY_ROW else "citations", cited)
    if (
        shape == "long"
        and "entity" not in plan.roles
        and "brands" in plan.roles
        and not cites_by_row
    ):
        plan.take("entity", plan.roles["brands"])
    elif shape not in _BY_ROW and "entity" in plan.roles and "brands" not in plan.roles:
        plan.take("brands", plan.roles["entity"])
    unused = ["entity", "tie_group", "absence", "captured"]
    if shape == "citations":
        unused += [*BRAND_SOURCES, "position", "recommended"]
        plan.flags = []
        relations.ask_if_uncited(plan)
    elif "entity" in plan.roles and shape == "long":
        unused = ["brands", "target_stance"]
    else:
        relations.settle_position(plan)
        relations.settle_recommended(plan)
        plan.drop(*(r for r in ("recommended", "set_member") if not plan.is_for_each(r)))
        plan.drop(*["titles"] * (shape != "long" and not plan.is_for_each("titles")))
    plan.roles = {role: h for role, h in plan.roles.items() if role not in unused}
    return shape


def _read_runs(plan: Plan, fields: Fields, shape: str, statuses: Mapping[str, str]) -> Part:
    ledger, profiles = plan.ledger, plan.profiles
    item = plan.headings("entity", "source_url")
    if (
        item
        and plan.may_change("run")
        and profiles.distinct(plan.roles["run"]) == profiles.size > 1
    ):
        plan.drop(*["run"] * (name_of(plan.roles["run"]) == "id"))  # it numbers the rows
    if shape != "quick" and not fields.guarded:
        _tell_runs_apart(plan, item)
    _refuse_twins(plan)
    _offer_defaults(plan, fields, shape)
    fields = replace(fields, headings=plan.roles, segments=_by_name(plan.segments))
    kept = fields if shape == "quick" else tidied(fields, plan.flags)
    part = Part(ledger, repeats="refuse" if shape == "quick" else "ask")
    ledger.rows_used = len(kept)
    content = plan.roles.keys() & {*CONTENT, "status", "captured"}
    if shape in _BY_ROW:
        part.runs, part.rows_of, places = runs_by_group(kept, statuses)
        if not content & {"status", "answer", "brands", "captured"}:
            part.adds = "listed" if "entity" in kept else "citations"
    else:
        part.runs, places = runs_by_row(kept, plan.flags, statuses), range(len(kept))
        part.custom_ids = kept.texts("custom_id") if "custom_id" in kept else ()
        part.adds = "citations" if content == {"citations"} and not plan.flags else None
    if kept.grid is not plan.grid:
        plan.profiles = Profiles(kept.grid)
    plan.segments += find_segments(plan, part.runs, places)
    heads = replace(kept, segments=_by_name(plan.segments))
    part.runs = with_details(part.runs, heads, places, plan.client)
    if not part.rows_of or "run" in kept:  # or the rows of several ids may have made one run
        unread = (h for h in kept.grid.columns if h not in plan.roles.values())
        ids = [heading for heading in unread if re.search(r"\b(u?u?id|key)$", words_of(heading))]
        part.ids = Grid({h: kept.grid.columns[h] for h in ids[:5]}, kept.grid.rows)
    return part


def _tell_runs_apart(plan: Plan, item: list[str]) -> None:
    profiles = plan.profiles
    if splitter := find_splitter(plan, item):
        is_number = profiles[splitter].kind == "number" and "run" not in plan.roles
        if (
            is_segment_like(plan, splitter)
            and not is_number
            and len(profiles[splitter].values) < 50
        ):
            plan.segments.append(splitter)
        elif role := next((role for role in ("run", "response_id") if plan.lacks(role)), None):
            plan.take(role, splitter)
            plan.guessed.add(splitter)
    elif plan.may_change("run") and not item:
        keys = plan.headings(*KEYS, "prompt_text", *CONDITIONS)
        said = plan.headings(*CONTENT) + plan.flags
        runs = profiles.distinct(*keys)
        if profiles.distinct(*keys, *said) - runs >= max(_LEAST_REPEATS, runs / 4):
            plan.take("batch", plan.roles["run"])


def _refuse_twins(plan: Plan) -> None:
    """Two different columns under one heading leave no way to tell which is meant."""
    for heading in plan.flags:
        if re.search(r" \(column \d+\)$", heading):
            message = f"Two columns with different contents are both headed {quoted(heading)}."
            raise plan.ledger.error("repeated_heading", message, "Rename or delete one.")


def _lacking(plan: Plan, wanted: str) -> InputError:
    found = listing([quoted(heading, 40) for heading in plan.grid.columns], 12)
    return plan.ledger.error(
        "missing_column",
        f"This holds no AI answers: no column is {wanted}. Its columns are {found}.",
        "If it does hold them, name their columns under columns in the study. Else leave it out.",
        page_remedy="If it does hold them, choose their columns below.",
        actions=[plan.ledger.action("Leave it out", shape=UNREAD)],
    )


def _offer_defaults(plan: Plan, fields: Fields, shape: str) -> None:
    """Let the user say, for the whole file, what it has no column for."""
    options, ledger = fields.options, fields.ledger
    day = options.day.isoformat() if options.day else None
    for option, value in {"prompt": options.prompt, "engine": options.engine, "day": day}.items():
        heading = plan.roles.get("time" if option == "day" else option, "")
        if value or (not heading and shape != "quick"):
            ledger.guess(option, f"{option.capitalize()} of every run", value or "")
        elif heading == "API engine":
            ledger.guess(option, "Engine of every run", plan.profiles[heading].sample[0])
    if plan.lacks("prompt", "custom_id") and plan.roles.keys() & {"answer", "response_id"}:
        ledger.warn(
            "no_prompt",
            "Nothing here gives the prompt, so all these runs count as answers to one.",
            "If they answer several, add the prompt to each.",
        )
