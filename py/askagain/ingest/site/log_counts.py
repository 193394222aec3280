"""A log reduced to counts, and the file that holds them in the log's place.

Each counted request keeps its time to the second, so that overlapping logs are deduplicated and
days follow the study's time zone. Nothing of a client's address, agent or query is kept.
"""

import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

import numpy as np

from askagain.ingest.ledger import Ledger
from askagain.ingest.site.address_lists import AddressList
from askagain.ingest.site.requests import (
    asks_for_page,
    crawler_in,
    is_page,
    is_program,
    referring_engine,
    succeeded,
    tagging_engine,
)
from askagain.model.crawlers import CRAWLERS, ENGINES
from askagain.model.grouping import grouped_by
from askagain.model.limits import MAX_LOG_CELLS, MAX_LOG_REQUESTS
from askagain.model.problem import InputError, Problem
from askagain.model.site import QUARTER_HOUR, LogCell, LogRequests

MARK = b'{"askagain_log_counts":'
SPLIT_THE_LOG = "Split the log by date, and open fewer days at a time."
_FORMAT = 1
_LONGEST_PATH = 1000
_SCANNERS_MAKERS, _SCAN_SECONDS = 3, 600
# Redacted from a quoted line: the client and user, addresses, links, queries and user agents.
_PRIVATE = (
    r"^[^\[]*(?= \[\d)|(?:\d{1,3}\.){2,}\d*|(?<![\w:/])[\da-f]{0,4}(?::[\da-f]{0,4}){3,}|\S*::\S*"
    r"|https?://\S*|\?\S*|\S+@\S+|(?!HTTP)\b[A-Za-z][\w-]*/\d+\.\d.*|[(;].*|\w+=\S*"
)


@dataclass(frozen=True)
class _Stored:
    askagain_log_counts: int
    kind: str
    lines: int
    unreadable: int
    first_unreadable: tuple[int, str]
    has_referrers: bool
    covered: dict[str, list[int]]
    cells: list[LogCell]
    sizes: list[int]  # how many requests each cell has
    seconds: bytes  # differences between times, cell by cell, as zlib of little-endian uint32


