"""Read a study's files together, parsing each only once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from askagain.ingest.combine import labels
from askagain.ingest.combine.batches import join_requests
from askagain.ingest.combine.joining import join_side_tables
from askagain.ingest.combine.layouts import Layouts, date_format_of
from askagain.ingest.combine.merging import REPEAT_CHOICES, merge
from askagain.ingest.combine.own_batches import place_own_results
from askagain.ingest.ledger import Ledger, quoted
from askagain.ingest.part import Part
from askagain.ingest.pasted.lists import LONGEST_ANSWERS
from askagain.ingest.refusals import settle_refusals
from askagain.ingest.roles import squeezed
from askagain.ingest.settings import ReadingSettings
from askagain.ingest.single_file import Readable, read_source
from askagain.ingest.tables.shapes import SHAPES, Rules
from askagain.ingest.tables.side_tables import combined
from askagain.model.grouping import grouped_by
from askagain.model.limits import MAX_INPUT_BYTES
from askagain.model.problem import InputError, Problem
from askagain.model.progress import Progress, silent
from askagain.model.reading import UNREAD, InputFile, Pasted, ReadError, Reading
from askagain.model.run import Run
from askagain.model.site import SiteFile
from askagain.model.study import Brand, FileOptions, KnownLayout, Study, VersionEntry
from askagain.model.zones import day_in

if TYPE_CHECKING:
    from askagain.ingest.site.reader import SiteFormat

_ATTEMPTS_KEPT = 5
_MOST_NAMED_IN_PROGRESS = 50


class _FileOutcome(NamedTuple):
    """How a file fared under some rules. It was read if there are no problems."""

    rules: Rules
    ledger: Ledger
    problems: tuple[Problem, ...]


class Reader:
    def __init__(self) -> None:
        self._parsed: dict[Readable, tuple[Rules, Part]] = {}
        self._attempts: dict[Readable, list[_FileOutcome]] = {}
        self._books: dict[InputFile, Any] = {}
        self._site_formats: dict[InputFile, SiteFormat | None] = {}

    def read(
        self, files: Sequence[InputFile], settings: ReadingSettings, progress: Progress = silent
    ) -> Reading:
        """A file takes the choices that it lacks from files like it.

        Raises ReadError, with the reports so far, where the user has something to settle.
        """
        wanted = set(files)
        self._parsed = {one: part for one, part in self._parsed.items() if one.file in wanted}
        self._attempts = {one: own for one, own in self._attempts.items() if one.file in wanted}
        _refuse_oversize(files)
        layouts, site = Layouts(settings.layouts, settings.files), self._site(files, settings)
        try:
            parts = self._parts([f for f in files if f not in site], settings, layouts, progress)
        finally:
            self._books.clear()
        try:
            reading = _together(parts, settings)
        except InputError as error:
            reports = tuple(part.ledger.report() for part in parts)
            raise ReadError(*error.problems, reports=reports) from None
        is_familiar = all(layouts.is_familiar(part.ledger) for part in parts)
        ledgers = [ledger for _, ledger in site.values()]
        return replace(
            reading,
            reports=(*reading.reports, *(ledger.report() for ledger in ledgers)),
            problems=(*reading.problems, *(one for own in ledgers for one in own.problems())),
            site=tuple(found for found, _ in site.values()),
            clients_files=frozenset(
                one.name for one in (*ledgers, *(p.ledger for p in parts if p.doors))
            ),
            layouts=tuple(layouts.known),
            is_familiar=is_familiar,
        )

    def _site(
        self, files: Sequence[InputFile], settings: ReadingSettings
    ) -> dict[InputFile, tuple[SiteFile, Ledger]]:
        if all(file.pasted for file in files):  # the calculator need not wait for these readers
            return {}
        from askagain.ingest.site.reader import read_site_files, site_format

        known = self._site_formats
        self._site_formats = {f: known[f] if f in known else site_format(f) for f in files}
        formats = {file: kind for file, kind in self._site_formats.items() if kind}
        return read_site_files(formats, settings.files)

    def _parts(
        self,
        files: Sequence[InputFile],
        settings: ReadingSettings,
        layouts: Layouts,
        progress: Progress,
    ) -> list[Part]:
        read: dict[int, list[Part]] = {}
        room, is_many = MAX_INPUT_BYTES, len(files) > _MOST_NAMED_IN_PROGRESS
        # A file that fails has a second chance, once the later ones have shown their layouts.
        for insist in (False, True):
            for place, file in enumerate(files):
                if place in read:
                    continue
                if is_many:
                    progress(f"Reading {len(files):,} files", (place + 1) / len(files))
                own = silent if is_many else progress
                outcome = partial(self._outcome, settings, layouts, room, own, insist)
                parts, failed = _with_further_sheets(file, outcome)
                if not failed:
                    read[place] = parts
                    room -= parts[0].ledger.size
                elif insist:
                    before = [part for at in range(place) for part in read[at]]
                    raise _failure(failed, [*before, *parts], settings)
                elif failed.problems[0].code == "limit" or not failed.ledger.headings:
                    break
        return [part for place in range(len(files)) for part in read[place]]

    def _outcome(
        self,
        settings: ReadingSettings,
        layouts: Layouts,
        room: int,
        progress: Progress,
        insist: bool,
        file: Readable,
    ) -> Part | _FileOutcome:
        last: list[tuple[FileOptions, _FileOutcome]] = []

        def attempt(options: FileOptions) -> _FileOutcome:
            if not last or last[0][0] != options:
                last[:] = [
                    (options, self._attempt(file, _rules(options, settings), room, progress))
                ]
            return last[0][1]

        own = settings.files.get(file.name, FileOptions())
        unaided = attempt(own).ledger  # headings are known only after an attempt
        layouts.see(unaided)
        tried = attempt(layouts.applied(own, unaided, insist=insist))
        options, lender = tried.rules.options, None
        is_ambiguous = tried.problems and date_format_of(tried.ledger) == ""
        if is_ambiguous and not options.date_format:
            lender = layouts.date_order(tried.ledger.headings)
        if lender:
            tried = attempt(replace(options, date_format=lender.date_order))
        if tried.problems:
            exact = attempt(layouts.applied(own, unaided, exact=True))
            if exact.problems:
                return tried
            tried, lender = exact, None
        if saved := layouts.saved_roles(
            replace(tried.rules.options, date_format=options.date_format), tried.ledger
        ):
            kept = self._attempt(file, replace(tried.rules, saved=saved), room, progress)
            tried = tried if kept.problems else kept
        try:
            part = self._part(file, tried.rules, room, progress)
        except InputError as error:
            return tried._replace(problems=error.problems)
        layouts.learn(part.ledger, dates_guessed=not tried.rules.options.date_format)
        if lender:
            _tell_of_date_order(part.ledger, lender)
        if own.repeated_keys != "ask":
            part.repeats = own.repeated_keys
            part.ledger.guess(
                "repeated_keys", "Runs that share a key", part.repeats, REPEAT_CHOICES
            )
        elif file.file.pasted:
            part.repeats = "refuse"
        return part

    def _attempt(self, file: Readable, rules: Rules, room: int, progress: Progress) -> _FileOutcome:
        attempts = self._attempts.setdefault(file, [])
        found = next((one for one in attempts if one.rules == rules), None)
        if found:
            attempts.remove(found)
        else:
            ledger = Ledger(file.name)
            try:
                found = _FileOutcome(
                    rules, self._parse(file, rules, room, ledger, progress).ledger, ()
                )
            except InputError as error:
                found = _FileOutcome(rules, ledger, error.problems)
        # A limit depends on the other files too.
        if not any(problem.code == "limit" for problem in found.problems):
            attempts[:] = [found, *attempts][:_ATTEMPTS_KEPT]
        return found

    def _parse(
        self, file: Readable, rules: Rules, room: int, ledger: Ledger, progress: Progress
    ) -> Part:
        if file not in self._parsed or self._parsed[file][0] != rules:
            self._parsed.pop(file, None)
            step = f"Reading {file.name}"
            progress(step, 0.0)
            parsed = read_source(file, rules, room, ledger, partial(progress, step), self._books)
            self._parsed[file] = rules, parsed
            progress(step, 1.0)
        return self._parsed[file][1]

    def _part(self, file: Readable, rules: Rules, room: int, progress: Progress) -> Part:
        """A copy of the file's cached parse, which joining and merging may change."""
        parsed = self._parse(file, rules, room, Ledger(file.name), progress)
        if parsed.ledger.size > room:
            raise parsed.ledger.too_large()
        return replace(parsed, ledger=parsed.ledger.copy(), runs=list(parsed.runs))


