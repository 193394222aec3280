"""Edits that reach across a study, so that whatever names a brand or a prompt keeps up with it.

Each takes the study to edit, which may be a faulty draft, and what was last loaded.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Literal

from askagain.coding.matcher.folding import listed_key
from askagain.coding.matcher.terms import spelling
from askagain.dataset.counting import select
from askagain.model.problem import refuse
from askagain.model.selection import Selection
from askagain.model.study import Brand, Override, Study, VersionEntry
from askagain.model.wording import is_bare_id, listing
from askagain.workspace.merging import with_side_tables
from askagain.workspace.state import Loaded

_OPPOSITES: dict[str, Literal["mentioned", "recommended"]] = {
    "not_mentioned": "mentioned",
    "not_recommended": "recommended",
    "passing": "recommended",
    "against": "recommended",
}


def rename_brand(study: Study, loaded: Loaded, old: str, new: str) -> Study:
    """Where runs name the brand, its old name becomes an alias, so that no figure moves."""
    study, new = _with_every_brand(study, loaded), new.strip()
    place = _place(study, old)
    brand, others = study.brands[place], study.brands[:place] + study.brands[place + 1 :]
    if not spelling(new):
        raise refuse("A brand needs a name.", f"Name it, or remove {old}.")
    for other in others:
        told_apart = brand.case_sensitive and other.case_sensitive
        if new in (other.name, *other.aliases) or (_is_among([other])(new) and not told_apart):
            remedy = f"If they are one brand, remove {old} and make it an alias of {other.name}."
            raise refuse(f"“{new}” already counts as {other.name}.", remedy)
    is_twice = any(other.name == old for other in others)
    matches_alike = not brand.case_sensitive and spelling(old) == spelling(new)
    is_registered = bool(study.trial and study.trial.registration) and old == study.target
    keeps_old = not is_twice and (is_registered or _is_named(old, loaded))
    keeps_old &= study.settings.names == "exact" or not matches_alike
    aliases = _distinct([*brand.aliases, *[old] * keeps_old], but=new)
    renamed = replace(brand, name=new, aliases=aliases)
    edited = replace(study, brands=(*others[:place], renamed, *others[place:]))
    return edited if is_twice else _carried(edited, loaded, [brand], new)


def merge_brands(study: Study, loaded: Loaded, names: Sequence[str]) -> Study:
    """The target, or else the first that is tracked, takes the other names as aliases."""
    study = _with_every_brand(study, loaded)
    tracked = {brand.name: brand for brand in study.brands}
    members = [tracked.get(name, Brand(name)) for name in dict.fromkeys(names)]
    kept = min(members, key=lambda one: (one.name != study.target, one.name not in tracked))
    members.sort(key=lambda one: one is not kept)
    inside = _is_among(members)
    merged = replace(
        kept,
        aliases=_distinct((n for one in members for n in (one.name, *one.aliases)), but=kept.name),
        domains=_distinct(domain for one in members for domain in one.domains),
        exclusions=_distinct(p for one in members for p in one.exclusions if not inside(p)),
        parent=next((one.parent for one in members if one.parent and not inside(one.parent)), None),
    )
    brands = (tracked | {kept.name: merged}).values()
    edited = replace(study, brands=tuple(b for b in brands if b is merged or b not in members))
    edited = replace(edited, overrides=_reconciled(study.overrides, members, loaded))
    return _carried(edited, loaded, members, kept.name)


def _reconciled(
    overrides: Sequence[Override], members: Sequence[Brand], loaded: Loaded
) -> tuple[Override, ...]:
    """Reverses a negative decision on one merged brand where another of them is named."""
    inside, keys = _is_among(members), {one.run for one in overrides}
    runs = {one.run.key: one for one in loaded.coding.runs if one.run.key in keys} if keys else {}

    def reconciled(one: Override) -> Override:
        coded = None if one.lost or not inside(one.brand) else runs.get(one.run)
        if coded is None or one.decision not in _OPPOSITES:
            return one
        held = coded.brands if one.decision == "not_mentioned" else coded.recommended
        if not (others := sorted(filter(inside, held or ()))):
            return one
        reason = f"Holds for {others[0]}, since merged, and not for {one.brand}: {one.reason}"
        return replace(one, decision=_OPPOSITES[one.decision], reason=reason)

    return tuple(map(reconciled, overrides))


def remove_brand(study: Study, loaded: Loaded, name: str) -> Study:
    """Its decisions are kept, and count again if it is added back."""
    study = _with_every_brand(study, loaded)
    place = _place(study, name)
    edited = replace(study, brands=study.brands[:place] + study.brands[place + 1 :])
    if any(brand.name == name for brand in edited.brands):
        return edited
    return _carried(edited, loaded, [study.brands[place]], None)


def reword_prompt(study: Study, loaded: Loaded, prompt: str, text: str, today: date) -> Study:
    """The runs so far keep the wording that they had, and the version log says what changed."""
    study = replace(study, roster=with_side_tables(study, loaded.reading).roster)
    old = next((one.text for one in study.roster if one.id == prompt), None)
    if old is None:
        ids = listing([one.id for one in study.roster]) or "none"
        raise refuse(f"The roster has no prompt “{prompt}”.", f"Use one of its ids: {ids}.")
    roster = tuple(replace(one, text=text) if one.id == prompt else one for one in study.roster)
    study = replace(study, roster=roster)
    # A file without ids knows a prompt by its wording.
    wordings = {old, *(e.earlier_text for e in study.versions if e.prompt == prompt)} - {""}
    facts = loaded.everything.facts
    rows = select(facts, Selection(prompts=(prompt, *wordings)))
    if not old or is_bare_id(prompt, old) or not len(rows):
        return study
    last = max(filter(None, (facts.days[row] for row in rows)), default=None)
    log = list(study.versions)
    # Edits with no run between them are one change.
    since = str(last or "")  # a faulty draft has its days as text
    pending = [e for e in log if e.prompt == prompt and e.earlier_text and str(e.day) > since]
    if pending:
        log.remove(pending[-1])
        old, day = pending[-1].earlier_text, pending[-1].day
    else:
        day = last + timedelta(days=1) if last else today
    if text.split() not in (old.split(), facts.runs[rows[-1]].run.prompt_text.split()):
        note = f"Wording changed from “{old}” to “{text}”"
        log.append(VersionEntry(day, "roster", note, prompt=prompt, earlier_text=old))
    return replace(study, versions=tuple(log))


def _with_every_brand(study: Study, loaded: Loaded) -> Study:
    """Brands from a brand list, and a target that is in no list, become entries like any other."""
    merged = with_side_tables(study, loaded.reading)
    brands, target = merged.brands, merged.target
    if target and not _is_among(brands)(target):
        brands = (*brands, Brand(target))
    return replace(study, brands=brands, target=target)


def _place(study: Study, name: str) -> int:
    """The brand's index. Of two with one name it is the later, which is the mistake."""
    places = {brand.name: place for place, brand in enumerate(study.brands)}
    if name not in places:
        remedy = f"Use one of: {listing(list(places))}." if places else "Add it first."
        raise refuse(f"“{name}” is not a tracked brand.", remedy)
    return places[name]


