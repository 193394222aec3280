"""Settle the roles by how the columns go together, and ask where that leaves two readings."""

import re
from collections.abc import Mapping, Sequence

from askagain.ingest import contents
from askagain.ingest.cell_words import is_nothing, is_number, truth
from askagain.ingest.columns.plan import Plan
from askagain.ingest.columns.profile import Profile, Profiles
from askagain.ingest.columns.scoring import ITEM_FIELDS, Score, assigned, scores
from askagain.ingest.files.grid import text_of
from askagain.ingest.ledger import quoted
from askagain.ingest.roles import (
    BRAND,
    BRAND_SOURCES,
    CITED,
    COMMENT,
    CONTENT,
    KEYS,
    NAMED,
    OURS,
    RUN_ROLES,
    SEEN,
    fills,
    name_of,
    says,
    words_of,
)
from askagain.ingest.tables.brand_flags import brand_of, is_brand_heading

MOST_ENGINES = 12  # more labels than this are prompts
_LAST_RANK = 25  # larger numbers beside a yes are offsets in the text
# Roles that a list of objects may give for each of its items.
_BESIDE = {
    "position": ("brands", "competitors"),
    "set_member": ("brands", "competitors"),
    "recommended": ("brands", "competitors"),
    "titles": ("citations",),
}
_FILLER = (
    rf"(?:{NAMED}|{SEEN}|{CITED}|{BRAND}|{OURS})\w*|business|shop|unternehmen|is|was|has|we|us|in"
    r"|the|answer|response|text|name|ai|llm|flag|status|type|bool|yes|no|y|n|\d+"
)
_EXCERPT = "snippet|excerpt|preview"
_SEARCH_METRICS = r"clicks|impressions|ctr\b|cpc\b|sessions|difficulty"


def assign_roles(plan: Plan, fixed: Mapping[str, str]) -> None:
    """Fills `plan.roles`, which starts empty. In `fixed`, an empty heading turns a role off."""
    ranked = scores(plan.profiles, RUN_ROLES, {*fixed.values(), *plan.uses})
    # A constant time is more often that of the export, and a full address says more than a domain.
    is_timed = any(s.role == "time" and _varies(plan.profiles[s.heading]) for s in ranked)
    ranked = [s for s in ranked if not (is_timed and s.role == "time" and _is_second_best(plan, s))]
    ranked.sort(key=lambda score: (*score[:2], _is_second_best(plan, score)))
    chosen = assigned(ranked, fixed)
    plan.roles = {role: score.heading for role, score in chosen.items()}
    plan.roles |= {role: heading for role, heading in fixed.items() if heading}
    plan.guessed = {s.heading for s in chosen.values() if s.evidence in (1, 2)}
    _settle_keys(plan)
    _settle_brands(plan)
    _settle_addresses(plan)
    _add_item_fields(plan)
    for role in ("answer", "brands", "citations", "target_named", "prompt_text", "engine"):
        if role in chosen and plan.roles.get(role) == chosen[role].heading:
            _ask_about_equals(plan, chosen[role], ranked)
    if "prompt" not in plan.roles and "prompt" not in plan.settled and "prompt_text" in plan.roles:
        plan.roles["prompt"] = plan.roles.pop("prompt_text")


def _varies(times: Profile) -> bool:
    return times.kind == "date" and not times.is_constant and all(times.cells)


def _is_second_best(plan: Plan, score: Score) -> bool:
    profile = plan.profiles[score.heading]
    if score.role == "citations" and score.evidence:
        return not any("://" in text for text in profile.sample)
    if score.role in ("prompt_text", "engine") and plan.grid.nested and not all(profile.cells):
        return True
    if score.role == "prompt_text" and score.evidence:
        return profile.kind == "label"
    return score.role == "time" and profile.is_constant


def _ask_about_equals(plan: Plan, best: Score, ranked: Sequence[Score]) -> None:
    """Asks if another column has the same evidence for a role and would give other figures."""
    profiles, own = plan.profiles, best.heading

    def differs(other: Score) -> bool:
        if best.role in ("prompt_text", "engine"):
            return profiles.distinct(own, other.heading) > profiles.distinct(own)
        is_lesser = _is_second_best(plan, other) > _is_second_best(plan, best)
        is_twin = other.heading.partition("[].")[0] == own.partition("[].")[0]
        return (
            not is_lesser and not is_twin and profiles[other.heading].cells != profiles[own].cells
        )

    depth = 1 if best.evidence else 2  # how much of `rank` must match; familiar names are ordered
    used = {*plan.roles.values(), *plan.flags}
    equals = [
        other.heading
        for other in ranked
        if (other.role, other.evidence) == (best.role, best.evidence)
        if other.rank[:depth] == best.rank[:depth] and other.heading not in used and differs(other)
    ]
    if equals and not (best.role == "prompt_text" and "prompt" in plan.roles):
        each = plan.ledger.action("Each is another engine’s answer", shape="wide")
        plan.ask_for(best.role, [own, *equals], *[each] * (best.role == "answer"))


