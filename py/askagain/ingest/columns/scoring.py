"""Score each column against a table of roles, and give out the roles together."""

from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from askagain.ingest.columns.profile import Profiles
from askagain.ingest.roles import KEYS, Role, name_of, says

_MOST_COLUMNS = 300  # later columns need a familiar heading
# The fields that may hold the value of an object in a list, the likeliest first.
_ADDRESSES = ("url", "uri", "link", "href", "domain")
_NAMES = ("brand", "brandname", "vendor", "entity", "company", "name")
ITEM_FIELDS = {
    "brands": _NAMES,
    "competitors": _NAMES,
    "citations": _ADDRESSES,
    "search_results": _ADDRESSES,
    "queries": ("query", "text"),
}
# These names are common in nested objects, where they do not describe the run.
_ONLY_AT_TOP = frozenset({"id", "name", "title", "state", "url", "domain", "source", "type"})
_OF_EVERY_RUN = frozenset({*KEYS, "prompt_text", "target_named", "client"})


class Grounds(IntEnum):
    """The strongest first."""

    FAMILIAR = 0  # its heading is one of the role's names
    HINTED = 1  # a word of its heading suits the role
    CELLS = 2
    EMPTY = 3  # it has a familiar heading, and nothing under it


class Score(NamedTuple):
    """Lower is better, field by field."""

    evidence: Grounds
    role_order: int
    rank: tuple[int, ...]  # among the role's columns: depth in JSON, then the likelier name
    role: str
    heading: str
    kinds: str  # which the column must have; "" for any


def scores(profiles: Profiles, roles: Mapping[str, Role], taken: set[str]) -> list[Score]:
    """Every pairing of a role and a column that the evidence allows, the best first."""
    grid = profiles.grid
    found = []
    for score in _by_heading(tuple(roles.items()), tuple(grid.columns), nested=grid.nested):
        if score.heading in taken:
            continue
        profile = profiles[score.heading]
        is_deep = score.rank[0] > 1 and score.role in _OF_EVERY_RUN
        is_bare = grid.nested and score.evidence == Grounds.CELLS and score.role in _OF_EVERY_RUN
        if (is_deep or is_bare) and profile.cells.count(None) * 2 > len(profile.cells):
            continue  # it is a note, or its path holds a name, as in `brands.Wren.mentioned`
        if not profile.sample:
            found += [score._replace(evidence=Grounds.EMPTY)] * (not score.evidence)
        elif not score.kinds or profile.kind in score.kinds.split():
            found.append(score)
    return sorted(found)


@lru_cache(maxsize=256)
def _by_heading(
    roles: tuple[tuple[str, Role], ...], headings: tuple[str, ...], *, nested: bool
) -> list[Score]:
    """The pairings that the headings allow. Cached, since thousands of files may share them."""
    found = []
    for order, (name, role) in enumerate(roles):
        for place, heading in enumerate(headings):
            path, listed, field = heading.partition("[].") if nested else (heading, "", "")
            fields = ITEM_FIELDS.get(name, ())
            if listed and name_of(field) not in fields:
                continue
            steps, item = path.split(".") if nested else [path], 0
            if listed:
                item = fields.index(name_of(field))
            if familiar := _familiar(role, steps):
                depth, own = familiar
                kinds = role.hinted if own in role.loose else role.holds
                rank = depth, role.names.index(own), item, place
                found.append(Score(Grounds.FAMILIAR, order, rank, name, heading, kinds))
            elif place < _MOST_COLUMNS and not says(path, role.unless):
                rank = len(steps), 0, item, place
                is_brand = (name, name_of(field)) == ("brands", "brand")
                if is_brand or says(" ".join(steps[-2:]), role.hint):
                    found.append(Score(Grounds.HINTED, order, rank, name, heading, role.hinted))
                elif role.bare:
                    found.append(Score(Grounds.CELLS, order, rank, name, heading, role.bare))
    return found


def _familiar(role: Role, steps: list[str]) -> tuple[int, str] | None:
    """A path's depth and its name for the role. `prompt.id` is `prompt_id`."""
    *parents, last = map(name_of, steps)
    if (whole := name_of(".".join(steps))) in role.names:
        return 0, whole
    if last == "name" and parents and parents[-1] in role.names:
        return 1, parents[-1]
    return (len(parents), last) if last in role.names and last not in _ONLY_AT_TOP else None


def assigned(ranked: list[Score], fixed: Mapping[str, str]) -> dict[str, Score]:
    """The best pairings first, with each role and each column in one at most."""
    chosen: dict[str, Score] = {}
    used = set(fixed.values())
    for score in ranked:
        if score.role not in chosen and score.role not in fixed and score.heading not in used:
            chosen[score.role] = score
            used.add(score.heading)
    return chosen


def roles_in(
    profiles: Profiles, roles: Mapping[str, Role], fixed: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Headings by role, for a side table."""
    own = {role: heading for role, heading in (fixed or {}).items() if role in roles}
    found = assigned(scores(profiles, roles, set(own.values())), own)
    both = {role: score.heading for role, score in found.items()} | own
    return {role: heading for role, heading in both.items() if heading}
