"""Opening what earlier releases saved. No other module knows how they differed.

To change the study's format, raise `FORMAT` and add a step to `_STEPS`.
"""

import codecs
import io
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import product
from typing import Any

from askagain.decode.archive import is_zip
from askagain.decode.text import first_fault
from askagain.model.problem import InputError, Problem
from askagain.model.reading import InputFile, Reading
from askagain.model.run import ENGINE_IN_FILE, RESPONSE_FORMAT, VALID, Run
from askagain.model.study import FORMAT, FileOptions, Study

Json = dict[str, Any]
# Gives the runs of some files, and the questions that they leave open.
ReadRuns = Callable[[Sequence[InputFile], Study], tuple[Sequence[Run], Sequence[Problem]]]
# Format 1 knew these responses, and never left their engine blank.
_FORMAT_1_APIS = ("OpenAI API", "Anthropic API", "Gemini API", "Perplexity API")
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


def migrated(study: Json) -> Json:
    """A study's parsed JSON in the present format. It is not checked yet, and may be faulty."""
    # A study written by hand may have this key and declare no format.
    study = {key: value for key, value in study.items() if key != "tell_corrections"}
    declared = study.get("format")
    if type(declared) not in (int, float) or declared not in range(1, FORMAT):
        return study
    for version, step in _STEPS:
        if study["format"] < version:
            study = step(study)
    return study | {"format": FORMAT}


def _mark_old_keys(study: Json) -> Json:
    """A decision without an anchor has a key that only the runs can translate: see `OldKeys`."""
    if not isinstance(overrides := study.get("overrides"), list):
        return study
    marked = [
        one | {"migrated": True} if isinstance(one, dict) and not one.get("anchor") else one
        for one in overrides
    ]
    return study | {"overrides": marked}


def _without_appendix(study: Json) -> Json:
    """Add the full table to `left_out`: from format 3 on, it is printed only on request."""
    report = study.get("report")
    if not isinstance(report, dict) or not isinstance(report.get("left_out"), list):
        return study
    sections = [name for name in report["left_out"] if name != "table"]
    return study | {"report": report | {"left_out": [*sections, "table"]}}


# Each step, with the format that it produces. Format 2 only added keys.
_STEPS: tuple[tuple[int, Callable[[Json], Json]], ...] = (
    (3, _mark_old_keys),
    (3, _without_appendix),
)


def migrated_project(
    files: Sequence[InputFile], study: Study, saved_format: object, read: ReadRuns | None = None
) -> tuple[list[InputFile], Study]:
    """The steps that need a project's files. Without `read`, those needing its runs are skipped."""
    if saved_format not in (1, 2):
        return list(files), study
    opened, study = _with_encodings(files, study)
    with suppress(InputError):  # opening the project reports it
        runs, questions = read(opened, study) if read else ((), ())
        # Formats 1 and 2 did not ask these questions, so accept the default reading of each.
        confirmed = {one.name: True for one in questions}
        study = replace(_with_inherited_names(study, runs), confirmed=confirmed)
    return opened, study


def _with_inherited_names(study: Study, runs: Sequence[Run]) -> Study:
    """Pass a rename such as that of "OpenAI API" on to the only other maker in that format."""
    names, taken = dict(study.engine_names), {run.engine for run in runs}
    makers: dict[str, set[str]] = {}
    for run in runs:
        label = run.details.get(RESPONSE_FORMAT, "")
        if label in _FORMAT_1_APIS and label in names and run.engine not in names.values():
            makers.setdefault(label, set()).add(run.engine)
    for label, engines in makers.items():
        if len(engines) == 1 and names[label] not in taken:
            names[engines.pop()] = names[label]
        taken.add(names[label])
    return replace(study, engine_names=names)


def _with_encodings(files: Sequence[InputFile], study: Study) -> tuple[list[InputFile], Study]:
    """Formats 1 and 2 detected UTF-16 without a byte-order mark, and lines in mixed encodings.

    The first is recorded as the file's encoding. No encoding reads the second, so it is converted.
    """
    opened, options, checksums = list(files), dict(study.files), {}
    for place, file in enumerate(files):
        own = options.get(file.name, FileOptions())
        if own.encoding or is_zip(file.data) or file.data.startswith(_WIDE_MARKS):
            continue
        if encoding := _unmarked_utf16(file.data):
            options[file.name] = replace(own, encoding=encoding)
        elif _is_mixed(file.data):
            opened[place] = InputFile(file.name, b"".join(map(_as_utf8, io.BytesIO(file.data))))
            checksums[_checksum(file.data)] = _checksum(opened[place].data)
    overrides = tuple(
        replace(one, anchor=replace(one.anchor, checksum=checksums[one.anchor.checksum]))
        if one.anchor and one.anchor.checksum in checksums
        else one
        for one in study.overrides
    )
    return opened, replace(study, files=options, overrides=overrides)