def _settle_keys(plan: Plan) -> None:
    profiles, roles = plan.profiles, plan.roles
    if plan.may_change("time"):
        time = profiles[roles["time"]]
        if time.is_constant and time.kind not in ("date", "stamp"):
            plan.drop("time")
    stamped = [h for h in plan.headings("batch", "run") if profiles[h].kind == "date"]
    if stamped and plan.lacks("time"):
        roles["time"] = stamped[0]
    if "time" not in roles or any(":" in text for text in profiles[roles["time"]].sample):
        plan.drop("clock")
    if "engine" not in plan.settled:
        # Prefer a column that tells makers apart, such as the model beside `platform: API`.
        engines = profiles.distinct(*plan.headings("engine"))
        for heading in [*plan.headings("model", "surface"), *plan.free("engine")]:
            labels = profiles[heading].sample
            is_only = "engine" not in roles and heading == roles.get("surface")
            if len(set(labels) if is_only else contents.engine_families(labels)) > engines:
                plan.take("engine", heading)
                plan.guessed.add(heading)
                break
    if plan.may_change("engine") and plan.roles["engine"] in plan.guessed:
        engine = profiles[plan.roles["engine"]]
        if engine.kind == "label" and not 1 < len(engine.values) <= 3 * MOST_ENGINES:
            plan.drop("engine")
    if plan.lacks("prompt", "prompt_text", "custom_id") and plan.may_change("run"):
        ids = plan.roles["run"]
        has_others = plan.headings("engine", "time") and "entity" not in plan.roles
        if name_of(ids) == "id" and has_others and profiles.distinct(ids) * 2 <= profiles.size:
            plan.take("prompt", ids)


def _settle_brands(plan: Plan) -> None:
    """Which columns say who was named, and whom they speak of."""
    profiles = plan.profiles
    for role in ("answer", "brands", "competitors"):
        if plan.may_change(role) and plan.roles[role] in plan.guessed:
            is_setting = profiles[plan.roles[role]].is_constant
            if is_setting and not says(plan.roles[role], f"{NAMED}|{RUN_ROLES['answer'].hint}"):
                plan.drop(role)
    text = " ".join(profiles[plan.roles["answer"]].sample).casefold() if has_text(plan) else ""
    if plan.roles.get("brands") in plan.guessed:
        heading = plan.roles["brands"]
        if text or "entity" in plan.roles:  # a guessed list must not replace these
            plan.drop("brands")
        elif profiles[heading].kind == "label":
            plan.take("entity", heading)
    if (
        text
        and plan.roles.get("competitors") in plan.guessed
        and not _are_in_the_answers(plan, "competitors")
    ):
        plan.drop("competitors")
    flags = {*_brand_columns(plan, text), *(h for h, use in plan.uses.items() if use == "brand")}
    plan.flags = [heading for heading in plan.grid.columns if heading in flags]
    plan.roles = {role: h for role, h in plan.roles.items() if h not in plan.flags}
    if plan.may_change("entity") and not plan.flags:
        _settle_entity(plan, has_text=bool(text))
    is_lone = "entity" not in plan.roles and plan.may_change("set_member")
    if is_lone and plan.lacks("target_named") and not plan.is_for_each("set_member"):
        plan.take("target_named", plan.roles["set_member"])
    if "target_named" in plan.roles and not plan.roles.keys() & {"client", "entity"}:
        last = plan.roles["target_named"].split(".")[-2:]
        words = words_of(last[-1] if len(last) < 2 or last[0].islower() else " ".join(last)).split()
        subject = [word for word in words if not re.fullmatch(_FILLER, word)]
        plan.client = "" if "target_named" in plan.settled else " ".join(subject)


def _settle_addresses(plan: Plan) -> None:
    """An address that is the same for every run of a prompt or client was given, and not cited."""
    distinct = plan.profiles.distinct
    for role in filter(plan.may_change, ("source_url", "citations")):
        heading = plan.roles[role]
        for key in plan.headings("client", "prompt", "prompt_text") * (not says(heading, CITED)):
            is_fixed = distinct(key, heading) == distinct(key) <= plan.profiles.size / 3
            if is_fixed and name_of(heading) not in ("urls", "links", "domains"):
                plan.drop(role)


