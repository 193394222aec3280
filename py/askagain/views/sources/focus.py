"""The keys of a focus that narrow runs by their sources and searches."""

from collections.abc import Callable
from functools import cache

from askagain.coding.citations.urls import page_of
from askagain.dataset.cells import Dataset, Entry
from askagain.model.result import Focus
from askagain.views.sources.cited import missed_among
from askagain.views.sources.outside import KINDS, roles_cited
from askagain.views.sources.pages import page_in, rivals_of
from askagain.views.sources.tables import plain_text
from askagain.views.visibility.roles import Roles


def source_tests(focus: Focus, data: Dataset) -> dict[str, Callable[[Entry], bool]]:
    rivals = rivals_of(data) if "missed" in focus else frozenset()
    page_at, roles = cache(page_of), cache(lambda: Roles(data))

    def cites(entry: Entry) -> bool:
        return focus["cited_page"] in map(page_in, entry.coded.citations or ())

    def retrieves(entry: Entry) -> bool:
        return focus["retrieved_page"] in map(page_at, entry.coded.run.search_results or ())

    return {
        "cited_page": cites,
        "retrieved_page": retrieves,
        "missed": lambda entry: missed_among([entry.coded], data.study.target, rivals)[0],
        "cites": lambda e: not KINDS[focus["cites"]].isdisjoint(roles_cited(e.coded, roles())),
        "query": lambda e: focus["query"] in map(plain_text, e.coded.run.queries or ()),
    }