def read_pasted(text: str, pasted: Pasted) -> Reading:
    """The text of a quick tool's box."""
    name = "Runs" if pasted == "runs" else "Lists"
    if len(text) > LONGEST_ANSWERS:
        message = f"The text is over {LONGEST_ANSWERS:,} characters long."
        raise InputError(Problem(message, "Open it as a file of runs instead.", name))
    file = InputFile(name, text.encode(errors="replace"), pasted=pasted)
    return Reader().read([file], ReadingSettings.of(Study()))


def _with_further_sheets(
    file: InputFile, outcome: Callable[[Readable], Part | _FileOutcome]
) -> tuple[list[Part], _FileOutcome | None]:
    """Sheets like the first must be read. Another is, if it plainly holds runs or a side table."""
    if not isinstance(first := outcome(Readable(file)), Part):
        return [], first
    parts = [first]
    for sheet, is_alike in first.ledger.further_sheets.items():
        part = outcome(Readable(file, sheet))
        is_empty = not isinstance(part, Part) and part.problems[0].code == "no_runs"
        if isinstance(part, Part) and (is_alike or _stands_alone(part)):
            parts.append(part)
            if is_alike and part.repeats == "ask" and "time" not in part.keys:
                part.repeats = "separate"  # each sheet numbers its own runs
        elif is_alike and not is_empty and not isinstance(part, Part):
            return parts, part
        else:
            first.ledger.left_out.append(sheet)
    return parts, None


