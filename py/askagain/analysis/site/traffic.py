"""All logs as one table of fetches and visits, with each request counted once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askagain.analysis.site.addresses import PageAddress, is_foreign, page_at, site_of
from askagain.dataset.columns import Flags, Labels, Numbers
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.dataset.kept import kept
from askagain.ingest.site.requests import succeeded, was_denied
from askagain.model.grouping import by_key
from askagain.model.selection import Window
from askagain.model.site import QUARTER_HOUR, LogRequests
from askagain.model.zones import zone_of

SiteLogs = tuple[tuple[LogRequests, str], ...]  # each with the host of its bare paths


@dataclass(frozen=True, eq=False, kw_only=True)
class Traffic:
    """The columns have a row for each request, in time order."""

    page: Labels[str]
    agent: Labels[str]  # a crawler, or the engine that sent a visitor
    status: Labels[int]
    day: Numbers  # an ordinal
    succeeded: Flags
    denied: Flags
    verified: Flags
    forged: Flags
    days: dict[str, list[date]]  # by site, those on which a log has any request
    has_referrers: bool
    addresses: dict[str, list[str]]  # each page's spellings, but not those that redirect
    foreign: list[str]  # the hosts that were left out

    def during(self, period: Window | None) -> Numbers:
        first, last = (day.toordinal() for day in period or (date.min, date.max))
        return np.arange(*np.searchsorted(self.day, [first, last + 1]))

    def days_in(self, period: Window | None) -> list[date]:
        days = sorted({day for own in self.days.values() for day in own})
        return [day for day in days if not period or period.start <= day <= period.end]


def traffic(data: Dataset) -> Traffic:
    logs = tuple((file.log, site_of(data, file)) for file in data.site if file.log)
    return _merged(data.facts, logs, data.study.timezone)


@kept
def _merged(facts: Facts, logs: SiteLogs, zone: str) -> Traffic:
    cells = [cell for log, _ in logs for cell in log.cells]
    address = Labels.of(
        (f"//{cell.host}" if cell.host else site) + cell.path
        for log, site in logs
        for cell in log.cells
    )
    pages = Labels.of(map(page_at, address.values))
    page, agent = pages.take(address.codes), Labels.of(cell.agent for cell in cells)
    status, genuine = Labels.of(c.status for c in cells), Labels.of(c.genuine for c in cells)
    is_own = ~address.where(lambda one: is_foreign(facts.coding, one))
    starts = np.cumsum([0, *(len(log.cells) for log, _ in logs)])
    cell = _joined([log.cell + start for (log, _), start in zip(logs, starts, strict=False)])
    second = _joined([log.second for log, _ in logs], np.int64)
    rows = np.flatnonzero(is_own[cell])
    if len(logs) > 1:
        kinds = Labels.of(zip(page.codes.tolist(), (one[2:4] for one in cells), strict=True))
        key = (kinds.codes.astype(np.int64)[cell[rows]] << 32) + second[rows]
        log = np.searchsorted(starts, cell[rows], "right")
        rows = rows[_deduplicated(key, log, genuine.where(lambda one: one is None)[cell[rows]])]
    rows = rows[np.argsort(second[rows], kind="stable")]
    cell = cell[rows]
    own = {one.partition("/")[0] for one in page.met(np.flatnonzero(is_own))}
    covered = by_key(
        (PageAddress.of(host or site).site, quarter)
        for log, site in logs
        for host, quarters in log.covered.items()
        for quarter in quarters
    )
    foreign = [s for s in covered if s and s not in own and is_foreign(facts.coding, s)]
    served = address.codes[status.where(lambda one: succeeded(one) or was_denied(one))]
    return Traffic(
        page=page.take(cell),
        agent=agent.take(cell),
        status=status.take(cell),
        day=_days(second[rows] // QUARTER_HOUR, zone),
        succeeded=status.where(succeeded)[cell],
        denied=status.where(was_denied)[cell],
        verified=genuine.where(lambda one: one is True)[cell],
        forged=genuine.where(lambda one: one is False)[cell],
        days={
            site: list(map(date.fromordinal, np.unique(_days(np.array(quarters), zone)).tolist()))
            for site, quarters in covered.items()
            if site not in foreign
        },
        has_referrers=any(log.has_referrers for log, _ in logs),
        addresses=by_key((pages.at(at), address.values[at]) for at in np.unique(served).tolist()),
        foreign=foreign,
    )


def _joined(columns: Sequence[NDArray[Any]], kind: type = np.intp) -> NDArray[Any]:
    return np.concatenate([np.zeros(0, kind), *columns], dtype=kind)


def _deduplicated(key: NDArray[np.int64], log: Numbers, is_unchecked: Flags) -> Numbers:
    """The places to keep, so that a request in several logs counts once.

    Of equal requests, keeps as many as any one log has, preferring those checked for forgery.
    """
    order = np.lexsort((log, key))
    key, log, places = key[order], log[order], np.arange(len(order))
    is_first = (np.diff(key, prepend=-1) != 0) | (np.diff(log, prepend=-1) != 0)
    repeat = places - np.maximum.accumulate(places * is_first)
    again = np.lexsort((is_unchecked[order], repeat, key))
    is_new = (np.diff(key[again], prepend=-1) != 0) | (np.diff(repeat[again], prepend=-1) != 0)
    return np.sort(order[again[is_new]])


def _days(quarters: NDArray[Any], zone: str) -> Numbers:
    distinct, which = np.unique(quarters, return_inverse=True)
    times = (datetime.fromtimestamp(QUARTER_HOUR * one, UTC) for one in distinct.tolist())
    return np.array([one.astimezone(zone_of(zone)).toordinal() for one in times], np.intp)[which]
