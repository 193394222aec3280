"""What a client should do next, by the answers at stake. No step promises an effect."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np

from askagain.analysis.claims import wrong_claims
from askagain.analysis.headline import absent_from
from askagain.analysis.openings import (
    LEAST_ANSWERS,
    is_contested,
    market_answers,
    missed_answers,
    openings,
)
from askagain.analysis.site.doors import unindexed
from askagain.analysis.site.refusals import refused_crawlers
from askagain.analysis.site.robots import blocked_crawlers, known_days
from askagain.analysis.sources import own_pages
from askagain.analysis.stance_findings import basis_of_said
from askagain.analysis.standing import Standing, full_standings, leaderboards, target_standings
from askagain.dataset.counting import count, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.samples import together
from askagain.dataset.writing import writing_for
from askagain.model.crawlers import CRAWLERS, engine_behind
from askagain.model.grouping import grouped_by
from askagain.model.problem import Action
from askagain.model.result import Finding
from askagain.model.selection import Basis, Event, Selection
from askagain.model.study import Trial
from askagain.model.wording import is_bare_id, shortened

_MOST_STEPS = 6
_MOST_GROUPED = 3
_MOST_PROMPT_STEPS = 2
_LEAST_PASSED_OVER, _MOSTLY = 3, 0.75
_RARELY = 0.05
_LONGEST_PROMPT, _LONGEST_ADDRESS = 90, 70


class Step(NamedTuple):
    """One piece of advice. Its ids are the same in any period, so a dropped step stays dropped."""

    ids: tuple[str, ...]  # one for each page or prompt that it groups
    advice: Finding
    evidence: Finding | None = None  # its `more` is left off page one
    stake: int = 0  # answers
    subject: str = ""  # the page, prompt or engines that the evidence calls “it” or “there”

    @property
    def id(self) -> str:
        return self.ids[0]


def _step(
    data: Dataset, kind: str, ids: Sequence[str], at_stake: Selection, why: str, **values: Any
) -> Step:
    stake = len(select(data.facts, at_stake))
    values |= {"target": data.target, "answers": stake, "others": len(ids) - 1 or None}
    evidence = Finding(f"steps.{why}", values, Basis(at_stake), audience="client")
    subject = values.get("page") or values.get("text") or ", ".join(values["engines"])
    return Step(tuple(ids), Finding(f"steps.{kind}", values), evidence, stake, subject)


def _with(step: Step, **changes: Any) -> Step:
    return step._replace(evidence=step.evidence and replace(step.evidence, **changes))


@kept
def advised_steps(data: Dataset) -> list[Step]:
    """Engines that rarely or never name the target first, then by the answers at stake."""
    if not target_standings(data):
        return []
    found = [
        *_wrong_figures(data),
        *_doors(data),
        *_pages(data),
        *_own_pages(data),
        *_prompts(data),
    ]
    found = [*_engines(data), *sorted(found, key=lambda step: -step.stake)]
    return [step for step in found if step.id not in data.study.report.dropped][:_MOST_STEPS]


def next_steps(data: Dataset) -> list[Step]:
    """The advised steps, with the analyst's rewording, additions and order."""
    writing = writing_for(data)

    def own(text: str) -> Finding:
        return Finding("steps.own", {"text": " ".join(text.split())})

    def reworded(step: Step) -> Step:
        text = next((writing.reworded[one] for one in step.ids if one in writing.reworded), "")
        if not text.strip():
            return step
        if step.evidence and step.subject not in text:
            about = {"subject": step.subject, "evidence": step.evidence}
            step = _with(step, kind="steps.about", values=about)
        return step._replace(advice=own(text))

    added = [Step((key,), own(text)) for key, text in writing.added.items() if text.strip()]
    places = {key: at for at, key in enumerate(writing.order)}
    steps = [*added, *map(reworded, advised_steps(data))]
    return sorted(steps, key=lambda step: places.get(step.id, len(places)))