def _stands_alone(part: Part) -> bool:
    """Whether a sheet plainly holds runs or a side table, unlike one of totals or notes."""
    roles, is_open = part.ledger.roles, any(one.doubt for one in part.ledger.warnings)
    if part.runs:
        return "prompt" in roles and ("answer" in roles or not is_open) and len(part.keys) > 1
    return len(roles) > 1 and not is_open


def _rules(options: FileOptions, settings: ReadingSettings) -> Rules:
    """With copies of the mappings, since rules are kept and a caller may change its study."""
    return Rules(
        options=replace(options, columns=dict(options.columns), uses=dict(options.uses)),
        columns=dict(settings.columns),
        statuses=dict(settings.statuses),
        blank_like_names=settings.blank_like_names,
    )


def _failure(failed: _FileOutcome, before: Sequence[Part], settings: ReadingSettings) -> ReadError:
    ledgers = [*(part.ledger for part in before), failed.ledger]
    unmapped = failed.problems[0].code == "missing_column"
    absent = _absent_columns(settings.columns, ledgers) if unmapped else []
    reports = (*(part.ledger.report() for part in before), failed.ledger.failure_report())
    return ReadError(*absent, *failed.problems, reports=reports)


def _tell_of_date_order(ledger: Ledger, lender: KnownLayout) -> None:
    first = "day" if lender.date_order == "dmy" else "month"
    ledger.warn(
        "date_order",
        f"These dates could be read either way. They are read {first} first, as in {lender.file}.",
        "If this file differs, choose its date format.",
    )


def _refuse_oversize(files: Sequence[InputFile]) -> None:
    total = 0
    for file in files:
        total += len(file.data)
        if total > MAX_INPUT_BYTES:
            ledger = Ledger(file.name)
            raise ReadError(*ledger.too_large().problems, reports=(ledger.report(),))


