"""One run in full, for a reviewer."""

from collections.abc import Sequence
from dataclasses import dataclass

from askagain.ingest.refusals import REFUSAL_TEXT
from askagain.model.run import VALID, CodedRun, Mention, places_in
from askagain.model.selection import Version
from askagain.model.study import Anchor, Override, Study
from askagain.model.wording import key_words, worded


@dataclass(frozen=True)
class Passage:
    """A piece of the answer's text. `brand` is set if the piece is a match for that brand."""

    text: str
    brand: str | None = None
    counted: bool = False


@dataclass(frozen=True)
class BrandInRun:
    brand: str
    mentioned: bool
    rank: int | None
    recommended: bool | None
    flag: str
    overrides: tuple[Override, ...]


@dataclass(frozen=True)
class CitedPage:
    url: str
    domain: str | None
    owner: str | None


@dataclass(frozen=True)
class Fact:
    label: str
    value: str


@dataclass(frozen=True)
class Evidence:
    """None means not captured."""

    key: str
    anchor: Anchor | None  # ties a decision to the run; None if it failed, bar a refusal in prose
    prompt: str
    facts: tuple[Fact, ...]
    answer: tuple[Passage, ...] | None
    brands: tuple[BrandInRun, ...]
    citations: tuple[CitedPage, ...] | None
    search_results: tuple[str, ...] | None
    queries: tuple[str, ...] | None


def evidence(
    coded: CodedRun,
    version: Version,
    matches: Sequence[Mention],
    study: Study,
    prompt_text: str,
    anchor: Anchor | None,
) -> Evidence:
    run, named = coded.run, coded.brands or ()
    overrides = [one for one in study.overrides if one.run == run.key and not one.lost]
    ranks = places_in(coded.ranking or ())
    brands = dict.fromkeys([*named, *(m.brand for m in matches), *(o.brand for o in overrides)])
    facts = {
        "Prompt id": run.prompt if run.prompt != prompt_text else "",
        "Engine": run.engine,
        "Model": run.model,
        "Run": run.run,
        "Time": worded(run.time, "date"),
        "Status": key_words(run.status),
        "Version": str(version),
        "From": f"{run.file}, row {run.row}",
        **{name.replace("_", " ").capitalize(): value for name, value in run.details.items()},
    }
    return Evidence(
        run.key,
        anchor if run.status in (VALID, REFUSAL_TEXT) else None,
        run.prompt_text or prompt_text or run.prompt,
        tuple(Fact(label, value) for label, value in facts.items() if value),
        None if run.answer is None else _passages(run.answer, matches, named),
        tuple(
            BrandInRun(
                brand,
                brand in named,
                ranks.get(brand),
                brand in coded.recommended if brand in coded.judged else None,
                next((m.flag for m in matches if m.brand == brand and m.flag), ""),
                tuple(override for override in overrides if override.brand == brand),
            )
            for brand in brands
        ),
        None
        if coded.citations is None
        else tuple(CitedPage(c.url, c.domain, c.owner) for c in coded.citations),
        run.search_results,
        run.queries,
    )


def _passages(answer: str, matches: Sequence[Mention], named: Sequence[str]) -> tuple[Passage, ...]:
    passages, done = [], 0
    for match in sorted(matches, key=lambda match: match.start):
        if match.start >= done:
            passages.append(Passage(answer[done : match.start]))
            passages.append(
                Passage(answer[match.start : match.end], match.brand, match.brand in named)
            )
            done = match.end
    return tuple(passage for passage in [*passages, Passage(answer[done:])] if passage.text)
