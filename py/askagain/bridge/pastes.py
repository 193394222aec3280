"""What a quick tool read from its box, as chips that the user can correct."""

import re

from askagain.bridge.replies import Chip, ListRead, PasteRead
from askagain.ingest.reader import read_pasted
from askagain.model.problem import InputError
from askagain.model.reading import UNREAD, Pasted
from askagain.model.run import Run

_MOST_LISTS = 200
_JOINT = r"[,;/|+=&]|\b(?:and|or|und|et)\b"


def paste_read(text: str, pasted: Pasted) -> PasteRead:
    try:
        reading = read_pasted(text, pasted)
    except InputError:  # which the result shows
        return PasteRead()
    runs, [report] = reading.runs, reading.reports
    dropped = [
        f"Line {row}, {reason}" + f": {said}" * bool(said)
        for row, reason, said in report.rows_aside
        if reason != "blank row"
    ]
    dropped += [f"The column “{one.heading}”" for one in report.columns if one.use == UNREAD]
    are_lists = all(run.listed is not None and run.covers == "all" for run in runs)
    lists = map(_list_read, runs if are_lists and len(runs) <= _MOST_LISTS else ())
    return PasteRead(tuple(lists), tuple(dropped))


def _list_read(run: Run) -> ListRead:
    entries = [entry for entry in run.listed or () if not entry.absence]
    places = [entry.position for entry in entries if entry.position is not None]
    when = run.time.isoformat() if run.time else ""
    fields = {"prompt": run.prompt, "engine": run.engine, "run": run.run, "time": when}
    return ListRead(
        " · ".join(filter(None, fields.values())),
        tuple(Chip(entry.name, entry.position, _parts(entry.name)) for entry in entries),
        {name: value for name, value in fields.items() if value} | {"status": run.status},
        max(places) + 1 if places else None,
    )


def _parts(name: str) -> tuple[str, ...]:
    parts = list(filter(None, map(str.strip, re.split(_JOINT, name))))
    parts = parts if parts[1:] else name.split()
    return tuple(parts) if parts[1:] else ()
