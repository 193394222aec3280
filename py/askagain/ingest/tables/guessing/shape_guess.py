"""Tell a table's shape from its roles and its cells."""

from collections.abc import Mapping

from askagain.ingest.cell_words import truth
from askagain.ingest.files.grid import Grid
from askagain.ingest.roles import BRAND_LIST_ROLES, DOOR_ROLES, ROSTER_ROLES, fills, name_of
from askagain.ingest.tables.brand_flags import brand_of, flag_headings
from askagain.ingest.tables.list_cells import is_literal, names_in
from askagain.ingest.tables.mapping import assign

CONTENT = ("brands", "answer", "citations", "target_named", "competitors")
KEYS = ("prompt", "engine", "run", "time")


def guess_shape(grid: Grid, headings: Mapping[str, str], declared: Mapping[str, str]) -> str:
    """Of a table that holds runs, their brands or their citations."""
    if "entity" in declared and "entity" in headings:
        return "long"
    if "brands" in headings:
        if fills("entity", headings["brands"]) and not _holds_lists(grid, headings["brands"]):
            return "long" if "run" in headings and repeats_keys(grid, headings) else "runs"
        return "long" if _cites_by_row(grid, headings) else "runs"
    if "entity" in headings and not _is_the_tracked_brand(grid, headings):
        is_list = _holds_lists(grid, headings["entity"]) or _lists_with_commas(grid, headings)
        return "runs" if is_list else "long"
    flags = flag_headings(grid, list(headings.values()))
    if "answer" in headings:
        answers = " ".join(grid.sample(headings["answer"])).casefold()
        if len(flags) > 1 and sum(brand_of(f).casefold() in answers for f in flags) * 2 > len(
            flags
        ):
            return "flags"
        return "long" if _cites_by_row(grid, headings) else "runs"
    if "source_url" in headings and "citations" not in headings and len(flags) < 2:
        has_verdicts = "target_named" in headings and not repeats_keys(grid, headings)
        return "runs" if has_verdicts else "citations"
    # Beside a list with an unknown heading, one or two yes-or-no columns are not brands.
    unread = grid.columns.keys() - {*headings.values(), *flags}
    doubtful = len(flags) < 3 and any(_holds_lists(grid, heading) for heading in unread)
    doubtful |= grid.nested and len(flags) < 2
    told = headings.keys() & {"target_named", "competitors"}
    return "flags" if flags and not doubtful and not told else "runs"


def side_table(grid: Grid, headings: Mapping[str, str]) -> str:
    """The shape of a table that holds no runs; otherwise nothing."""
    doors = assign(grid, DOOR_ROLES, {})
    if (
        "page" in doors
        and doors.keys() & {"allowed", "fetched", "indexed"}
        and "run" not in headings
    ):
        return "doors"
    if "custom_id" in headings and not headings.keys() & {*CONTENT, "entity", "source_url"}:
        return "roster" if "prompt" in headings else ""
    has_runs = (
        headings.keys() & {"engine", "response_id"} or name_of(headings.get("run", "id")) != "id"
    )
    if has_runs:
        return ""
    brands = assign(grid, BRAND_LIST_ROLES, {})
    if "brand" in brands and not headings.keys() & {
        "prompt",
        "time",
        "answer",
        "position",
        "brands",
    }:
        is_bare = len(brands) == 1 and ("run" in headings or _holds_lists(grid, brands["brand"]))
        return "" if is_bare else "brand_list"
    content = {name_of(headings[r]) for r in (*CONTENT, "entity", "source_url") if r in headings}
    roster = assign(grid, ROSTER_ROLES, {})
    if content - {"text"} or "prompt" not in roster:
        return ""
    prompts = grid.columns[roster["prompt"]]
    described = len(roster) > 1 or len(grid.columns) == 1
    flags = flag_headings(grid, list(headings.values()))
    once_each = len(set(prompts)) == len(prompts) or "custom_id" in roster
    if content and not once_each:
        return ""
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
    return repeats_keys(grid, headings)


def _lists_with_commas(grid: Grid, headings: Mapping[str, str]) -> bool:
    sample = grid.sample(headings["entity"])
    parted = sum(len(names_in(text, ",")) > 1 for text in sample if not is_literal(text))
    is_id = name_of(headings["entity"]) == "entityid"
    return not is_id and parted * 10 > len(sample) and not repeats_keys(grid, headings)


def repeats_keys(grid: Grid, headings: Mapping[str, str]) -> bool:
    keys = list(
        zip(*(grid.columns[headings[r]][:2000] for r in KEYS if r in headings), strict=True)
    )
    return len(set(keys)) < len(keys)


def roles_for_shape(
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
        unused = {"entity", "source_url", "tie_group", "absence", "captured"}
        # Beside a list of brands, a lone position is a tracker's rank for its own brand.
        unused |= {
            role
            for role in ("position", "recommended", "set_member", "titles")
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