def _rare_on(data: Dataset) -> list[Standing]:
    """Standings far below the target's best, on engines where some rival is clearly ahead."""
    every = full_standings(data)
    best = max((ours.named.interval.low for ours in every), default=0)
    return [
        ours
        for ours in every
        if 0 < ours.named.rate < _RARELY and ours.named.interval.high < best
        if any(duel.side == "ahead" for duel in ours.board.duels.values())
    ]


def _engines(data: Dataset) -> Iterator[Step]:
    dropped = data.study.report.dropped
    if weak := [
        ours
        for ours in (*absent_from(data), *_rare_on(data))
        if f"engine:{ours.board.engine}" not in dropped
    ]:
        engines = tuple(ours.board.engine for ours in weak)
        sites = [one.domain for one in openings(data, engines) if one.kind not in ("rival", "site")]
        answers = together([ours.board.sample for ours in weak]).where_not(data.named)
        hits, total = sum(s.named.hits for s in weak), sum(s.named.total for s in weak)
        values = {
            "engines": [*filter(None, engines)],
            "sites": sites[:2],
            "hits": hits,
            "total": total,
        }
        ids, why = [f"engine:{one}" for one in engines], "rare_why" if hits else "absent_why"
        if is_contested(data) and not any(any(s.board.observed.values()) for s in weak):
            why = "nobody_why"
        yield _step(data, "absent", ids, answers, why, **values)


def _wrong_figures(data: Dataset) -> Iterator[Step]:
    for _, claim in wrong_claims(data, data.target or "")[:1]:
        answers, ids = basis_of_said(data, claim.said).selection, [f"figure:{claim.figure}"]
        yield _step(data, "figure", ids, answers, "figure_why", text=claim.figure)


def _blocked_answers(data: Dataset, engines: Sequence[str], pages: Sequence[str]) -> Selection:
    """The answers at stake: those citing the blocked pages or, for a whole site, all misses."""
    if any("/" not in page.rstrip("/") for page in pages):
        return market_answers(data).on_engines(*engines).where_not(data.named)
    return market_answers(data).where(Event.of("page", *pages))


def _doors(data: Dataset) -> Iterator[Step]:
    def step(kind: str, key: str, why: str, **values: Any) -> Step:
        answers = _blocked_answers(data, values["engines"], values["pages"])
        found = _step(data, kind, [f"{kind}:{key}"], answers, why, **values)
        return _with(found, basis=None, actions=(Action("See the evidence", screen="site"),))

    for crawler, engines, pages in blocked_crawlers(data):
        why = "fetcher_why" if CRAWLERS[crawler].purpose == "user" else "crawler_why"
        yield step("crawler", crawler, why, crawler=crawler, engines=engines, pages=pages)
    firewalled: set[str] = set()  # one firewall rule usually stops all of a maker's crawlers
    for crawler, found in refused_crawlers(data, known_days(data)).items():
        served = CRAWLERS[crawler].engines
        engines = tuple(e for e in data.engines if engine_behind(e) in {*served} - firewalled)
        firewalled.update(served)
        values = {"engines": engines, "pages": ("",), "tries": found.tries, "since": found.since}
        if engines:
            yield step("firewall", crawler, "firewall_why", crawler=crawler, **values)
    for page, missing in list(unindexed(data, known_days(data)).items())[:1]:
        shown = shortened(page, _LONGEST_ADDRESS)
        yield step("index", page, "index_why", page=shown, engines=missing, pages=[page])


def _pages(data: Dataset) -> Iterator[Step]:
    """One step for each kind of site, which groups its most missed pages."""
    why = "cited_for_rivals" if is_contested(data) else "cited_without"
    # A rival's home page is cited because the rival is named, and shows nothing to write.
    # An unknown site that is cited without a page could be anybody's.
    useful = [o for o in openings(data) if o.kind not in ("rival", "site") or o.page != o.domain]
    useful = [one for one in useful if one.kind != "rival" or one.missed > LEAST_ANSWERS]
    for kind, own in grouped_by(useful, lambda one: one.kind).items():
        most = 1 if kind == "rival" else _MOST_GROUPED
        chosen = [one for one in own[:most] if 3 * one.missed >= own[0].missed]
        pages = [one.page for one in chosen]
        answers = missed_answers(data).where(Event.of("page", *pages))
        shown = [shortened(page, _LONGEST_ADDRESS) for page in pages]
        values = {"page": shown[0], "pages": shown, "sites": [one.domain for one in chosen]}
        step = _step(data, kind, [f"page:{page}" for page in pages], answers, why, **values)
        rest = Finding("steps.other_pages", {"pages": shown[1:]})
        yield _with(step, more=(rest,)) if shown[1:] and shown != values["sites"] else step


