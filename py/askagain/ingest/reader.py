"""Read a study's files together, parsing each only once."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from askagain.ingest.combine.batches import join_requests
from askagain.ingest.combine.joining import join_side_tables
from askagain.ingest.combine.merging import REPEAT_CHOICES, merge
from askagain.ingest.ledger import Ledger, quoted
from askagain.ingest.part import Part
from askagain.ingest.roles import squeezed
from askagain.ingest.settings import ReadingSettings
from askagain.ingest.single_file import read_file
from askagain.ingest.tables.dates import day_in
from askagain.ingest.tables.shapes import Rules
from askagain.ingest.tables.side_tables import combined
from askagain.model.limits import MAX_INPUT_BYTES
from askagain.model.problem import InputError, Problem
from askagain.model.progress import Progress, silent
from askagain.model.reading import InputFile, ReadError, Reading
from askagain.model.study import Brand, FileOptions


class Reader:
    def __init__(self) -> None:
        self._parsed: dict[InputFile, tuple[Rules, Part]] = {}

    def read(
        self, files: Sequence[InputFile], settings: ReadingSettings, progress: Progress = silent
    ) -> Reading:
        """A file takes the choices that it lacks from the last earlier one with its headings.

        Raises ReadError, with the reports so far, where the user has something to settle.
        """
        self._parsed = {file: self._parsed[file] for file in files if file in self._parsed}
        parts: list[Part] = []
        by_headings: dict[tuple[str, ...], FileOptions] = {}
        _refuse_oversize(files)
        for file in files:
            room = MAX_INPUT_BYTES - sum(part.ledger.size for part in parts)
            options, tried = settings.files.get(file.name, FileOptions()), None
            # Headings are known only after an attempt, so a file that inherits is read again.
            while options != tried:
                tried, ledger, failure = options, Ledger(file.name), None
                try:
                    part = self._part(file, options, settings, room, ledger, progress)
                    headings = part.ledger.headings
                except InputError as error:
                    failure, headings = error.problems, ledger.headings
                if headings and headings in by_headings:
                    options = _inherited(options, by_headings[headings])
            if failure:
                ledgers = [*(part.ledger for part in parts), ledger]
                unmapped = failure[0].code == "missing_column"
                absent = _absent_columns(settings.columns, ledgers) if unmapped else []
                reports = (*(part.ledger.report() for part in parts), ledger.failure_report())
                raise ReadError(*absent, *failure, reports=reports)
            by_headings[headings] = options
            parts.append(part)
        try:
            return _together(parts, settings)
        except InputError as error:
            reports = tuple(part.ledger.report() for part in parts)
            raise ReadError(*error.problems, reports=reports) from None

    def _part(
        self,
        file: InputFile,
        options: FileOptions,
        settings: ReadingSettings,
        room: int,
        ledger: Ledger,
        progress: Progress,
    ) -> Part:
        """A copy of the file's cached parse, which joining and merging may change."""
        rules = Rules(
            options=replace(options, repeated_keys="ask"),  # only merging depends on this one
            columns=settings.columns,
            statuses=settings.statuses,
            blank_like_names=settings.blank_like_names,
        )
        if file not in self._parsed or self._parsed[file][0] != rules:
            self._parsed.pop(file, None)
            step = f"Reading {file.name}"
            progress(step, 0.0)
            parsed = read_file(file.data, rules, room, ledger, lambda done: progress(step, done))
            self._parsed[file] = deepcopy(rules), parsed
            progress(step, 1.0)
        parsed = self._parsed[file][1]
        if parsed.ledger.size > room:
            raise ledger.too_large()
        part = replace(parsed, ledger=parsed.ledger.copy(), runs=list(parsed.runs))
        _rename_engines(part, settings.engine_names)
        if options.repeated_keys == "separate":
            part.repeats = "separate"
            part.ledger.guess("repeated_keys", "Runs that share a key", "separate", REPEAT_CHOICES)
        elif file.pasted:
            part.repeats = "refuse"
        return part


def _inherited(own: FileOptions, earlier: FileOptions) -> FileOptions:
    """Only the layout is passed on, since a file's day, engine and sheet are its own."""
    return replace(
        own,
        shape=own.shape or earlier.shape,
        date_format=own.date_format or earlier.date_format,
        list_separator=own.list_separator or earlier.list_separator,
        columns=earlier.columns | own.columns,
    )


def _refuse_oversize(files: Sequence[InputFile]) -> None:
    total = 0
    for file in files:
        total += len(file.data)
        if total > MAX_INPUT_BYTES:
            ledger = Ledger(file.name)
            raise ReadError(*ledger.too_large().problems, reports=(ledger.report(),))


def _rename_engines(part: Part, names: Mapping[str, str]) -> None:
    if names:
        part.runs = [
            run._replace(engine=names[run.engine]) if run.engine in names else run
            for run in part.runs
        ]
        part.requests = {
            key: run._replace(engine=names.get(run.engine, run.engine))
            for key, run in part.requests.items()
        }
        part.doors = [replace(d, engine=names.get(d.engine or "", d.engine)) for d in part.doors]


def _absent_columns(columns: Mapping[str, str], ledgers: Sequence[Ledger]) -> list[Problem]:
    tables = [ledger for ledger in ledgers if ledger.layout != "quick rows"]
    headings = [heading for ledger in tables for heading in ledger.headings]
    present = {squeezed(name) for own in headings for name in (own, own.partition("[].")[0])}
    return [
        Problem(
            f"No open file has a column {quoted(heading)}, which the study names for {role}.",
            "Correct the heading under columns in the study, or remove it.",
            column=f"columns.{role}",
            code="missing_column",
        )
        for role, heading in columns.items()
        if tables and heading and squeezed(heading) not in present
    ]


def _together(parts: Sequence[Part], settings: ReadingSettings) -> Reading:
    if absent := _absent_columns(settings.columns, [part.ledger for part in parts]):
        raise InputError(*absent)
    for part in parts:
        if not part.ledger.rows_used:
            raise part.ledger.no_runs()
    roster = {prompt.id: prompt for part in parts for prompt in part.roster}
    known = [*roster.values(), *settings.roster]
    join_requests(parts, known)
    join_side_tables(parts, known, settings.timezone)
    runs = merge(parts)
    brands: dict[str, Brand] = {}
    for brand in (brand for part in parts for brand in part.brands):
        brands[brand.name] = combined(brands[brand.name], brand) if brand.name in brands else brand
    doors = [replace(d, day=day_in(d.day, settings.timezone)) for part in parts for d in part.doors]
    return Reading(
        tuple(runs),
        tuple(part.ledger.report() for part in parts),
        tuple(problem for part in parts for problem in part.ledger.problems()),
        tuple(roster.values()),
        tuple(brands.values()),
        next((part.target for part in parts if part.target), None),
        tuple(dict.fromkeys(doors)),
    )
