"""What a file learns from files like it: their mapping, and the order of their dates."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from askagain.ingest.ledger import Ledger
from askagain.ingest.roles import fills, squeezed
from askagain.model.reading import BRAND_COLUMN, UNREAD
from askagain.model.study import FileOptions, KnownLayout

_NO_CHOICES = FileOptions()
_MOST_KINDS = 100
_SIDE_TABLES = ("roster", "brand_list", "doors")
_CONTENT = ("answer", "brands", "citations", "entity", "source_url")


def _inherited(own: FileOptions, other: FileOptions) -> FileOptions:
    """Only the layout is passed on, since a file's day, engine and sheet are its own."""
    if other is _NO_CHOICES:
        return own
    return replace(
        own,
        shape=own.shape or (None if other.shape == UNREAD else other.shape),
        date_format=own.date_format or other.date_format,
        list_separator=own.list_separator or other.list_separator,
        columns={r: h for r, h in other.columns.items() if h not in own.uses} | own.columns,
        uses=other.uses | own.uses,
    )


def _offered(layout: KnownLayout, headings: tuple[str, ...]) -> FileOptions | None:
    """The choices that suit a file with these headings. None if it is another kind of file."""
    if headings == layout.headings:
        return layout.chosen
    ours, theirs = set(map(squeezed, layout.headings)), set(map(squeezed, headings))
    shares_most = 2 * len(ours & theirs) >= len(ours | theirs) > 0
    if not shares_most or not theirs.issuperset(map(squeezed, layout.used)):
        return None
    extra = [heading for heading in headings if squeezed(heading) not in ours]
    if not any(fills(role, heading) for role in _CONTENT for heading in extra):
        return layout.chosen
    # A column of answers or brands makes a table of another shape.
    return None if layout.chosen.shape in _SIDE_TABLES else replace(layout.chosen, shape=None)


def _mapping(ledger: Ledger) -> dict[str, str]:
    uses = {one.heading: BRAND_COLUMN * (one.use == BRAND_COLUMN) for one in ledger.columns}
    uses |= {heading: role for role, heading in reversed(list(ledger.roles.items()))}
    return {heading: use for heading, use in uses.items() if heading in ledger.filled}


def date_format_of(ledger: Ledger) -> str | None:
    """Empty where the file's dates could be read either way, and None where it has none."""
    guess = ledger.guesses.get("date_format")
    return guess.value if guess else None


class Layouts:
    """The study's saved layouts, plus those of the files read so far."""

    def __init__(self, saved: Sequence[KnownLayout], options: Mapping[str, FileOptions]) -> None:
        self._options = options
        self.known = [
            replace(one, chosen=self._choices(one.file), mapping={})
            if one.file in options and one.chosen != self._choices(one.file)
            else one
            for one in saved
        ]
        self._saved = tuple(self.known)
        self._seen: list[Ledger] = []

    def _choices(self, name: str) -> FileOptions:
        return _inherited(_NO_CHOICES, self._options.get(name, _NO_CHOICES))

    def applied(
        self, own: FileOptions, ledger: Ledger, *, exact: bool = False, insist: bool = False
    ) -> FileOptions:
        """`own`, filled in from similar files. `exact`: same headings only; `insist`: later too."""
        for layout in reversed(self.known):
            is_apart = ledger.name in layout.apart and not insist
            if not is_apart and (not exact or layout.headings == ledger.headings):
                own = _inherited(own, _offered(layout, ledger.headings) or _NO_CHOICES)
        return own

    def date_order(self, headings: tuple[str, ...]) -> KnownLayout | None:
        """A similar layout with a known order of day and month, if all such layouts agree."""
        shown = [one for one in self.known if one.date_order and _offered(one, headings)]
        return shown[0] if len({one.date_order for one in shown}) == 1 else None

    def is_familiar(self, ledger: Ledger) -> bool:
        return not ledger.headings or any(_offered(one, ledger.headings) for one in self._saved)

    def saved_roles(self, options: FileOptions, ledger: Ledger) -> dict[str, str]:
        """The roles, by heading, that the study saved for these headings and that differ here."""
        chosen, now = _inherited(_NO_CHOICES, options), _mapping(ledger)
        differences = [
            {
                heading: role
                for heading, role in one.mapping.items()
                if now.get(heading, role) != role
            }
            for one in self._saved
            if one.mapping and (one.headings, one.chosen) == (ledger.headings, chosen)
        ]
        return min(differences, key=len, default={})

    def see(self, ledger: Ledger) -> None:
        self._seen.append(ledger)

    def learn(self, ledger: Ledger, *, dates_guessed: bool) -> None:
        """Takes note of a file that was read, if it has anything new to pass on."""
        name, order = ledger.name, date_format_of(ledger)
        is_open = any(problem.doubt for problem in ledger.warnings)
        mapping = {} if is_open else _mapping(ledger)
        layout = KnownLayout(
            file=name,
            headings=ledger.headings,
            used=tuple(heading for heading in ledger.roles.values() if heading in ledger.headings),
            mapping=mapping,
            chosen=self._choices(name),
            date_order=order if dates_guessed and order in ("dmy", "mdy") else None,
        )
        for at, old in enumerate(self.known):
            is_open_to = name in self._options or (old.chosen == _NO_CHOICES and not old.mapping)
            if old.file == name and is_open_to and _offered(old, ledger.headings):
                self.known[at] = replace(
                    layout, apart=old.apart, date_order=layout.date_order or old.date_order
                )
                return
        chooses = name in self._options and (
            self.applied(layout.chosen, ledger) != self.applied(_NO_CHOICES, ledger)
        )
        is_new = len(self.known) < _MOST_KINDS and not any(
            one.headings == ledger.headings
            and all(mapping.get(h, r) == r for h, r in one.mapping.items())
            for one in self.known
        )
        shows_order = layout.date_order and not any(
            (one.headings, one.date_order) == (layout.headings, layout.date_order)
            for one in self.known
        )
        if ledger.headings and (chooses or shows_order or is_new):
            before = (one for one in self._seen if one.name != name)
            apart = (one.name for one in before if chooses and _offered(layout, one.headings))
            self.known.append(replace(layout, apart=tuple(apart)))
