"""How often answers cite sites that are not the target's, and how much of that has no role."""

from collections.abc import Sequence
from typing import NamedTuple

from askagain.dataset.cells import Dataset
from askagain.dataset.scope import Sample
from askagain.model.result import Focus
from askagain.model.run import CodedRun
from askagain.model.table import Column, Link, Missing, Row, Table
from askagain.views.common.columns import ENGINE, count, shown_if
from askagain.views.sources.cited import engine_links, is_engine_link, roles_in
from askagain.views.sources.pages import page_in
from askagain.views.visibility.roles import COMPETES, THIRD_PARTY, UNCLASSIFIED, UNRELATED, Roles
from askagain.views.visibility.roster import RosterRate, rate_of_counts

ANY_OUTSIDE = "Any outside site"
COMPETITOR = "A competitor's site"
CLASSIFIED = "A classified third party"
NO_ROLE = "A site without a role"
# The roles that count for each kind of site.
KINDS = {
    ANY_OUTSIDE: THIRD_PARTY | {UNCLASSIFIED, UNRELATED},
    COMPETITOR: frozenset({COMPETES}),
    CLASSIFIED: THIRD_PARTY,
    NO_ROLE: frozenset({UNCLASSIFIED}),
}


class OutsideRate(NamedTuple):
    sample: Sample
    kind: str
    rate: RosterRate | Missing

    @property
    def runs(self) -> Focus:
        return self.sample.focus | {"cites": self.kind}


def roles_cited(coded: CodedRun, roles: Roles) -> set[str]:
    """An engine's link to its own search is no outside site."""
    role_of, citations = roles.for_prompt(coded.run.prompt), coded.citations or ()
    found = set(map(role_of.__getitem__, citations))
    if UNCLASSIFIED in found and all(
        is_engine_link(page_in(one) or "") for one in citations if role_of[one] == UNCLASSIFIED
    ):
        found.remove(UNCLASSIFIED)
    return found


def outside_rates(data: Dataset, sample: Sample, roles: Roles) -> list[OutsideRate]:
    """Each is a mean over prompts, as Visibility's rates are."""
    citings = sample.citings
    cited = roles_in(citings, roles, by_prompt=True)
    is_link = engine_links(citings.pages.values)[citings.pages.numbers]
    is_site = ~(is_link & cited.where(lambda role: role == UNCLASSIFIED))
    rivals = [brand for brand in data.tracked if brand not in data.own]
    competing = any(map(data.has_domains, rivals))
    unknown = {}
    if not competing and all(one.role != COMPETES for one in data.study.sources):
        unknown[COMPETITOR] = Missing("no competitor has a domain")
    if not roles.any_given:
        unknown[CLASSIFIED] = Missing("no roles given")

    def rate(wanted: frozenset[str]) -> RosterRate | Missing:
        hits = citings.runs_by_group(is_site & cited.where(wanted.__contains__))
        return rate_of_counts(hits, citings.sizes)

    return [OutsideRate(sample, kind, unknown.get(kind) or rate(KINDS[kind])) for kind in KINDS]


def outside_table(rates: Sequence[OutsideRate]) -> Table:
    columns = (
        shown_if(ENGINE, any(one.sample.engine for one in rates)),
        Column("site_kind", "Answers that cite"),
        Column(
            "rate",
            "Rate",
            "share",
            "The mean of the prompts' rates, with a 95% interval for these prompts.",
            public=True,
            interval=("fixed_low", "fixed_high"),
        ),
        Column("fixed_low", "Rate, low", "share", public=True, shown=False),
        Column("fixed_high", "Rate, high", "share", public=True, shown=False),
        Column("cited", "Answers", "count", public=True, of=("cited", "runs")),
        count("runs", "Answers with citations captured"),
    )

    def row(one: OutsideRate) -> Row:
        rate = one.rate
        keys = ("rate", "fixed_low", "fixed_high", "cited", "runs")
        values = (
            (rate, None, None, None, None)
            if isinstance(rate, Missing)
            else (rate.rate, *rate.fixed, rate.hits, rate.total)
        )
        return {
            "engine": one.sample.engine,
            "site_kind": one.kind,
            **dict(zip(keys, values, strict=True)),
        }

    return Table.of_rows(
        "outside",
        "How often outside sites are cited",
        columns,
        map(row, rates),
        note="One answer can count in several rows. A classified third party mentions, validates, "
        "compares or competes.",
        link=Link("runs", focus_at=lambda at: rates[at].runs),
    )