def _own_pages(data: Dataset) -> Iterator[Step]:
    facts, dropped = data.facts, data.study.report.dropped
    found = [
        (unused, page)
        for board in leaderboards(data)
        if facts.results.captured[select(facts, board.selection)].any()
        for page in own_pages(data, board.sample)
        if f"own_page:{page.page}" not in dropped
        if isinstance(unused := page.passed_over, int) and isinstance(page.retrieved, int)
        if unused >= max(_LEAST_PASSED_OVER, _MOSTLY * page.retrieved)
    ]
    for _, page in sorted(found, key=lambda pair: -pair[0])[:1]:
        values = {"page": shortened(page.page, _LONGEST_ADDRESS), "engine": page.sample.engine}
        answers = page.basis("passed_over").selection
        yield _step(data, "own_page", [f"own_page:{page.page}"], answers, "own_page_why", **values)


def _lost_prompts(data: Dataset) -> Iterator[str]:
    """Prompts that are mostly missed, cite no own page, and do not ask about a rival."""
    facts, asked = data.facts, market_answers(data)
    named = count(facts, asked, data.named, facts.prompt)
    missed = count(facts, missed_answers(data), data.named, facts.prompt).totals
    cites_own = count(facts, asked, data.own_site, facts.prompt).hits > 0
    codes = np.flatnonzero((2 * missed > named.totals) & ~cites_own)
    for code in codes[np.argsort(-missed[codes], kind="stable")].tolist():
        prompt = facts.prompt.values[code]
        text = (facts.prompts[prompt].text or prompt).casefold()
        is_theirs = any(f" {rival.casefold()}" in f" {text}" for rival in data.rivals if rival[1:])
        if prompt and not is_theirs and f"prompt:{prompt}" not in data.study.report.dropped:
            yield prompt


def _prompts(data: Dataset) -> Iterator[Step]:
    """Steps that each group the lost prompts of one topic."""
    known, conditions = data.facts.prompts, data.facts.conditions
    why = "lost_to_rivals" if is_contested(data) else "lost"
    jobs = grouped_by(_lost_prompts(data), lambda one: known[one].topic).values()
    # The worst of each topic, before the next worst of any.
    sets = [own[at : at + _MOST_GROUPED] for at in (0, _MOST_GROUPED) for own in jobs if own[at:]]
    for prompts in sets[:_MOST_PROMPT_STEPS]:
        asked = ((known[one].text or one).removesuffix(conditions.get(one, "")) for one in prompts)
        texts = [shortened(text, _LONGEST_PROMPT) for text in dict.fromkeys(asked)]
        answers, ids = missed_answers(data).of_prompts(prompts), [f"prompt:{p}" for p in prompts]
        kind = "prompt_id" if is_bare_id(prompts[0], known[prompts[0]].text) else "prompt"
        step = _step(data, kind, ids, answers, why, text=texts[0])
        rest = Finding("steps.other_prompts", {"text": texts[-1], "also": texts[1:-1]})
        more = (rest,) if texts[1:] else ()
        if step.stake >= LEAST_ANSWERS:
            yield _with(step, more=more, actions=_trial_actions(data, prompts[0]))


def _trial_actions(data: Dataset, prompt: str) -> tuple[Action, ...]:
    """None where the trial is registered, since its design must then stay as it is."""
    trial = data.study.trial or Trial()
    if trial.registration or prompt in trial.targets:
        return ()
    arms = {
        "targets": (*trial.targets, prompt),
        "controls": tuple(one for one in trial.controls if one != prompt),
    }
    edit = arms if data.study.trial else asdict(trial) | arms
    return (Action("Make it a trial's target", {"trial": edit}, "trial-design"),)
