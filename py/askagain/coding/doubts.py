"""Check the coded runs against the text and names that they came from."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import chain
from pathlib import PurePath

from askagain.coding.brands.brand_source import BrandSources
from askagain.coding.brands.catalogue import Catalogue
from askagain.coding.brands.endings import unadorned
from askagain.coding.brands.listed import declared_in
from askagain.coding.brands.slips import slips
from askagain.coding.matcher.answers import AnswerBlock
from askagain.model.problem import Action, Problem, question
from askagain.model.run import CodedRun, Run
from askagain.model.study import Brand
from askagain.model.wording import counted, listing

_NOTABLE_SHARE = 0.1  # of the answers that name a competitor
_TELLING_SHARE = 0.05  # of all runs
_TARGETS_SHARE = 0.2  # of the runs that name it
_MOST_ALIASES = 3
_USE_TEXT = Action("Use the answer text", {"settings": {"brand_source": "answer"}})


def doubts(
    coded: Sequence[CodedRun], sources: BrandSources, catalogue: Catalogue
) -> Iterator[Problem]:
    target = catalogue.target and catalogue.shown(catalogue.target)
    is_unnamed = bool(target) and not any(target in (one.brands or ()) for one in coded)
    is_open = catalogue.names and (sources.brand_source == "auto" or is_unnamed)
    found = list(_lists_against_text(coded, sources, catalogue)) if is_open else []
    yield from found
    if not any(one.doubt for one in found):  # its answer may switch from the lists to the text
        yield from (respelt := list(_other_spellings(coded, sources, catalogue)))
        if catalogue.target and not any(one.doubt or is_unnamed for one in respelt):
            yield from _longer_names(coded, sources, catalogue, catalogue.target)
    yield from _unnamed_engines(sources)


def matters(more: float, brand: str, coded: Sequence[CodedRun], share: float = 1) -> bool:
    """Whether `more` runs would add five points to the brand's rate, or `share` of its mentions."""
    known = [one.brands for one in coded if one.brands is not None]
    named = sum(brand in brands for brands in known)
    return more > 0 and (more > share * named or more >= _TELLING_SHARE * len(known))


def yes_against_text(
    coded: Sequence[CodedRun], disputed: Sequence[int], target: str
) -> Iterator[Problem]:
    """Reports runs in which a tracker's yes or no for the target disagrees with the text."""
    runs = [coded[index].run for index in disputed]
    if denied := [run for run in runs if not run.target_named]:
        message = f"{target} is named in {counted(len(denied), 'answer')} whose column says no."
        remedy = "The text counts. Where it does not mean the brand, record a decision."
        yield _told(_at(denied[0], "no_against_text", message, remedy))
    if not (runs := [run for run in runs if run.target_named]):
        return
    message = (
        f"A column says that {target} was named in {counted(len(runs), 'run')} whose text does not."
    )
    remedy = 'To count only the text, set the file\'s columns.target_named to "".'
    off = {run.file: {"columns": {"target_named": ""}} for run in runs}
    use_text = Action("Count only the text", {"files": off})
    if matters(len(runs), target, coded, _TARGETS_SHARE):
        asked = _at(runs[0], "yes_against_text", f"{message} Which should count?", remedy)
        yield question(asked, use_text, as_read="Keep the column")
    else:
        told = _at(runs[0], "yes_against_text", f"{message} They count as naming it.", remedy)
        yield replace(_told(told, use_text), page_remedy="It may go by another name there.")


def _at(run: Run, code: str, message: str, remedy: str, topic: str = "") -> Problem:
    return Problem(message, remedy, run.file or None, run.row or None, code=code, topic=topic)


def _told(problem: Problem, *actions: Action) -> Problem:
    """As a warning, for a difference too small to ask about."""
    return replace(problem, severity="warning", actions=actions)


