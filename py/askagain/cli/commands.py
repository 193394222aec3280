"""What each command does."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date
from pathlib import Path

from askagain.analysis.caveats import caveats
from askagain.cli.arguments import STUDY_WRITERS, parser
from askagain.cli.output import Output, refuse_to_lose_runs, write_output
from askagain.dataset.windows import weeks, with_period
from askagain.export.csv_output import result_csv, table_csv_stream
from askagain.export.json_output import json_stream
from askagain.export.scope import result_scope, study_scope
from askagain.export.selection import chosen_tables
from askagain.export.text import printable, text_lines
from askagain.model.problem import InputError, Problem, refuse
from askagain.model.progress import silent
from askagain.model.reading import InputFile
from askagain.model.result import Finding, Result
from askagain.model.selection import Window
from askagain.model.study import Period, Study
from askagain.model.wording import counted, day_span, long_date
from askagain.study.clients import with_target
from askagain.study.file import read_study, study_from_json, study_to_json, write_study
from askagain.study.locks import lock
from askagain.views.plan.inputs import PlanInputs
from askagain.views.registry import COMMANDS, WITHOUT_RUNS
from askagain.words import sentence
from askagain.workspace import Workspace
from askagain.workspace.disk import paths_in, read_file, read_files, read_stream, streamed
from askagain.workspace.engine_titles import with_engine_titles
from askagain.workspace.exports import EXPORTS
from askagain.workspace.inputs import gather
from askagain.workspace.state import collector_paused
from askagain.workspace.streams import read_through

_MOST_PRINTED_PROBLEMS = 20


def run_command(argv: Sequence[str] | None) -> int:
    # argparse gives up on a file that follows a flag, which users write all the time.
    arguments, rest = parser().parse_known_args(argv)
    if rest and (not hasattr(arguments, "files") or any(w[:1] == "-" != w for w in rest)):
        parser().error(f"unrecognised arguments: {' '.join(rest)}")
    if rest:
        arguments.files += rest
    try:
        _check_destination(arguments)
        with collector_paused():
            made = _run(arguments)
        write_output(made if callable(made) else lambda: [made], arguments.output)
    except InputError as error:
        _tell(error.problems)
        return 2
    return 0


def _tell(problems: Sequence[Problem | str]) -> None:
    for problem in problems[:_MOST_PRINTED_PROBLEMS]:
        print(f"askagain: {printable(str(problem))}", file=sys.stderr)
    if (more := len(problems) - _MOST_PRINTED_PROBLEMS) > 0:
        print(f"askagain: and {more:,} more.", file=sys.stderr)


def _tell_scope(
    scope: Sequence[str], study: Study, period: Window | None, notes: Sequence[Finding]
) -> None:
    """Prints a CSV's caveats, and any period or filter, to standard error."""
    is_narrowed = period or study.filters.are_any
    for line in [*(scope if is_narrowed else ()), *map(sentence, notes)]:
        _tell([line])


def _run(arguments: Namespace) -> bytes | Output:
    command = arguments.command
    if command == "example":
        from askagain.example.synthetic import synthetic_study
        from askagain.study.project import write_project

        return write_project(*synthetic_study())
    if command == "plan":
        return _planned(arguments)
    if command == "portfolio":
        return _portfolio(arguments)
    space = _open(arguments)
    if command in COMMANDS:
        loaded = space.loaded if command in ("owed", "decisions") else space.loaded.settled()
        if arguments.format in ("text", "html"):  # other programs rely on the file's own labels
            loaded = with_engine_titles(loaded)
        result = loaded.build(COMMANDS[command], {}, silent)
        return _rendered(result, loaded.everything.study, arguments)
    if command == "export":
        data = space.loaded.filtered
        if arguments.kind in ("long-form", "tidy"):
            scope = study_scope(data.study, data.period)
            _tell_scope(scope, data.study, data.period, caveats(data, ("period",)))
        elif arguments.kind == "report" and not (arguments.period or arguments.week):
            _tell(
                [sentence(one) for one in caveats(data, ("period",)) if one.kind == "caveat.newer"]
            )
        focus = {key: own for key in ("measure", "engine") if (own := getattr(arguments, key))}
        made = EXPORTS[arguments.kind].write(space, focus, silent)
        if arguments.kind == "requests":
            _tell_of_requests(space, arguments.engine)
        return made
    return write_study(_new_study(space, arguments))


def _tell_of_requests(space: Workspace, engine: str) -> None:
    from askagain.collect.desk import today_in
    from askagain.collect.schedule import Schedule
    from askagain.export.requests import owed_requests, remarks_on

    asked = Schedule(space.loaded.everything), engine, today_in(space.loaded.study.timezone)
    size = counted(len(list(owed_requests(*asked))), "request")
    _tell([f"The file has {size}. An API's answers are not those of its app.", *remarks_on(*asked)])


def _portfolio(arguments: Namespace) -> bytes | Output:
    from askagain.views.portfolio import portfolio
    from askagain.workspace.portfolio import Portfolio

    if arguments.reports:
        _check_destination(Namespace(**vars(arguments) | {"output": arguments.reports}))
    found = Portfolio(
        with_reports=bool(arguments.reports), study=_study(arguments), period=arguments.period
    )
    paths = {path: own for name in arguments.files for path, own in paths_in(Path(name)).items()}
    read_through(found.read([streamed(path, name) for path, name in paths.items()]))
    if not found.rows:
        raise InputError(*found.left_out)
    if arguments.reports:
        write_output(lambda: [found.zipped_reports()], arguments.reports)
    today = date.today()  # noqa: DTZ011 - the user's day
    return _rendered(portfolio(found.rows, found.left_out, today), Study(), arguments)


