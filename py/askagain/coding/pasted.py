"""Coding pasted lists by the rules that code the lists in a file."""

from collections.abc import Sequence
from dataclasses import replace

from askagain.coding.brands.listed import TIE, naming_of
from askagain.coding.citations.urls import domain_of, page_of
from askagain.coding.coder import Coder
from askagain.coding.named import Naming
from askagain.ingest.pasted.lists import Pasted, fault
from askagain.model.run import Listed, Run
from askagain.model.study import Settings, Study


def code_pasted(pasted: Sequence[Pasted], settings: Settings) -> list[Naming]:
    """Each list's brands, domains or pages, and their ranking."""
    if settings.items != "brands":
        return [_addresses(one, settings) for one in pasted]
    runs = [Run("", one.name, "1", listed=_entries(one)) for one in pasted]
    coded = Coder().code(runs, Study(settings=replace(settings, brand_source="listed"))).runs
    return [Naming(one.brands, one.ranking) for one in coded]


def _entries(one: Pasted) -> tuple[Listed, ...]:
    return tuple(Listed(item.text, item.number) for item in one.items)


def _addresses(one: Pasted, settings: Settings) -> Naming:
    def compared(text: str, row: int) -> str:
        if found := domain_of(text) if settings.items == "domains" else page_of(text):
            return found
        remedy = "Correct or remove it, or compare the lists as brands."
        raise fault(f"“{text}” is not a web address whose site can be told.", remedy, row)

    names = {
        text: [compared(part, row) for part in text.split(TIE)] for text, _, row, *_ in one.items
    }
    naming = naming_of(_entries(one), names, ordered=settings.ordered)
    return naming._replace(ranking=naming.ranking and tuple(filter(None, naming.ranking)))