def _lists_against_text(
    coded: Sequence[CodedRun], sources: BrandSources, catalogue: Catalogue
) -> Iterator[Problem]:
    indices, block = sources.cross_check
    if not indices:
        return
    tracked = set(map(catalogue.shown, catalogue.names))
    in_text: Counter[str] = Counter()
    unlisted: dict[str, list[Run]] = {}
    unwritten: list[Run] = []
    for index, naming in zip(indices, block.namings(catalogue.vocabulary), strict=True):
        one, written = coded[index], set(map(catalogue.shown, naming.brands or ()))
        listed = tracked.intersection(one.brands or ())
        in_text.update(written)
        for brand in sorted(written - listed - one.unknown):
            unlisted.setdefault(brand, []).append(one.run)
        if listed and not listed & written:
            unwritten.append(one.run)
    target = catalogue.shown(catalogue.target or "")
    notable = [
        brand
        for brand, runs in sorted(unlisted.items(), key=lambda p: (p[0] != target, -len(p[1])))
        if brand == target or len(runs) >= _NOTABLE_SHARE * in_text[brand]
    ]
    sampled = f", among {len(indices):,} checked" if len(indices) < len(sources.with_both) else ""
    if notable:
        brand, *others = notable
        runs = unlisted[brand]
        message = (
            f"The answer text names {brand} in {counted(len(runs), 'run')} whose "
            f"{'list does' if len(runs) == 1 else 'lists do'} not{sampled}."
            + (f" The lists also miss {listing(others, 3)}." if others else "")
        )
        more = len(runs) * len(sources.with_both) / len(indices)
        asks = brand == target and matters(more, brand, coded, _TARGETS_SHARE)
        yield _choice_of_source("list_against_text", message, runs[0], sources, asks=asks)
    elif len(unwritten) > 2 and len(unwritten) * 2 > len(indices):
        message = (
            f"In {counted(len(unwritten), 'run')}{sampled}, the answer text names none of the "
            "brands in the run's list. The text may be cut short, or belong to other runs."
        )
        yield _choice_of_source("text_against_list", message, unwritten[0], sources, asks=False)


def _choice_of_source(
    code: str, message: str, run: Run, sources: BrandSources, *, asks: bool
) -> Problem:
    textless = len(sources.lists) - len(sources.with_both)
    cost = f" The text leaves out {counted(textless, 'run')} that have none." if textless else ""
    remedy = "To count what the text names, set settings.brand_source to answer."
    if asks and sources.brand_source == "auto":
        asked = _at(run, code, f"{message} Which should count?{cost}", remedy)
        return question(asked, _USE_TEXT, as_read="Keep the lists")
    told = _told(
        _at(run, code, f"{message} The figures follow the lists.{cost}", remedy), _USE_TEXT
    )
    return replace(told, page_remedy="You can count the declared brands in the text instead.")


def _longer_names(
    coded: Sequence[CodedRun], sources: BrandSources, catalogue: Catalogue, target: str
) -> Iterator[Problem]:
    """Lists are compared name by name, so “Acme Notes” is not Acme until it is an alias."""
    counts: Counter[str] = Counter()
    for entry, count in sources.entries.items():
        is_known = catalogue.declared(entry.name) or declared_in(entry.name, catalogue)
        if not entry.absence and not is_known:
            counts[entry.name] += count
    names = [name for name, _ in counts.most_common(20_000)]
    found = AnswerBlock(names).namings(catalogue.vocabulary) if names else []
    alike = [n for n, naming in zip(names, found, strict=True) if target in (naming.brands or ())]
    longer, own = set(alike), catalogue.shown(target)
    lacking = (one.run for one in coded if longer and own not in (one.brands or ()))
    more = sum(any(entry.name in longer for entry in run.listed or ()) for run in lacking)
    if not matters(more, own, coded):
        return
    shown = listing([f"“{name}”" for name in alike], _MOST_ALIASES)
    message = (
        f"In {counted(more, 'run')} the lists have {shown}, and not {target}. Is that {target}?"
    )
    remedy = "If it is, add it to the target's aliases."
    asked = _at(_first_listing(alike[0], sources), "target_in_longer_name", message, remedy, target)
    yield question(asked, count_as(target, alike, catalogue), as_read="No")


