"""The plan for reading a table: the use of each column, and what is still to be asked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from askagain.ingest.columns.profile import Profiles
from askagain.ingest.columns.scoring import ITEM_FIELDS
from askagain.ingest.files.grid import Grid
from askagain.ingest.ledger import Ledger, quoted
from askagain.ingest.roles import ALL_ROLES, RUN_ROLES, Role, worded
from askagain.model.problem import Action
from askagain.model.reading import BRAND_COLUMN, SEGMENT, UNREAD, Choice, ColumnUse
from askagain.model.run import SEGMENT_DETAILS
from askagain.model.wording import listing

_MOST_CHOICES = 4
_OTHER_USES = (
    Choice(SEGMENT, "Segment"),
    Choice(BRAND_COLUMN, "A brand, yes or no"),
    Choice(UNREAD, "Not read"),
)


@dataclass
class Plan:
    profiles: Profiles
    ledger: Ledger
    roles: dict[str, str]  # headings by role
    settled: frozenset[str]  # roles that the user or a known format has filled, or turned off
    uses: Mapping[str, str]  # the user's other uses, by heading; "" only bars it from a role
    guessed: set[str] = field(default_factory=set)  # headings that are not familiar for their roles
    flags: list[str] = field(default_factory=list)  # headings of the columns for one brand each
    segments: list[str] = field(default_factory=list)  # headings, besides those with a role
    client: str = ""  # whose yes or no `target_named` is, where its heading says

    @property
    def grid(self) -> Grid:
        return self.profiles.grid

    def free(self, *kinds: str) -> list[str]:
        """The headings that have no use yet, and cells of one of these kinds."""
        used = {*self.roles.values(), *self.flags, *self.segments}
        left = (h for h in self.grid.columns if h not in used and not self.uses.get(h))
        return [h for h in left if self.profiles[h].kind in kinds]

    def headings(self, *roles: str) -> list[str]:
        return [self.roles[role] for role in roles if role in self.roles]

    def lacks(self, *roles: str) -> bool:
        return not any(role in self.roles or role in self.settled for role in roles)

    def may_change(self, role: str) -> bool:
        return role in self.roles and role not in self.settled

    def is_for_each(self, role: str) -> bool:
        """Whether its cells are lists, with an item for each brand or address."""
        profiles = map(self.profiles.__getitem__, self.headings(role))
        return any(one.is_listed or one.kind in ("list", "empty") for one in profiles)

    def take(self, role: str, heading: str) -> None:
        """Gives the column this role, and no other."""
        self.roles = {own: h for own, h in self.roles.items() if h != heading} | {role: heading}

    def drop(self, *roles: str) -> None:
        for role in filter(self.may_change, roles):
            del self.roles[role]

    def button(self, role: str, heading: str) -> Action:
        sample = quoted(next(iter(self.profiles[heading].sample), ""), 40)
        label = f"Use {quoted(heading, 30)} as {worded(role)}: {sample}"
        return self.ledger.action(label, columns={role: heading})

    def ask_for(self, role: str, headings: Sequence[str], *more: Action) -> None:
        """Which of these columns, if any, has the role."""
        named = listing([quoted(heading) for heading in headings], _MOST_CHOICES)
        self.ledger.ask(
            "column",
            f"Which column is “{ALL_ROLES[role].label}”? {named} could be.",
            f'Set its heading, or "" for none, as columns.{role}',
            *(self.button(role, heading) for heading in headings[:_MOST_CHOICES]),
            *more,
            self.ledger.action("None of them", columns={role: ""}),
            topic=role,
        )

    def show(self, roles: Mapping[str, Role]) -> None:
        """Puts the use of every column on the file's report."""
        uses = dict.fromkeys(self.grid.columns, UNREAD) | dict.fromkeys(self.segments, SEGMENT)
        uses |= dict.fromkeys(self.flags, BRAND_COLUMN)
        uses |= {heading: role for role, heading in reversed(self.roles.items())}
        self.grid.show(self.ledger)
        self.ledger.roles = dict(self.roles)
        self.ledger.filled = frozenset(h for h in self.grid.columns if self.profiles[h].sample)
        self.ledger.choices = offered_uses(roles)
        self.ledger.columns = tuple(
            ColumnUse(h, SEGMENT if use in SEGMENT_DETAILS else use, h in self.guessed)
            for h, use in uses.items()
        )


def offered_uses(roles: Mapping[str, Role]) -> tuple[Choice, ...]:
    return RUN_USES if roles is RUN_ROLES else (*_choices(roles.items()), _OTHER_USES[-1])


def _choices(roles: Iterable[tuple[str, Role]]) -> list[Choice]:
    return [Choice(name, role.label) for name, role in roles]


RUN_USES = (*_OTHER_USES, *_choices(RUN_ROLES.items()))


def declared_roles(
    grid: Grid, shared: Mapping[str, str], own: Mapping[str, str], ledger: Ledger
) -> dict[str, str]:
    """The user's choices that apply to this table. An empty heading turns a role off."""
    declared = {}
    for role, heading in {**shared, **own}.items():
        if role not in ALL_ROLES:
            raise ledger.error(
                "option",
                f"There is no column role {quoted(role)}.",
                f"Use one of: {', '.join(RUN_ROLES)}.",
                page_remedy="Undo that choice under Check.",
            )
        # A list of objects may be named without the field that holds its items.
        paths = (heading, *(f"{heading}[].{field}" for field in ITEM_FIELDS.get(role, ())))
        found = next(filter(None, map(grid.find, paths)), None) if heading else ""
        chosen = f"{quoted(heading)}, which was chosen for {worded(role)}"
        if found is not None:
            declared[role] = found
        elif inner := [h for h in grid.columns if h.startswith(f"{heading}[].")]:
            remedy = f"Choose one of: {', '.join(inner)}."
            raise ledger.error("option", f"{chosen}, is a list of objects.", remedy)
        elif role in own:
            raise ledger.error(
                "missing_column",
                f"There is no column {chosen}.",
                "Choose one of this file's headings.",
                actions=[ledger.action("Do without it", columns={role: ""})],
            )
    return declared
