"""One function per request of the page."""

import json
import time
from collections.abc import Callable, Sequence
from datetime import date
from importlib import import_module
from itertools import chain

# The calculator's modules load now, so that "ready" means ready to answer.
import askagain.views.stability.view  # noqa: F401
from askagain.bridge import forms
from askagain.bridge.paging import chart_table, table_page
from askagain.bridge.pastes import paste_read
from askagain.bridge.prompt_search import find_prompts
from askagain.bridge.replies import Candidate, Issue, LastAccepted, Piece, Refusal, Unpacked
from askagain.bridge.results import MOST_ISSUES, shown_result
from askagain.bridge.session import Call, PieceRequest, Session, WithBytes
from askagain.model.chart import Chart
from askagain.model.problem import InputError, refuse
from askagain.model.progress import Progress
from askagain.model.reading import InputFile, ReadError, grouped
from askagain.model.study import Brand, Study
from askagain.model.table import Table
from askagain.study.file import draft_from_json
from askagain.study.locks import lock
from askagain.views.registry import OVERVIEW
from askagain.workspace import Workspace

_SECONDS_BETWEEN_REPORTS = 0.1
_session = Session()


def handle(
    request: str, payload: bytes | None, progress: Progress
) -> tuple[str, bytes | list[bytes] | None]:
    """Answers with a "value", a "refusal" or what it "wants". An exception is our fault."""
    asked = json.loads(request)
    if "held" in asked:
        _session.keep(asked["held"])
    try:
        value = _operation(asked["op"])(Call(_session, asked, payload or b"", _throttled(progress)))
    except InputError as error:
        faulty = {problem.file for problem in error.problems}
        reports = grouped(error.reports, faulty) if isinstance(error, ReadError) else ()
        issues = tuple(map(Issue.of, error.problems[:MOST_ISSUES]))
        return _json({"refusal": Refusal(issues, reports)}), None
    if isinstance(value, PieceRequest):
        return _json({"wants": value}), None
    if isinstance(value, WithBytes):
        return _json({"value": value.value}), value.data
    return _json({"value": value}), None


def _json(value: object) -> str:
    def plain(thing: object) -> object:
        if isinstance(thing, date):
            return thing.isoformat()
        return dict(thing) if hasattr(thing, "keys") else vars(thing)  # type: ignore[call-overload]

    return json.dumps(value, default=plain, allow_nan=False)


def _throttled(progress: Progress) -> Progress:
    last = 0.0

    def report(step: str, fraction: float) -> None:
        nonlocal last
        if fraction == 0 or time.monotonic() - last > _SECONDS_BETWEEN_REPORTS:
            last = time.monotonic()
            progress(step, fraction)

    return report


def _packed(
    files: Sequence[InputFile],
    study: Study | None,
    accepted: LastAccepted | None = None,
    *,
    is_project: bool = True,
) -> WithBytes:
    pieces = tuple(Piece(file.name, len(file.data)) for file in files)
    return WithBytes(
        Unpacked(study, pieces, accepted, is_project), b"".join(file.data for file in files)
    )


def _store(call: Call) -> None:
    """The bytes of the `files` follow one another."""
    start = 0
    for one in call.request["files"]:
        end = start + one["size"]
        data, pasted = call.payload[start:end], one.get("pasted", "")
        _session.files[one["id"]] = InputFile(one["name"], data, pasted=pasted)
        start = end


def _to_unpack(call: Call) -> list[str]:
    from askagain.workspace.inputs import holds_only_runs

    return [key for key in call.request["files"] if not holds_only_runs(_session.files[key])]


def _unpack(call: Call) -> object:
    from askagain.study.project import is_project, last_accepted
    from askagain.workspace.inputs import unpack

    file = _session.files[call.request["files"][0]]
    if not is_project(file.data):
        return _packed(*unpack(file), is_project=False)
    files, study = unpack(file, allow_draft=True)
    accepted = last_accepted(file)
    return _packed(files, study, accepted and LastAccepted(*accepted))


def _folder(call: Call) -> list[tuple[str, str]]:
    from askagain.workspace.folders import names_in_folder

    return list(names_in_folder(call.request["folder"], call.request["paths"]).items())


def _example(call: Call) -> WithBytes:
    from askagain.example.synthetic import synthetic_study

    call.progress("Making the synthetic study", 0)
    return _packed(*synthetic_study())


def _answer(call: Call) -> object:
    source = call.request["query"].get("source")
    is_of_study = source and source["slot"] == "study" and "typed" not in call.request["query"]
    result, study = call.result, _session.study(source) if is_of_study else None
    if result.view != OVERVIEW.name or result.needs:
        return shown_result(result, study)
    from askagain.bridge.overview import shown_overview

    return shown_overview(result, _session.workspace(source, call.progress).loaded.filtered)


