"""One name for each engine and prompt, however it is spelled, and a cell for each condition."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from askagain.ingest.ledger import quoted
from askagain.ingest.part import Part
from askagain.ingest.settings import ReadingSettings
from askagain.model.engines import usual_name
from askagain.model.grouping import by_key, grouped_by
from askagain.model.run import (
    CONDITIONS,
    ENGINE_IN_FILE,
    NO_SEGMENTS,
    PROMPT_LABELS,
    Run,
)
from askagain.model.study import Prompt
from askagain.model.zones import day_in

_LONGEST_TYPED_ID = 8  # longer ids are machine-made, and their case can matter
_LEAST_UNIQUE = 0.9  # distinct values over runs, above which a column holds ids
_Known = tuple[str, str]  # a prompt's id and its wording


def _rewrite(parts: Sequence[Part], change: Callable[[Run], Run]) -> None:
    for part in parts:
        part.runs = list(map(change, part.runs))


def _runs(parts: Sequence[Part]) -> Iterable[Run]:
    return chain.from_iterable(part.runs for part in parts)


def _adding(
    details: Callable[[Run], Mapping[str, str]], by: Callable[[Run], Hashable]
) -> Callable[[Run], Run]:
    """A function that adds details to a run. Runs that shared one mapping go on sharing one."""
    shared: dict[Hashable, tuple[object, Mapping[str, str]]] = {}

    def change(run: Run) -> Run:
        if (key := (id(run.details), by(run))) not in shared:
            shared[key] = run.details, {**run.details, **details(run)}
        return run._replace(details=shared[key][1])

    return change


@lru_cache(maxsize=4096)
def _loose(name: str) -> str:
    """Without case, marks and leading zeros. “1.10” and “11.0” stay apart, as do C and C++."""
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", name).casefold())
    words = re.findall(r"\d+|[^\W\d_]+|[+#]", plain)
    return " ".join(word.lstrip("0") or "0" for word in words) or name


def name_engines(parts: Sequence[Part], chosen: Mapping[str, str]) -> dict[str, str]:
    """Merges labels that differ only in case or punctuation. Returns each old label's new one."""
    labels = [
        label for part in parts for label, _ in Counter(r.engine for r in part.runs).most_common()
    ]
    spellings = grouped_by(
        dict.fromkeys([*chosen.values(), *labels, *chosen]),
        lambda label: re.sub(r" (?=\D)|(?<=\D) ", "", _loose(label)),
    )
    names = dict(chosen)
    for own in spellings.values():
        usual = next((one for one in own if one == usual_name(one)), own[0])
        name = next((chosen[one] for one in own if one in chosen), usual)
        names |= {one: name for one in own if one not in (name, *chosen, *chosen.values())}
    if not names.keys().isdisjoint(labels) or any(part.requests or part.doors for part in parts):
        noted = _adding(lambda run: {ENGINE_IN_FILE: run.engine}, lambda run: run.engine)

        def renamed(run: Run) -> Run:
            return noted(run)._replace(engine=names[run.engine]) if run.engine in names else run

        _rewrite(parts, renamed)
        for part in parts:
            part.requests = {key: renamed(run) for key, run in part.requests.items()}
            part.doors = [
                replace(d, engine=names.get(d.engine or "", d.engine)) for d in part.doors
            ]
    return names


def name_clients(parts: Sequence[Part], names: Mapping[str, str]) -> None:
    if names:
        named = _adding(lambda run: {"client": names[run.details["client"]]}, lambda _: None)
        _rewrite(parts, lambda run: named(run) if run.details.get("client") in names else run)


def label_by_roster(parts: Sequence[Part]) -> None:
    """A roster's further columns label the runs of its prompts."""
    if labels := {prompt: own for part in parts for prompt, own in part.labels.items()}:
        _rewrite(
            parts,
            _adding(
                lambda run: {**labels.get(run.prompt_id or run.prompt, {}), **run.details},
                lambda r: r.prompt,
            ),
        )