def _other_spellings(
    coded: Sequence[CodedRun], sources: BrandSources, catalogue: Catalogue
) -> Iterator[Problem]:
    """Listed names that differ from a declared one only in marks, a note, an ending or a slip."""
    if catalogue.rules.exact or not catalogue.names or not sources.entries:
        return
    declared = (text for brand in catalogue.rules.brands for text in (brand.name, *brand.aliases))
    owners = {
        _bare(text): catalogue.declared(text.strip()) for text in (*catalogue.names, *declared)
    }
    owners = {_bare(unadorned(name)): name for name in catalogue.names} | owners
    # Names with numbers, such as Galaxy S24 and Galaxy A24, differ by one letter on purpose.
    mistyped = {key: owners[bare] for bare in owners if bare.isalpha() for key in slips(bare)}
    starts = {bare[:2] for bare in owners}
    # “Offices of Ann L. Wren” ends in a tracked name, but for an initial.
    full_names = {_bare(name): name for name in catalogue.names if " " in name}

    def owner_of(name: str) -> str | None:
        bare = _bare(name)
        near = map(mistyped.get, slips(bare)) if bare[:2] in starts else ()
        short = _bare(re.sub(r" [A-Z]\.(?= )", "", name))
        ending = (owner for key, owner in full_names.items() if short.endswith(key))
        same = owners.get(bare) or owners.get(_bare(unadorned(name)))
        return same or next(filter(None, chain(near, ending)), None)

    alike: dict[str, list[str]] = {}
    for name in sorted({entry.name for entry in sources.entries if not entry.absence}):
        if (owner := owner_of(name)) and not catalogue.declared(name.strip()):
            alike.setdefault(owner, []).append(name)
    runs = Counter[str]()
    for entry, count in sources.entries.items() if alike else ():
        runs[entry.name] += count * (not entry.absence)
    most = sorted(alike, key=lambda owner: -sum(map(runs.__getitem__, alike[owner])))
    for owner in dict.fromkeys(
        [*filter(alike.__contains__, catalogue.names[:1]), *most[:_MOST_ALIASES]]
    ):
        names = alike[owner]
        shown = listing([f"“{name}”" for name in names], _MOST_ALIASES)
        problem = _at(
            _first_listing(names[0], sources),
            "listed_spelling",
            f"The lists have {shown}, which is not counted as {owner}. Is it the same brand?",
            "If it is, add it to the brand's aliases.",
            owner,
        )
        same = count_as(owner, names, catalogue)
        if matters(sum(map(runs.__getitem__, names)), catalogue.shown(owner), coded):
            yield question(problem, same, as_read="No")
        else:
            yield _told(problem, same)


def _bare(name: str) -> str:
    return re.sub(r"[\s.,'’!®™*-]+", "", name.casefold())


def _first_listing(name: str, sources: BrandSources) -> Run:
    places = (i for i, listed in sources.lists.items() if any(e.name == name for e in listed))
    return sources.runs[next(places)]


def count_as(name: str, aliases: Sequence[str], catalogue: Catalogue) -> Action:
    brands = catalogue.rules.brands
    own = next((brand for brand in brands if catalogue.declared(brand.name) == name), Brand(name))
    widened = replace(own, aliases=(*own.aliases, *aliases))
    edited = (
        [widened if brand is own else brand for brand in brands]
        if own in brands
        else [widened, *brands]
    )
    return Action(f"Count as {name}", {"brands": list(map(asdict, edited))})


def _unnamed_engines(sources: BrandSources) -> Iterator[Problem]:
    """A file for each engine, with the engine only in its name, would be pooled as one."""
    if not (firsts := sources.same_day_files):
        return
    names = {run.file: {"engine": PurePath(run.file).stem} for run in firsts}
    message = (
        f"No column gives the engine in {listing(list(names), 3)}, which ask the same prompts on "
        "one day. Is each file another engine's?"
    )
    problem = Problem(message, "Set each file's engine under files in the study.", code="no_engine")
    each = Action("Yes: name the engines after the files", {"files": names})
    yield question(problem, each, as_read="No: they are all one engine's")
