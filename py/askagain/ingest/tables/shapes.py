"""Read a table as one of the shapes."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import pairwise

from askagain.ingest.files.grid import Grid
from askagain.ingest.ledger import Ledger
from askagain.ingest.part import Part
from askagain.ingest.roles import (
    BRAND_LIST_ROLES,
    DOOR_ROLES,
    ROSTER_ROLES,
    RUN_ROLES,
    fills,
)
from askagain.ingest.tables import side_tables
from askagain.ingest.tables.brand_flags import flag_headings
from askagain.ingest.tables.fields import Fields
from askagain.ingest.tables.long_form import runs_by_group
from askagain.ingest.tables.mapping import (
    assign,
    declared_roles,
    fill_blanks,
    refuse_twins,
    show_roles,
)
from askagain.ingest.tables.runs import runs_by_row, without_footers
from askagain.ingest.tables.shape_guess import CONTENT, KEYS, guess_shape, roles_for_shape
from askagain.ingest.tables.spellings import unify_labels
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
_NEEDS = {"long": ("entity", "source_url"), "citations": ("source_url",)}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """All that one file's reading depends on, besides its bytes."""

    options: FileOptions
    columns: Mapping[str, str]
    statuses: Mapping[str, str]
    blank_like_names: frozenset[str]  # declared brands such as None, in folded case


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


def read_table(grid: Grid, preset: Preset, rules: Rules, ledger: Ledger) -> Part:
    options = rules.options
    options = replace(options, list_separator=options.list_separator or preset.list_separator)
    show_roles(RUN_ROLES, {}, ledger)
    declared = declared_roles(grid, rules.columns, options.columns, ledger)
    fixed = {
        r: h for r, h in preset.roles.items() if not h or h not in declared.values()
    } | declared
    headings = assign(grid, RUN_ROLES, fixed)
    if options.engine and "engine" not in fixed and fills("model", headings.get("engine", "")):
        headings = assign(
            grid, RUN_ROLES, fixed | {"engine": ""}
        )  # the model only stood in for the engine
    fill_blanks(
        grid, headings, {r: h for r, h in preset.fallbacks.items() if declared.get(r) != ""}
    )
    shape = options.shape or preset.shape or guess_shape(grid, headings, declared)
    offer_shapes(shape, ledger)
    if shape in _SIDE_TABLES:
        roles, read, needs = _SIDE_TABLES[shape]
        fields = Fields(grid, assign(grid, roles, fixed), options, ledger)
        show_roles(roles, fields.headings, ledger)
        _require(fields, needs)
        return read(fields)
    flags = flag_headings(grid, list(headings.values())) if shape == "flags" else []
    headings = roles_for_shape(shape, grid, headings, declared)
    fields = Fields(
        grid,
        headings,
        options,
        ledger,
        guarded=preset.guarded,
        blank_like_names=rules.blank_like_names,
    )
    show_roles(RUN_ROLES, fields.headings, ledger)
    refuse_twins(grid, headings | {f"the brand {h}": h for h in flags}, declared, ledger)
    if not flags:
        _require(fields, _NEEDS.get(shape, CONTENT))
    _offer_defaults(fields, shape)
    return _read_runs(fields if shape == "quick" else without_footers(fields), shape, flags, rules)


def _read_runs(fields: Fields, shape: str, flags: list[str], rules: Rules) -> Part:
    options, ledger = fields.options, fields.ledger
    given = {"prompt": options.prompt, "engine": options.engine, "time": options.day}
    part = Part(ledger, keys=frozenset(k for k in KEYS if k in fields or given.get(k)))
    ledger.rows_used = len(fields)
    unify_labels(fields)
    if len(fields.grid.columns) == 1 and not fields.grid.nested:
        _warn_of_gaps(fields)
    if shape in _NEEDS:
        part.runs, part.rows_of = runs_by_group(fields, rules.statuses)
        if not fields.headings.keys() & {"status", "answer", "brands", "captured"}:
            part.adds = "listed" if "entity" in fields else "citations"
    else:
        part.runs = runs_by_row(fields, flags, rules.statuses)
        part.custom_ids = fields.texts("custom_id") if "custom_id" in fields else ()
        if fields.headings.keys() & {*CONTENT, "status"} == {"citations"} and not flags:
            part.adds = "citations"
    part.repeats = "refuse" if shape == "quick" else "ask"
    return part


def _warn_of_gaps(fields: Fields) -> None:
    for above, row in pairwise(fields.grid.rows):
        if row > above + 1:
            fields.ledger.warn(
                "blank_run",
                "This row was passed over, though it could be a run that named nobody.",
                "If it is one, add a column that numbers the runs.",
                above + 1,
            )


def _require(fields: Fields, roles: tuple[str, ...]) -> None:
    if not fields.headings.keys() & set(roles):
        wanted = "the brands, the answer text or the citations" if roles == CONTENT else roles[0]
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
    is_plain_list = "run" in fields and "engine" not in fields
    may_have_one = (unread and not is_plain_list) or "response_id" in fields
    if is_pooled and may_have_one and shape in ("runs", "long"):
        ledger.warn(
            "no_prompt",
            "No column gives the prompt, so all these runs count as answers to one prompt.",
            "If they answer several, choose the prompt's column, or add the prompt to each record.",
        )