def _table(call: Call) -> Table:
    result, name = call.result, call.request["table"]
    if name in result.tables:
        return result.tables[name]
    for block in result.blocks:
        if isinstance(block, Chart) and (table := chart_table(block)).name == name:
            return table
    raise refuse("That table is no longer part of this result.", "Open the view again.")


def _page(call: Call) -> object:
    asked = call.request
    return table_page(
        _table(call),
        asked["offset"],
        asked["sort"],
        descending=asked["descending"],
        search=asked["search"],
    )


def _csv(call: Call) -> WithBytes:
    from askagain.export.csv_output import result_csv, table_csv

    result = call.result
    if call.request.get("table"):
        return WithBytes(None, table_csv(_table(call), result, call.progress))
    return WithBytes(None, result_csv(result, call.progress))


def _export(call: Call) -> WithBytes:
    from askagain.export.selection import in_parts
    from askagain.workspace.exports import EXPORTS

    pieces = EXPORTS[call.request["kind"]].pieces(call.space, call.request["focus"], call.progress)
    return WithBytes(None, in_parts(pieces))


def _report(call: Call) -> WithBytes:
    from askagain.bridge.report_form import report_form
    from askagain.workspace.report import report_of

    space = call.space
    report = report_of(space, call.progress)
    return WithBytes(report_form(report, space.loaded), report.file)


def _logo(call: Call) -> str:
    from askagain.study.logo import logo_address

    return logo_address(_session.files[call.request["files"][0]].data)


def _quotable(call: Call) -> object:
    from askagain.bridge.report_form import quotable

    return quotable(call.loaded, call.request["search"])


def _spot_check(call: Call) -> object:
    from askagain.bridge.spot_check import spot_check

    return spot_check(call.space, call.request["brand"])


def _template(_call: Call) -> WithBytes:
    from askagain.ingest.template import template_csv

    return WithBytes(None, template_csv())


def _edit(call: Call) -> Study:
    from askagain.workspace.edits import apply_edit

    asked = call.request
    draft, day = draft_from_json(asked["study"]), date.fromisoformat(asked["day"])
    return apply_edit(draft, call.loaded, asked["kind"], asked["names"], day)


def _lock(call: Call) -> Study:
    return lock(call.loaded.merged, date.fromisoformat(call.request["day"]))


def _register(call: Call) -> Study:
    from askagain.views.trial.registering import register

    day = date.fromisoformat(call.request["day"])
    return register(call.loaded.merged, call.loaded.everything, day)


def _proposal(call: Call) -> object:
    from askagain.bridge.proposed import brand_proposal

    return brand_proposal(call.loaded)


def _candidates(call: Call) -> list[Candidate]:
    from askagain.views.trial.design import candidates

    return [Candidate(*found) for found in candidates(call.loaded.everything)]


def _controls(call: Call) -> tuple[str, ...]:
    from askagain.views.trial.matching import suggest_controls

    return suggest_controls(call.loaded.everything)


def _operation(name: str) -> Callable[[Call], object]:
    """Other modules' operations are imported on first use, to keep start-up short."""
    homes = (import_module(f"askagain.bridge.{one}") for one in ("logs", "collecting", "agency"))
    tables = chain([_OPERATIONS], (home.OPERATIONS for home in homes))
    return next(table[name] for table in tables if name in table)


def _warm_up(_call: Call) -> None:
    """Opens a tiny study, so that modules and patterns are loaded while the user picks files."""
    from askagain.bridge.overview import shown_overview
    from askagain.ingest.template import template_csv
    from askagain.workspace.inputs import gather

    brands = (Brand("Quillo", domains=("quillo.example",)), Brand("Fernpad"))
    file = InputFile("", template_csv().replace(b"Example", b"An"))
    space = Workspace().open(*gather([file], Study(target="Quillo", brands=brands)))
    shown_overview(space.result(OVERVIEW.name), space.loaded.filtered)


_OPERATIONS: dict[str, Callable[[Call], object]] = {
    "store": _store,
    "to_unpack": _to_unpack,
    "unpack": _unpack,
    "folder": _folder,
    "warm_up": _warm_up,
    "read_draft": lambda call: draft_from_json(call.request["study"]),
    "example": _example,
    "facts": lambda call: forms.facts(call.loaded),
    "named_brands": lambda call: forms.named_brands(call.loaded),
    "brand_hints": lambda call: forms.brand_hints(call.loaded),
    "proposal": _proposal,
    "find_prompts": lambda call: find_prompts(call.loaded.everything, call.request["search"]),
    "label_hints": lambda call: forms.label_hints(call.loaded),
    "answer": _answer,
    "page": _page,
    "csv": _csv,
    "export": _export,
    "report": _report,
    "quotable": _quotable,
    "spot_check": _spot_check,
    "logo": _logo,
    "template": _template,
    "paste_read": lambda call: paste_read(call.request["text"], call.request["pasted"]),
    "evidence": lambda call: call.space.evidence(call.request["key"]),
    "edit": _edit,
    "lock": _lock,
    "register": _register,
    "candidates": _candidates,
    "controls": _controls,
}
