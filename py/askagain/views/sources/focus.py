"""The keys of a focus that narrow runs by their sources, searches and text."""

from collections.abc import Callable
from functools import cache

from askagain.coding.citations.urls import page_of
from askagain.dataset.cells import Dataset, Entry
from askagain.model.result import Focus
from askagain.views.sources.pages import is_missed, page_in, rivals_of


def source_tests(focus: Focus, data: Dataset) -> dict[str, Callable[[Entry], bool]]:
    rivals = rivals_of(data) if "missed" in focus else frozenset()
    page_at = cache(page_of)

    def cites(entry: Entry, page: str) -> bool:
        return page in map(page_in, entry.coded.citations or ())

    def retrieves(entry: Entry) -> bool:
        return focus["retrieved_page"] in map(page_at, entry.coded.run.search_results or ())

    return {
        "cited_page": lambda entry: cites(entry, focus["cited_page"]),
        "uncited_page": lambda e: (
            e.coded.citations is not None and not cites(e, focus["uncited_page"])
        ),
        "retrieved_page": retrieves,
        "missed": lambda entry: is_missed(entry.coded, data.study.target, rivals),
    }
