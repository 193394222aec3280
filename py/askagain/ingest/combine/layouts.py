"""What a file learns from files like it: their mapping, and the order of their dates."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from askagain.ingest.ledger import Ledger
from askagain.ingest.roles import fills, squeezed
from askagain.model.study import FileOptions, KnownLayout

_NO_CHOICES = FileOptions()
_SIDE_TABLES = ("roster", "brand_list", "doors")
_CONTENT = ("answer", "brands", "citations", "entity", "source_url")


def _inherited(own: FileOptions, other: FileOptions) -> FileOptions:
    """Only the layout is passed on, since a file's day, engine and sheet are its own."""
    if other is _NO_CHOICES:
        return own
    return replace(
        own,
        shape=own.shape or other.shape,
        date_format=own.date_format or other.date_format,
        list_separator=own.list_separator or other.list_separator,
        columns=other.columns | own.columns,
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


def date_format_of(ledger: Ledger) -> str | None:
    """Empty where the file's dates could be read either way, and None where it has none."""
    guess = ledger.guesses.get("date_format")
    return guess.value if guess else None


class Layouts:
    """The study's known layouts, joined by those of the files as they are read."""

    def __init__(self, saved: Sequence[KnownLayout], options: Mapping[str, FileOptions]) -> None:
        self._options = options
        self.known = [
            replace(one, chosen=self._choices(one.file)) if one.file in options else one
            for one in saved
        ]
        self._seen: list[Ledger] = []

    def _choices(self, name: str) -> FileOptions:
        return _inherited(_NO_CHOICES, self._options.get(name, _NO_CHOICES))

    def applied(
        self, own: FileOptions, ledger: Ledger, *, exact: bool = False, insist: bool = False
    ) -> FileOptions:
        """`exact` takes only from the very same headings; `insist` from later files too."""
        for layout in reversed(self.known):
            is_apart = ledger.name in layout.apart and not insist
            if not is_apart and (not exact or layout.headings == ledger.headings):
                own = _inherited(own, _offered(layout, ledger.headings) or _NO_CHOICES)
        return own

    def date_order(self, headings: tuple[str, ...]) -> KnownLayout | None:
        """A layout like this whose dates showed their order, unless another's showed the other."""
        shown = [one for one in self.known if one.date_order and _offered(one, headings)]
        return shown[0] if len({one.date_order for one in shown}) == 1 else None

    def see(self, ledger: Ledger) -> None:
        self._seen.append(ledger)

    def learn(self, ledger: Ledger, *, dates_guessed: bool) -> None:
        """Takes note of a file that was read, if it has anything new to pass on."""
        name, order = ledger.name, date_format_of(ledger)
        if name not in self._options and order not in ("dmy", "mdy"):
            return
        layout = KnownLayout(
            file=name,
            headings=ledger.headings,
            used=tuple(one.heading for one in ledger.roles if one.heading in ledger.headings),
            chosen=self._choices(name),
            date_order=order if dates_guessed and order in ("dmy", "mdy") else None,
        )
        for at, old in enumerate(self.known):
            if old.file == name and name in self._options and _offered(old, ledger.headings):
                self.known[at] = replace(
                    layout, apart=old.apart, date_order=layout.date_order or old.date_order
                )
                return
        chooses = self.applied(layout.chosen, ledger) != self.applied(_NO_CHOICES, ledger)
        shows_order = layout.date_order and not any(
            (one.headings, one.date_order) == (layout.headings, layout.date_order)
            for one in self.known
        )
        if ledger.headings and (chooses or shows_order):
            before = (one for one in self._seen if one.name != name)
            apart = (one.name for one in before if _offered(layout, one.headings))
            self.known.append(replace(layout, apart=tuple(apart)))

    def kept(self) -> tuple[KnownLayout, ...]:
        return tuple(one for one in self.known if one.date_order or one.chosen != _NO_CHOICES)