def _planned(arguments: Namespace) -> bytes | Output:
    from askagain.views.plan.view import plan

    inputs = PlanInputs(**{one.name: getattr(arguments, one.name) for one in fields(PlanInputs)})
    baseline = _open(arguments).loaded.settled().filtered if arguments.files else None
    return _rendered(plan(inputs, baseline), baseline.study if baseline else Study(), arguments)


def _new_study(space: Workspace, arguments: Namespace) -> Study:
    from askagain.views.trial.registering import register
    from askagain.workspace.edits import apply_edit

    loaded, today = space.loaded, date.today()  # noqa: DTZ011 - the user's day
    if arguments.command == "lock":
        return lock(loaded.merged, today)
    if arguments.command == "register":
        return register(loaded.merged, loaded.settled().everything, today)
    for kind, names in arguments.edits:
        edited = apply_edit(loaded.study, loaded, kind, names, today)
        loaded = space.open(loaded.files, edited).loaded
    return loaded.study


def _input(name: str) -> InputFile:
    return read_stream(sys.stdin.buffer, "standard input") if name == "-" else read_file(Path(name))


def _study(arguments: Namespace) -> Study | None:
    source = arguments.study and _input(arguments.study)
    return read_study(source.data, source.name) if source else None


def _open(arguments: Namespace) -> Workspace:
    study = _study(arguments)
    named = ([_input(name)] if name == "-" else read_files(Path(name)) for name in arguments.files)
    is_ahead = arguments.command in WITHOUT_RUNS or getattr(arguments, "kind", "") in (
        "sheet",
        "requests",
        "reusable",
    )
    files, study = gather([one for some in named for one in some], study, needs_runs=not is_ahead)
    if arguments.target:
        study = with_target(study, arguments.target)
    space = Workspace().open(files, _with_settings(study, arguments.set))
    period = arguments.period
    if day := getattr(arguments, "week", None):
        # A script may pass its week to every export, which must not fix a saved study to it.
        applies = arguments.command != "export" or EXPORTS[arguments.kind].filtered
        period = _week(space, day) if applies else None
    return space.open(files, with_period(space.loaded.given, period)) if period else space


def _week(space: Workspace, day: date) -> Period:
    days = space.loaded.everything.days
    for start, end in weeks(days, space.loaded.study.settings.week_start):
        if start <= day <= end and any(start <= one <= end for one in days):
            return Period(start, end)
    known = f"The runs are from {day_span(days[0], days[-1])}." if days else "Give them dates."
    raise refuse(f"No run is in the week of {long_date(day)}.", known, field="--week")


def _with_settings(study: Study, changes: Sequence[str]) -> Study:
    declared = study_to_json(study)
    for change in changes:
        name, equals, value = change.partition("=")
        if not equals:
            raise refuse(f"“{change}” has no value.", "Write it as NAME=VALUE.", field="--set")
        try:
            declared["settings"][name] = json.loads(value)
        except ValueError:
            declared["settings"][name] = value
    return study_from_json(declared)


def _rendered(result: Result, study: Study, arguments: Namespace) -> bytes | Output:
    if result.needs and not any(map(len, result.tables.values())):
        raise InputError(result.needs)
    name = arguments.table
    tables = chosen_tables(result, name)
    if arguments.format == "text":
        return lambda: (
            line.encode(errors="backslashreplace") for line in text_lines(result, study, name)
        )
    if arguments.format == "json":
        return lambda: json_stream(result, name)
    _tell([*filter(None, [result.needs]), *result.problems])
    if arguments.format == "csv":
        _tell_scope(result_scope(study, result), study, result.period, result.remarks)
        return (lambda: table_csv_stream(tables[0], result)) if name else result_csv(result)
    if name:
        alone = replace(tables[0], folded=False, on_request=False)
        result = replace(result, caveats=tuple(result.remarks), blocks=(alone,))
    from askagain.export.report.page import html_report
    from askagain.export.xlsx import to_xlsx

    return to_xlsx(result, study) if arguments.format == "xlsx" else html_report([result], study)


def _ending(arguments: Namespace) -> str:
    if arguments.command == "export":
        return EXPORTS[arguments.kind].ending
    return "zip" if arguments.command == "example" else getattr(arguments, "format", "json")


def _check_destination(arguments: Namespace) -> None:
    if not arguments.output or arguments.output == "-":
        if _ending(arguments) in ("zip", "xlsx") and sys.stdout.isatty():
            raise refuse("This output is not text.", "Name a file for it with -o.")
        return
    sources = list(getattr(arguments, "files", ()))
    if arguments.command not in STUDY_WRITERS and getattr(arguments, "study", None):
        sources.append(arguments.study)
    if Path(arguments.output).resolve() in [Path(source).resolve() for source in sources]:
        message = "The output would overwrite this input."
        raise InputError(Problem(message, "Give -o another name.", arguments.output))
    if any(Path(arguments.output).resolve().is_relative_to(Path(one).resolve()) for one in sources):
        message = "The output would go into a folder that is being read."
        raise InputError(Problem(message, "Give -o a place outside it.", arguments.output))
    if not arguments.force:
        refuse_to_lose_runs(arguments.output, writes_project=_ending(arguments) == "zip")