def _checksum(data: bytes) -> str:
    """The checksum that an anchor stores for a text file."""
    return f"{len(data)}-{zlib.crc32(data):08x}"


def _unmarked_utf16(data: bytes) -> str | None:
    """In Western text, every other byte is zero."""
    even, odd = data[:400:2], data[1:400:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) * 2 > len(high) > 1 and low.count(0) * 10 < len(low):
            return encoding
    return None


def _is_mixed(data: bytes) -> bool:
    if (fault := first_fault(data, "utf-8")) is None:
        return False
    nearby = data[max(0, fault - 2**16) : fault + 2**16].splitlines()
    return data.startswith(codecs.BOM_UTF8) or any(
        not line.isascii() and first_fault(line, "utf-8") is None for line in nearby
    )


def _as_utf8(line: bytes) -> bytes:
    if first_fault(line, "utf-8") is None:
        return line
    return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace").encode()


_Labels = tuple[str, str, str]  # prompt, engine and day, within which runs are numbered


class OldKeys:
    """Finds a run by the key that the release of format 1 gave it.

    That release named an engine after its response's format or model, and left blank some labels
    that are now inferred. A label may differ only where the run's own file shows that it could
    have. Otherwise a decision whose file is closed would pass to another file's answer.
    """

    def __init__(self, reading: Reading, engine_names: Mapping[str, str]) -> None:
        self._reading, self._engine_names = reading, engine_names
        self._guessed: dict[str, set[str]] = {}  # by file, the roles guessed from content
        self._extracted: dict[str, set[str]] = {}  # by file, the roles taken from raw responses
        for report in reading.reports:
            guessed = {one.heading for one in report.columns if one.by_content}
            drawn = {one.heading for one in report.columns if one.made_of == ()}
            self._guessed[report.name] = {r for r, own in report.roles.items() if own in guessed}
            self._extracted[report.name] = {r for r, own in report.roles.items() if own in drawn}
        self._then: dict[_Labels, list[int]] = {}
        self._now: dict[_Labels, list[int]] = {}
        for place, run in enumerate(reading.runs):
            self._now.setdefault((run.prompt, run.engine, _time(run)[:10]), []).append(place)
            for labels in self._possible_labels(run):
                self._then.setdefault(labels, []).append(place)

    def find(self, key: str, present: int | None) -> int | None:
        """The index of the run that had this key. `present` indexes the run that has it today."""
        if key.count("|") < 3:
            return None
        prompt, engine, number, time = key.rsplit("|", 3)
        runs, labels = self._reading.runs, (prompt, engine, time[:10])
        group = self._then.get(labels)
        if not group or group == self._now.get(labels):
            return present
        # Runs have left or joined the group, so those without a number are counted again.
        in_order = sorted(group, key=lambda place: _time(runs[place]) if time else "")
        counted = [place for place in in_order if runs[place].file in self._reading.unnumbered]
        numbers = {place: str(at) for at, place in enumerate(counted, 1)}
        found = [
            place
            for place in group
            if numbers.get(place, runs[place].run) == number and time in ("", _time(runs[place]))
        ]
        return found[0] if len(found) == 1 else None

    def _possible_labels(self, run: Run) -> Iterator[_Labels]:
        guessed, extracted = self._guessed.get(run.file, ()), self._extracted.get(run.file, ())
        own = run.details.get(ENGINE_IN_FILE, run.engine)
        engine = run.details.get(RESPONSE_FORMAT, own)
        is_known_api = engine in _FORMAT_1_APIS
        if "engine" in extracted and own == "Perplexity API" and _is_unanswered(run):
            engine = run.model or engine  # an asynchronous request that failed
        label = self._engine_names.get(engine, engine)
        prompts, engines, days = {run.prompt_id or run.prompt}, {label}, {_time(run)[:10]}
        # A time of day must match too, so it is safe to accept a blank prompt with one.
        is_timed = isinstance(run.time, datetime)
        if "prompt" in guessed or ("prompt" in extracted and (is_timed or not is_known_api)):
            prompts.add("")
        if "engine" in guessed or ("engine" in extracted and not is_known_api):
            engines |= {"", run.model}
        if "time" in guessed:
            days.add("")
        return product(prompts, engines, days)


def _is_unanswered(run: Run) -> bool:
    return run.status != VALID and not run.answer


def _time(run: Run) -> str:
    return run.time.isoformat() if run.time else ""