def has_text(plan: Plan) -> bool:
    return "answer" in plan.roles and bool(plan.profiles[plan.roles["answer"]].sample)


def _are_in_the_answers(plan: Plan, role: str) -> bool:
    """Brands that a run named are in its answer, unlike those that were only looked for."""
    columns = (plan.grid.columns[h][:200] for h in plan.headings(role, "answer"))
    found = [
        name.strip().casefold() in text_of(answer).casefold()
        for cell, answer in zip(*columns, strict=True)
        for name in re.findall(r"[^|;,\[\]'\"\n]{2,}", text_of(cell))[:20]
    ]
    return sum(found) >= 0.6 * len(found)


def _brand_columns(plan: Plan, text: str) -> list[str]:
    """Columns of yes and no that are headed by brands."""
    if plan.roles.keys() & {"brands", "entity"} or "flags" in plan.settled:
        return []
    marks = plan.free("truth", "verdict", "number")
    if plan.roles.get("target_named") in plan.guessed:
        marks.insert(0, plan.roles["target_named"])
    found = [
        heading
        for heading in plan.grid.columns
        if heading in marks and heading not in plan.uses
        if is_brand_heading(heading, plan.profiles[heading].kind, nested=plan.grid.nested)
    ]
    # Counts under bare names are mentions only if there are several, and some have zeros.
    counts = [h for h in found if brand_of(h) == h and plan.profiles[h].kind == "number"]
    marked = [h for h in found if h not in counts or "0" in plan.profiles[h].values]
    found = [h for h in found if h not in counts or (len(found) > 2 and len(marked) > 1)]
    plain = [heading for heading in found if brand_of(heading) == heading]
    if text:
        named = [heading for heading in found if brand_of(heading).casefold() in text]
        return found if len(found) > 1 and len(named) * 2 > len(found) else []
    if plan.roles.keys() & {"target_named", "competitors"} or plan.free("list"):
        found = [h for h in found if h not in plain or len(plain) > 2]
    is_alone = found == plan.headings("target_named")
    return found if len(found) > 1 or (found and not is_alone and not plain) else []


def _settle_entity(plan: Plan, *, has_text: bool) -> None:
    """A column of single brands has a row for each one named, or says whose study a row is in."""
    profiles, entity = plan.profiles, plan.roles["entity"]
    answer = plan.headings(*KEYS, "prompt_text", "answer", "client")
    is_marked = bool(plan.roles.keys() & {"target_named", "set_member"})
    is_one_each = profiles.distinct(*answer, entity) == profiles.distinct(*answer)
    is_one_each |= has_text and not is_marked and not _are_in_the_answers(plan, "entity")
    # Beside a yes or no of its own row, a brand may only have been looked for.
    marks = [h for h in plan.free("truth") if says(h, rf"^(is |was )?({CITED}|{SEEN})\w*$")]
    is_marked |= is_one_each and not has_text and any(profiles.distinct(h) > 1 for h in marks)
    is_list = profiles[entity].kind == "list" and name_of(entity) != "entityid"
    if is_list and is_marked:
        is_list = 3 * sum(len(own) > 1 for own in profiles[entity].names) > len(
            profiles[entity].sample
        )
    if is_list:
        if "brands" not in plan.roles and profiles.distinct(*answer) * 2 > profiles.size + 0.5:
            plan.take("brands", entity)
    elif is_one_each and "absence" not in plan.roles and (is_marked or has_text):
        prompts = plan.headings("prompt", "prompt_text")
        follows_prompt = profiles.distinct(*prompts, entity) == profiles.distinct(*prompts)
        is_client = (is_marked or follows_prompt) and not says(entity, "produ|mentioned")
        plan.drop("entity")
        if is_client and "client" not in plan.roles:
            plan.take("client", entity)
    elif "brands" in plan.roles:
        plan.drop("entity")
    elif is_one_each and "competitors" in plan.roles:
        plan.take("brands", entity)


def _add_item_fields(plan: Plan) -> None:
    for role, lists in _BESIDE.items():
        path, listed, _ = next(iter(plan.headings(*lists)), "").partition("[].")
        beside = (h for h in plan.grid.columns if listed and h.startswith(path + listed))
        names = (role, "target_named") if role == "set_member" else (role,)
        for heading in beside if role not in plan.settled else ():
            if any(fills(name, heading.partition("[].")[2]) for name in names):
                plan.roles[role] = heading
                break