def _absent_columns(columns: Mapping[str, str], ledgers: Sequence[Ledger]) -> list[Problem]:
    tables = [
        ledger for ledger in ledgers if ledger.layout not in (SHAPES["quick"], SHAPES[UNREAD])
    ]
    headings = {heading for ledger in tables for heading in ledger.headings}
    present = {squeezed(name) for own in headings for name in (own, own.partition("[].")[0])}
    return [
        Problem(
            f"No open file has a column {quoted(heading)}, which the study names for {role}.",
            "Correct the heading under columns in the study, or remove it.",
            column=f"columns.{role}",
            page_remedy="Open the file that has it, or undo that choice under Check.",
            code="missing_column",
        )
        for role, heading in columns.items()
        if tables and heading and squeezed(heading) not in present
    ]


def _in_earlier_wordings(runs: list[Run], log: Sequence[VersionEntry], zone: str) -> list[Run]:
    """A run that gives no wording has the one that was in use on its day."""
    by_prompt = grouped_by(sorted(log, key=lambda entry: entry.day), lambda entry: entry.prompt)
    for place, run in enumerate(runs if log else ()):
        if (prompt := run.prompt_id or run.prompt) in by_prompt and not run.prompt_text:
            day = day_in(run.time, zone) or date.min
            if later := [entry for entry in by_prompt[prompt] if day < entry.day]:
                runs[place] = run._replace(prompt_text=later[0].earlier_text)
    return runs


def _ask_of_notes(parts: Sequence[Part], settings: ReadingSettings) -> None:
    """Asks about a file of bare lists among files of runs, since any note reads as such lists."""
    if not any(part.runs and "prompt" in part.keys for part in parts):
        return
    for part in parts:
        ledger, options = part.ledger, settings.files.get(part.ledger.name, FileOptions())
        is_bare = ledger.layout == SHAPES["quick"] and not any(run.prompt for run in part.runs)
        if is_bare and not options.shape:
            ledger.ask(
                "shape",
                "Unlike the other files, this one has no headings or prompts. Does it hold runs?",
                "Set unread or quick as shape",
                ledger.action("No: leave it out", shape=UNREAD),
                ledger.action("Yes: each line lists a run’s brands", shape="quick"),
            )


def _together(parts: Sequence[Part], settings: ReadingSettings) -> Reading:
    if absent := _absent_columns(settings.columns, [part.ledger for part in parts]):
        raise InputError(*absent)
    for part in parts:
        if not part.ledger.rows_used and part.ledger.layout != SHAPES[UNREAD]:
            raise part.ledger.no_runs()
    _ask_of_notes(parts, settings)
    roster = {prompt.id: prompt for part in parts for prompt in part.roster}
    known = [*roster.values(), *settings.roster]
    place_own_results(parts, known, settings)
    engine_names = labels.name_engines(parts, settings.engine_names)
    labels.name_clients(parts, settings.client_names)
    join_requests(parts, known)
    labels.name_prompts(parts, known)
    labels.drop_id_segments(parts, settings.timezone)
    labels.part_cells(parts, settings)
    join_side_tables(parts, known, settings.timezone)
    labels.label_by_roster(parts)
    unnumbered = frozenset(p.ledger.name for p in parts if not all(run.run for run in p.runs))
    runs = merge(parts, settings.timezone)
    runs = _in_earlier_wordings(runs, settings.rewordings, settings.timezone)
    brands: dict[str, Brand] = {}
    for brand in (brand for part in parts for brand in part.brands):
        brands[brand.name] = combined(brands[brand.name], brand) if brand.name in brands else brand
    doors = [replace(d, day=day_in(d.day, settings.timezone)) for part in parts for d in part.doors]
    return Reading(
        tuple(settle_refusals(runs, settings.statuses)),
        tuple(part.ledger.report() for part in parts),
        tuple(problem for part in parts for problem in part.ledger.problems()),
        tuple(roster.values()),
        tuple(brands.values()),
        next((part.target for part in parts if part.target), None),
        tuple(dict.fromkeys(doors)),
        unnumbered=unnumbered,
        engine_names=engine_names,
    )
