"""What the stance view and the client report both say."""

from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from askagain.analysis.claims import wrong_claims
from askagain.analysis.rival_card import RivalCard, pages_cited
from askagain.analysis.sayings import Said
from askagain.analysis.spot_check import Shares, check_progress, shares
from askagain.dataset.counting import pick
from askagain.dataset.dataset import Dataset
from askagain.metrics.strata import CheckedShare
from askagain.model.problem import Action
from askagain.model.result import Finding
from askagain.model.selection import Basis
from askagain.model.wording import shortened
from askagain.words.locale import share

_LONGEST_ADDRESS, _LONGEST_QUOTE = 70, 160


def basis_of_said(data: Dataset, said: list[Said]) -> Basis:
    return Basis(pick(data.facts, np.array([one.row for one in said], np.intp)))


def estimate_values(found: CheckedShare) -> dict[str, object]:
    """Where every mention has a verdict, there is no range."""
    return {"share": found.share, "range": found[1:] if found.low < found.high else None}


def told_shares(found: Shares, kind: str, **values: object) -> Iterator[Finding]:
    """`kind` is the prefix of the findings' kinds. A share of warnings is left out if it is 0."""
    for name, one in (("recommended", found.recommended), ("against", found.against)):
        if isinstance(one, CheckedShare) and (name == "recommended" or one.share):
            own = values | estimate_values(one)
            yield Finding(f"{kind}.{name}", own, found.basis, audience="client")


def told_checked(data: Dataset, brand: str) -> Finding | None:
    """The range over the engines of the share of mentions that recommend the brand."""
    every = {one.engine: shares(data, one.selection, brand) for one in data.speaking}
    known = {name: one.recommended.share for name, one in every.items() if isinstance(one, Shares)}
    if not known:
        return None
    low, high = min(known.values()), max(known.values())
    engines = [*known] * (len(known) < len(every))
    kind = "stance.checked" if share(low) == share(high) else "stance.checked_by_engine"
    return Finding(kind, {"brand": brand, "engines": engines, "low": low, "high": high})


def told_owed(data: Dataset, brand: str) -> Finding | None:
    """How many more checks are needed, once a spot check has begun."""
    if not (data.facts.drawn(brand).any() and (owed := check_progress(data, brand).owed)):
        return None
    actions = (Action("Go to the check", screen="stance"),)
    return Finding("stance.owed", {"brand": brand, "owed": owed}, tone="warning", actions=actions)


def told_wrong(data: Dataset, brand: str) -> Iterator[Finding]:
    for wrong, claim in wrong_claims(data, brand):
        basis = basis_of_said(data, claim.said)
        pages = [
            shortened(page, _LONGEST_ADDRESS) for page, _ in pages_cited(data, basis.selection)
        ]
        values = {
            "brand": brand,
            "figure": claim.figure,
            "answers": len(claim.said),
            "right": wrong.right.strip().rstrip("."),
            "pages": pages,
            "quote": shortened(claim.quote, _LONGEST_QUOTE) * ("|" not in claim.quote),
        }
        others = [asdict(one) for one in data.study.wrong_claims if one != wrong]
        actions = (Action("Remove the mark", {"wrong_claims": others}),)
        yield Finding(
            "stance.wrong", values, basis, audience="client", name="wrong", actions=actions
        )


def told_rival(data: Dataset, card: RivalCard) -> Iterator[Finding]:
    pages = [shortened(page, _LONGEST_ADDRESS) for page, _ in card.pages]
    parts = {
        "rival_engines": [*filter(None, card.engines)],
        "rival_groups": card.groups,
        "rival_themes": [one.phrase for one in card.themes],
        "rival_pages": pages,
    }
    for kind, items in parts.items():
        if items:
            quoted = [Finding("stance.quoted", {"text": one}) for one in items]
            values = {"target": data.target, "items": items, "quoted": quoted}
            yield Finding(f"stance.{kind}", values, audience="client")