def settle_position(plan: Plan) -> None:
    """Beside a yes or no, a lone number that is there for each yes is the target's rank."""
    if not plan.may_change("position") or plan.profiles[plan.roles["position"]].kind == "list":
        return
    heading = plan.roles.pop("position")
    if plan.lacks("target_position") and "target_named" in plan.roles:
        columns = (plan.grid.columns[h] for h in (heading, plan.roles["target_named"]))
        pairs = {(text_of(place), text_of(mark)) for place, mark in set(zip(*columns, strict=True))}
        ranks = [(float(p), truth(mark)) for p, mark in pairs if is_number(p) and not is_nothing(p)]
        if ranks and all(1 <= rank <= _LAST_RANK if yes else rank < 1 for rank, yes in ranks):
            plan.roles["target_position"] = heading


def settle_recommended(plan: Plan) -> None:
    """One yes or no for a whole answer speaks of the target, as `mentioned` does."""
    is_for_answer = plan.may_change("recommended") and not plan.is_for_each("recommended")
    if is_for_answer and plan.lacks("target_stance"):
        plan.take("target_stance", plan.roles["recommended"])


def ask_if_uncited(plan: Plan) -> None:
    """A table of sources may also hold pages that were found and not cited."""
    marks = [h for h in plan.free("truth") if says(h, r"^(is |was )?(cited|used)( in .*)?$")]
    if marks and "source_url" in plan.roles and plan.lacks("source_cited"):
        columns = (plan.grid.columns[h] for h in (marks[0], plan.roles["source_url"]))
        if any(url and truth(text_of(mark)) is False for mark, url in zip(*columns, strict=True)):
            plan.ask_for("source_cited", marks)


def _candidates(plan: Plan, role: str) -> list[str]:
    """Free columns that might have the role, those whose headings hint at it first."""
    own = RUN_ROLES[role]
    found = [
        heading
        for heading in plan.free(*own.maybe.split())
        if heading not in plan.uses and role not in plan.settled
        if "[]" not in heading or name_of(heading.partition("[].")[2]) in ITEM_FIELDS.get(role, ())
    ]
    return sorted(found, key=lambda heading: not says(heading, f"{own.hint}|{CITED}|{SEEN}"))


def find_content(plan: Plan, *, is_roster: bool) -> None:
    """Where nothing says who was named, a column that might is taken, and asked about."""
    if plan.flags or plan.roles.keys() & BRAND_SOURCES - {"competitors"}:
        _ask_of_marks(plan)
        parts = [h for h in plan.free(*RUN_ROLES["answer"].holds.split()) if says(h, _EXCERPT)]
        if parts and plan.lacks("answer", "excerpt") and "[]" not in parts[0]:
            plan.take("excerpt", parts[0])
        return
    profiles, is_cited = plan.profiles, bool(plan.roles.keys() & CONTENT)
    short = [h for h in plan.free("label", "phrase") if fills("answer", h) and h not in plan.uses]
    texts = [h for h in _candidates(plan, "answer") if not profiles[h].is_constant] + short
    plain = [heading for heading in texts if not says(heading, COMMENT)]
    if len(plain) == 1 and not is_roster:
        plan.take("answer", plain[0])
        plan.guessed.add(plain[0])
        return
    counts = [h for h in plan.free("number") if says(h, NAMED)] + plan.headings("position")
    marks = [*_candidates(plan, "target_named"), *counts * plan.lacks("target_named")]
    marks = [h for h in marks if says(h, f"{NAMED}|{CITED}|{SEEN}") or not profiles[h].is_constant]
    lists = [h for h in _candidates(plan, "brands") if not profiles[h].is_constant]
    sites = [h for h in _candidates(plan, "citations") if says(h, CITED) or fills("source_url", h)]
    if sites and not is_cited and not is_roster:
        plan.take("citations", sites[0])
        is_cited = True
    # Beside other content, or in a possible roster, a column needs a suggestive heading.
    if is_cited or is_roster:
        marks = [h for h in marks if says(h, NAMED if sites else f"{NAMED}|cit[eé]|recomm")]
        lists = [h for h in lists if says(h, f"{BRAND}|{NAMED}") and not is_roster]
        texts = plain if is_roster else [h for h in texts if says(h, _EXCERPT)]
    elif "engine" not in plan.roles and any(says(h, _SEARCH_METRICS) for h in plan.grid.columns):
        return
    found = [("target_named", marks), ("answer", texts), ("brands", lists)]
    if options := [(role, heading) for role, headings in found for heading in headings[:3]]:
        _ask_for_content(plan, options, is_roster=is_roster)