def _spaced(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_prompts(parts: Sequence[Part], roster: Iterable[Prompt]) -> None:
    """Merges near-identical prompts across files. Within one file they differ on purpose."""
    texts = {one.id: one.text for one in roster}
    files: dict[str, set[int]] = {}
    first: dict[_Known, Part] = {}
    for at, part in enumerate(parts):
        for known, _ in Counter((run.prompt, run.prompt_text) for run in part.runs).most_common():
            first.setdefault(known, part)
            files.setdefault(known[0], set()).add(at)
    usual: dict[str, str] = {}
    by_name: dict[str, list[_Known]] = {}
    moves: dict[_Known, _Known] = {}
    # The roster's ids come first, then other ids, then bare numbers and wordings.
    for known in sorted(first, key=lambda k: (k[0] not in texts, k[0] == k[1], k[0].isdecimal())):
        prompt, text = known
        is_typed = len(prompt) <= _LONGEST_TYPED_ID and re.fullmatch(r"[^\W\d]+-?\d+\.?", prompt)
        own = usual.setdefault(
            prompt.casefold().rstrip(".") if is_typed else _spaced(prompt), prompt
        )
        wording = own if text == prompt else text and usual.setdefault(_spaced(text), text)
        said = _loose(text or texts.get(prompt, ""))
        names = {_loose(prompt), said} - {""}
        twins = {
            other
            for name in names
            for other in by_name.get(name, ())
            if other[0] != own and files[other[0]].isdisjoint(files[prompt])
            if not said or _loose(other[1] or texts.get(other[0], "")) in ("", said)
        }
        if len({other[0] for other in twins}) == 1:
            own, theirs = min(twins)
            wording = wording and (theirs or texts.get(own) or wording)
        else:
            number = re.fullmatch(r"[^\W\d]{1,6} (\d+)", _loose(prompt))
            for name in names | {number[1] if number else said} - {""}:
                by_name.setdefault(name, []).append((own, wording))
        if (own, wording) != known:
            moves[known] = own, wording
        if _spaced(own) != _spaced(prompt) != _spaced(wording):
            message = f"{quoted(prompt)} was read as the prompt {quoted(own)}."
            remedy = "If they are not the same, give them names that differ by more than this."
            first[known].ledger.warn("label_spelling", message, remedy)

    def moved(run: Run) -> Run:
        prompt, text = moves.get((run.prompt, run.prompt_text), (None, ""))
        return run if prompt is None else run._replace(prompt=prompt, prompt_text=text)

    if moves:
        _rewrite(parts, moved)


def drop_id_segments(parts: Sequence[Part], zone: str) -> None:
    """In a file of one answer, an id looks like a label. Across the files it never comes again."""
    runs = list(_runs(parts))
    details = {id(run.details): run.details for run in runs}.values()
    values = by_key({pair for own in details for pair in own.items() if pair[1]})
    ids = set()
    for name in sorted(values.keys() - NO_SEGMENTS - {*CONDITIONS, *PROMPT_LABELS}):
        having = [run for run in runs if run.details.get(name)]
        if len(values[name]) <= _LEAST_UNIQUE * len(having):
            continue
        asked = {(run.prompt, run.engine, day_in(run.time, zone)) for run in having}
        # Where each prompt is asked just once, a true label need not come again either.
        if len({prompt for prompt, _, _ in asked}) < len(asked):
            ids.add(name)
            message = f"{quoted(name)} differs for each run, so it is read as an id and no segment."
            ledger = next(p.ledger for p in parts if any(name in r.details for r in p.runs))
            ledger.warn("id_segment", message, "If it is a label, give like runs the same value.")
    if ids:
        kept = {id(own): {k: v for k, v in own.items() if k not in ids} for own in details}
        _rewrite(parts, lambda run: run._replace(details=kept[id(run.details)]))


def part_cells(parts: Sequence[Part], settings: ReadingSettings) -> None:
    """Splits a prompt that is asked under several conditions or wordings into one for each."""
    runs = list(_runs(parts))
    days = {when: day_in(when, settings.timezone) for when in {run.time for run in runs}}
    details = {id(run.details): run.details for run in runs}.values()
    values = by_key({pair for own in details for pair in own.items() if pair[0] not in NO_SEGMENTS})
    crossed: dict[str, list[str]] = {}  # the names of each prompt's conditions
    for name in sorted(name for name, own in values.items() if len(own) > 1):
        # Other segments must differ within one day, since they might only label a period.
        rows = {
            (
                r.prompt,
                r.engine,
                name in CONDITIONS or days[r.time],
                name in PROMPT_LABELS and name not in CONDITIONS and r.file,
                value.casefold(),
            )
            for r in runs
            if (value := r.details.get(name))
        }
        counts = Counter(row[:-1] for row in rows)
        for prompt in {group[0] for group, count in counts.items() if count > 1}:
            crossed.setdefault(prompt, []).append(name)
    spelled = {value.casefold(): value for own in values.values() for value in sorted(own)[::-1]}

    def condition(run: Run) -> str:
        own = ((name, run.details.get(name)) for name in crossed.get(run.prompt, ()))
        return "".join(f" · {_worded(name, spelled[v.casefold()])}" for name, v in own if v)

    reworded = {entry.prompt for entry in settings.rewordings}
    wordings = by_key({(run.prompt, run.prompt_text) for run in runs if run.prompt_text})
    several = {prompt for prompt, own in wordings.items() if len(own) > 1} - reworded
    asked = by_key(
        {
            ((run.prompt, condition(run)), (run.engine, days[run.time], run.prompt_text))
            for run in (runs if several else ())
            if run.prompt in several and run.prompt_text
        }
    )
    side_by_side = {prompt for (prompt, _), own in asked.items() if _are_side_by_side(own)}

    def parted(run: Run) -> Run:
        ending = condition(run)
        stem = run.prompt_text if run.prompt in side_by_side and run.prompt_text else run.prompt
        if not ending and stem == run.prompt:
            return run
        return run._replace(prompt=stem + ending, prompt_id=run.prompt, condition=ending)

    if crossed or side_by_side:
        _rewrite(parts, parted)


def _worded(name: str, value: str) -> str:
    """A number, or a yes or no, means nothing without its name."""
    is_bare = not re.search(r"[^\W\d]{2}", value) or value.lower() in ("true", "false", "yes", "no")
    return f"{name.replace('_', ' ')} {value}" if is_bare else value


def _are_side_by_side(asked: Sequence[tuple[str, object, str]]) -> bool:
    """On the day of a rewording, both wordings may be asked once."""
    wordings = Counter((engine, day) for engine, day, _ in asked)
    shared = {day for (_, day), count in wordings.items() if count > 1}
    return len(shared) > 1 or shared == {day for _, day in wordings}
