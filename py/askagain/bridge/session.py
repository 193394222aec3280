"""What the worker remembers between requests. All of it is a cache of what the page sent."""

import gc
from dataclasses import dataclass
from typing import Any

from askagain.model.progress import Progress
from askagain.model.reading import InputFile, Reading
from askagain.model.result import Result
from askagain.model.study import Study
from askagain.study.file import study_from_json
from askagain.views.registry import VIEWS, view_named
from askagain.workspace import Workspace
from askagain.workspace.exports import public_preview
from askagain.workspace.state import Loaded, collector_paused

Request = dict[str, Any]


class Session:
    def __init__(self) -> None:
        self.files: dict[str, InputFile] = {}
        self._spaces: dict[str, Workspace] = {}
        self._studies: dict[str, tuple[object, Study]] = {}
        self._frozen: Reading | None = None
        self._last_typed: tuple[Request, Result] | None = None

    def keep(self, ids: list[str]) -> None:
        self.files = {key: self.files[key] for key in ids if key in self.files}

    def study(self, source: Request) -> Study:
        slot, declared = source["slot"], source["study"]
        if slot not in self._studies or self._studies[slot][0] != declared:
            self._studies[slot] = (declared, study_from_json(declared))
        return self._studies[slot][1]

    def workspace(self, source: Request, progress: Progress) -> Workspace:
        """The calculator and the study each have a slot, so that neither evicts the other."""
        if source["slot"] not in self._spaces or not source["files"]:
            self._spaces[source["slot"]] = Workspace()
        files = [self.files[key] for key in source["files"]]
        with collector_paused():
            space = self._spaces[source["slot"]].open(files, self.study(source), progress)
            if source["slot"] == "study" and space.loaded.reading is not self._frozen:
                self._freeze(space.loaded.reading)
        return space

    def _freeze(self, reading: Reading) -> None:
        """Keeps the runs from the garbage collector, whose every full pass would stall a redraw."""
        had_runs, self._frozen = bool(self._frozen and self._frozen.runs), reading
        if had_runs:
            gc.unfreeze()
            gc.collect()
        gc.freeze()

    def result(self, query: Request, progress: Progress) -> Result:
        view, focus = VIEWS.get(query["view"]), query.get("focus", {})
        if view and not view.typed:
            space = self.workspace(query["source"], progress)
            return space.result(view.name, focus, progress)
        if self._last_typed is None or self._last_typed[0] != query:
            self._last_typed = (query, self._uncached(query, progress))
        return self._last_typed[1]

    def _uncached(self, query: Request, progress: Progress) -> Result:
        if query["view"] == "public":
            space = self.workspace(query["source"], progress)
            return public_preview(space, query.get("focus", {}), progress)
        source = query.get("source")
        data = self.workspace(source, progress).loaded.settled().filtered if source else None
        build = view_named(query["view"]).build
        return build(query["typed"], data, query.get("focus", {}), progress)


@dataclass(frozen=True)
class Call:
    """One request, with the parts of the session that it names."""

    session: Session
    request: Request
    payload: bytes
    progress: Progress

    @property
    def space(self) -> Workspace:
        return self.session.workspace(self.request["source"], self.progress)

    @property
    def loaded(self) -> Loaded:
        return self.space.loaded

    @property
    def result(self) -> Result:
        return self.session.result(self.request["query"], self.progress)


@dataclass(frozen=True)
class WithBytes:
    value: object
    data: bytes | list[bytes]


@dataclass(frozen=True)
class PieceRequest:
    """In place of a value: the request goes on once the page sends these bytes of a picked file."""

    file: int
    start: int
    end: int
    step: str
    fraction: float