def _ask_of_marks(plan: Plan) -> None:
    """Asks about a vague flag such as “visible”, and about which flag marks a brand as named."""
    profiles, flag = plan.profiles, plan.roles.get("target_named", "")
    is_vague = flag in plan.guessed and not says(flag, NAMED) and profiles[flag].kind == "truth"
    others = plan.free("truth", "number", "list")
    if is_vague and not has_text(plan) and any(says(h, f"{NAMED}|{CITED}") for h in others):
        marks = [h for h in _candidates(plan, "target_named") if says(h, NAMED)]
        plan.ask_for("target_named", [flag, *marks])
    if "entity" in plan.roles and plan.lacks("set_member", "target_named", "absence"):
        runs = profiles.distinct(*plan.headings(*KEYS, "prompt_text"))
        is_checklist = 1 < runs == profiles.size / profiles.distinct(plan.roles["entity"])
        marks = [h for h in _candidates(plan, "target_named") if profiles.distinct(h) > 1]
        if marks and is_checklist:
            plan.ask_for("set_member", marks)


def _ask_for_content(plan: Plan, options: list[tuple[str, str]], *, is_roster: bool) -> None:
    ledger, (role, heading) = plan.ledger, options[0]
    buttons = [plan.button(*option) for option in options]
    if role == "target_named" and is_brand_heading(heading, "truth", nested=False):
        buttons.append(ledger.action(f"{quoted(heading)} is a brand", uses={heading: "brand"}))
    if is_roster:
        buttons.append(ledger.action("It is only a list of prompts", shape="roster"))
    else:
        off = dict.fromkeys((own for own, _ in options), "")
        buttons.append(ledger.action("None of them", columns=off))
        plan.take(role, heading)
        plan.guessed.add(heading)
    ledger.ask(
        "column",
        f"No column plainly says whom the answers named. Does {quoted(heading)}?",
        f'Set its heading, or "" for none, as columns.{role}',
        *buttons,
        topic="content",
    )


def _are_plainly_prompts(profiles: Profiles, heading: str, *others: str) -> bool:
    """True of sentences, and of labels too many for engines that the other columns only group."""
    count = profiles.distinct(heading)
    is_finest = profiles.distinct(heading, *others) == count
    return profiles[heading].kind != "label" or (is_finest and count > MOST_ENGINES)


def _most_values(plan: Plan, role: str, heading: str) -> float:
    """Prompts that are asked once each are told from ids by their spaces."""
    is_worded = contents.mostly(lambda text: " " in text, plan.profiles[heading].sample, 0.5)
    prompts = plan.profiles.size / (1 if is_worded and plan.profiles.size > MOST_ENGINES else 2)
    return MOST_ENGINES if role == "engine" else max(2, prompts)


def find_keys(plan: Plan) -> None:
    """Where nothing gives the prompt, the engine or the day, a column that might is asked about."""
    profiles = plan.profiles
    days = [h for h in _candidates(plan, "time") if not says(h, RUN_ROLES["time"].unless)]
    if days and plan.lacks("time"):
        plan.ask_for("time", days)
    outcome = f"{COMMENT}|{BRAND}|{NAMED}|{CITED}|answer|respon|result|top|first|tone"
    for role in ("prompt", "engine"):
        if not plan.lacks(role, "custom_id" if role == "prompt" else "model"):
            continue
        keys = plan.headings("prompt", "engine")
        found = [
            heading
            for heading in plan.free("label", "phrase", "statement")
            if heading not in plan.uses and not says(heading, outcome)
            if 1 < profiles.distinct(heading) <= _most_values(plan, role, heading)
            if all(profiles[heading].cells[:-1])
            if profiles.distinct(*keys, heading) >= 1.5 * profiles.distinct(*keys)
            if role == "prompt" or profiles[heading].kind == "label"
        ]
        found.sort(key=lambda heading: -profiles.distinct(heading))
        if role == "prompt" and found and _are_plainly_prompts(profiles, *found):
            plan.take(role, found[0])
            plan.guessed.add(found[0])
        elif found:
            plan.ask_for(role, found)
            plan.uses = {**plan.uses, **dict.fromkeys(found, "")}
        elif role == "prompt" and (texts := [h for h in plan.free("prose") if h not in plan.uses]):
            plan.ask_for(role, texts)