class LogTally:
    """A log's running counts. A format's reader increments `lines`, and calls `add` per request."""

    def __init__(self, name: str, lists: Mapping[str, AddressList]) -> None:
        self.name, self.kind, self.lines, self.has_referrers = name, "", 0, True
        self.covered: dict[str, set[int]] = defaultdict(set)
        self._lists, self._unreadable, self._first_unreadable = lists, 0, (0, "")
        self._cells: dict[tuple[str, str, str, int, bool | None], int] = defaultdict(
            count().__next__
        )
        self._cell, self._second, self._client = (array("I") for _ in range(3))  # of each request
        self._clients: dict[str, int] = defaultdict(count().__next__)  # those with a crawler's name
        self._probing: set[int] = set()  # of those, who asked for a hidden file such as /.env
        self._is_genuine = lru_cache(4096)(self._looked_up)

    def unreadable(self, line: str) -> None:
        if not self._unreadable:
            self._first_unreadable = self.lines, re.sub(_PRIVATE, "…", line.strip()[:150])
        self._unreadable += 1

    def add(
        self,
        second: int,
        host: str,
        method: str,
        target: str,
        status: int,
        agent: str,
        referrer: str,
        clients: str,
    ) -> None:
        """`clients` has the client's address, then any that a proxy passed on."""
        self.covered[host].add(second // QUARTER_HOUR)
        path, _, query = target.partition("?")
        genuine, client = None, 0
        if who := crawler_in(agent):
            if method not in ("GET", "HEAD"):
                return
            client = self._clients[clients] + 1
            if "/." in path and not path.startswith("/.well-known/"):
                self._probing.add(client)
            if who in self._lists:
                genuine = self._is_genuine(who, clients)
        else:
            who = referring_engine(referrer) or (query and tagging_engine(query))
            if not who or method != "GET" or not succeeded(status) or is_program(agent):
                return
        if not (is_page(path) and (not query or asks_for_page(query))):
            return
        self._cell.append(self._cells[host, path[:_LONGEST_PATH], who, status, genuine])
        self._second.append(second)
        self._client.append(client)

    def _looked_up(self, crawler: str, clients: str) -> bool | None:
        found = [self._lists[crawler].holds(one) for one in clients.split()]
        return max((one for one in found if one is not None), default=None)

    def check_size(self) -> None:
        if len(self._cell) > MAX_LOG_REQUESTS or len(self._cells) > MAX_LOG_CELLS:
            message = (
                f"The log is past the limit of {MAX_LOG_REQUESTS:,} fetches and visits, or of "
                f"{MAX_LOG_CELLS:,} pairs of a page and a crawler."
            )
            raise InputError(Problem(message, SPLIT_THE_LOG, self.name, code="limit"))

    def _mark_scanners(self) -> None:
        """Mark as forged a client that probes for hidden files as several makers within minutes."""
        client, cells = np.frombuffer(self._client, np.uint32), list(self._cells)
        probing = np.flatnonzero(np.isin(client, np.array(list(self._probing), np.uint32)))
        for rows in grouped_by(probing.tolist(), self._client.__getitem__).values():
            seconds = [self._second[row] for row in rows]
            makers = {CRAWLERS[cells[self._cell[row]][2]].maker for row in rows}
            if len(makers) >= _SCANNERS_MAKERS and max(seconds) - min(seconds) <= _SCAN_SECONDS:
                for row in rows:
                    host, path, who, status, _ = cells[self._cell[row]]
                    self._cell[row] = self._cells[host, path, who, status, False]

    def stored(self) -> bytes:
        import msgspec

        self._mark_scanners()
        cell = np.frombuffer(self._cell, np.uint32)
        seconds = np.frombuffer(self._second, np.uint32)[np.argsort(cell, kind="stable")]
        steps = np.diff(seconds, prepend=np.uint32(0)).astype("<u4")
        return msgspec.json.encode(
            _Stored(
                _FORMAT,
                self.kind,
                self.lines,
                self._unreadable,
                self._first_unreadable,
                self.has_referrers,
                {host: sorted(own) for host, own in self.covered.items()},
                list(self._cells),  # type: ignore[arg-type]
                np.bincount(cell.astype(np.intp), minlength=len(self._cells)).tolist(),
                zlib.compress(steps.tobytes(), 1),
            )
        )


def read_counts(data: bytes, ledger: Ledger) -> LogRequests:
    try:
        stored, seconds = _decoded(data)
    except (ValueError, zlib.error):
        message = "These counts of a log are damaged, or from a newer askagain."
        raise ledger.error("file_type", message, "Open the log itself again.") from None
    ledger.kind, ledger.layout = f"{stored.kind} log", "reduced to counts"
    ledger.rows_read, ledger.rows_used = stored.lines, len(seconds)
    if stored.unreadable:
        row, text = stored.first_unreadable
        ledger.set_aside(row, "unreadable", text)
        ledger.aside["unreadable"] = stored.unreadable
        message = (
            f"{stored.unreadable:,} of its {stored.lines:,} lines could not be read. The first, "
            f"without anything that could identify a visitor: “{text}”."
        )
        ledger.warn("log_line", message, "Check that the log has one format throughout.", row)
    ledger.aside["no fetch or visit of a page"] = stored.lines - len(seconds) - stored.unreadable
    if not stored.has_referrers:
        message = "The log has no referrers, so it shows only the visits whose links were tagged."
        ledger.warn("log_referrer", message, "Add the referrer to the fields that are logged.")
    cell = np.repeat(np.arange(len(stored.cells)), stored.sizes)
    return LogRequests(stored.cells, cell, seconds, stored.covered, stored.has_referrers)


def _decoded(data: bytes) -> tuple[_Stored, "np.ndarray[tuple[int], np.dtype[np.uint32]]"]:
    import msgspec

    stored = msgspec.json.decode(data, type=_Stored)
    size, known = sum(stored.sizes), {*CRAWLERS, *ENGINES}
    quarters = [one for own in stored.covered.values() for one in own]
    if (
        stored.askagain_log_counts != _FORMAT
        or len(stored.sizes) != len(stored.cells)
        or not all(0 <= one <= size <= MAX_LOG_REQUESTS for one in stored.sizes)
        or not all(0 <= one * QUARTER_HOUR < 2**32 for one in quarters)
        or not all(one.agent in known for one in stored.cells)
    ):
        raise ValueError(stored.kind)
    steps = zlib.decompressobj().decompress(stored.seconds, 4 * size + 1)
    return stored, np.frombuffer(steps, "<u4").reshape(size).cumsum(dtype=np.uint32)