def _distinct(names: Iterable[str], but: str = "") -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if name != but)


def _is_among(brands: Iterable[Brand]) -> Callable[[str], bool]:
    keys = {spelling(name) for brand in brands for name in (brand.name, *brand.aliases)}
    return lambda name: spelling(name) in keys


def _is_named(name: str, loaded: Loaded) -> bool:
    """Whether any run names it, counting mentions that a decision has overturned."""
    coding, key = loaded.coding, listed_key(name)
    is_variant = name not in coding.tracked and any(b.name == name for b in loaded.merged.brands)
    return (
        is_variant  # rolled up, so that runs carry another name
        or any(listed_key(override.brand) == key for override in loaded.study.overrides)
        or any(name in (coded.brands or ()) for coded in coding.runs)
    )


def _carried(study: Study, loaded: Loaded, gone: Sequence[Brand], heir: str | None) -> Study:
    """Replaces references to the removed brands with the remaining one."""
    was_theirs = _is_among(gone)
    others = {n for b in study.brands if b.name != heir for n in (b.name, *b.aliases)}

    def follows(name: str | None) -> bool:
        return name is not None and name not in others and was_theirs(name)

    def parent_of(brand: Brand) -> str | None:
        return (heir or gone[0].parent) if follows(brand.parent) else brand.parent

    overrides = [
        replace(one, brand=heir or gone[0].name) if follows(one.brand) else one
        for one in study.overrides
    ]
    # Only a name that a file or a decision would bring back needs remembering.
    held = {brand.name for brand in loaded.reading.brands} | {one.brand for one in overrides}
    removed = [*study.removed_brands, *(brand.name for brand in gone if brand.name in held)]
    client = heir if heir and follows(study.report.client) else study.report.client
    written = [
        replace(one, target=heir) if heir and follows(one.target) else one
        for one in study.report.written
    ]
    return replace(
        study,
        report=replace(study.report, written=tuple(written), client=client),
        target=heir if follows(study.target) else study.target,
        brands=tuple(replace(brand, parent=parent_of(brand)) for brand in study.brands),
        overrides=tuple(overrides),
        wrong_claims=tuple(
            replace(one, brand=heir) if heir and follows(one.brand) else one
            for one in study.wrong_claims
        ),
        removed_brands=_distinct(removed, but=heir or ""),
    )


def apply_edit(study: Study, loaded: Loaded, kind: str, names: Sequence[str], today: date) -> Study:
    """One of the edits above, by its name."""
    edits: dict[str, Callable[[], Study]] = {
        "rename_brand": lambda: rename_brand(study, loaded, names[0], names[1]),
        "merge_brands": lambda: merge_brands(study, loaded, names),
        "remove_brand": lambda: remove_brand(study, loaded, names[0]),
        "reword_prompt": lambda: reword_prompt(study, loaded, names[0], names[1], today),
    }
    return edits[kind]()
