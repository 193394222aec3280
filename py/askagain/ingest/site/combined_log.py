"""The combined log format of Apache and nginx, with or without a host."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from itertools import compress, count, repeat
from operator import contains

from askagain.ingest.site.log_counts import LogTally
from askagain.ingest.site.requests import TAGS, crawler_in, referring_engine

START = r"[^\[\"\n]{1,400}\[\d\d/\w{3}/\d{4}:\d\d:\d\d:\d\d"
LINE = START + r'[^"\n]*"[^"\n]*" \d{3} [^"\n]*"[^"\n]*" "'
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"
_QUOTES = 6  # around the request, the referrer and the agent
_CLIENT_SECOND = re.compile(r"([\d.]+|[\da-f]*:[\da-f:.]+) \S+ \S+ \[")  # after a host
_HOST_AFTER_SIZE = re.compile(r" \d+ \S+ ([\w.-]+\.[A-Za-z]+) ")  # as IONOS writes it
_DAY = 86_400


class CombinedLog:
    def __init__(self, tally: LogTally) -> None:
        self._tally, tally.kind = tally, "Combined"

    def read(self, block: str) -> None:
        if "\\" in block:
            block = block.replace("\\\\", "%5C").replace('\\"', "%22")
        if block and not _read_regular(block, self._tally):
            for line in block.removesuffix("\n").split("\n"):
                self._tally.lines += 1
                if line.strip() and not _add(line.split('"'), self._tally):
                    self._tally.unreadable(line)


def _read_regular(block: str, tally: LogTally) -> bool:
    """Fast path for lines of one shape within 24 hours. Returns False if it does not apply.

    It skips ordinary visitors' lines, since parsing each would take several times as long.
    """
    parts, width = block.split('"'), block.count('"', 0, block.find("\n"))
    lines, rest = divmod(len(parts) - 1, max(1, width))
    if width < _QUOTES or rest or not parts[-1].endswith("\n"):
        return False
    starts = "".join(parts[::width])
    if starts.count("\n") != lines or starts.count("[") != lines:
        return False
    try:
        if abs(_time(parts[0]) - _time(parts[(lines - 1) * width])) >= _DAY:
            return False
    except ValueError:
        return False
    wanted, requests = {0, lines - 1}, parts[1::width]
    wanted.update(compress(count(), map(crawler_in, parts[5::width])))
    wanted.update(compress(count(), map(referring_engine, parts[3::width])))
    for tag in filter("".join(requests).__contains__, TAGS):
        wanted.update(compress(count(), map(contains, requests, repeat(tag))))
    before = tally.lines
    for at in sorted(wanted):
        own = parts[at * width : (at + 1) * width + 1]
        if not _add(own, tally):
            tally.lines = before + at + 1
            tally.unreadable('"'.join(own[:-1]).rpartition("\n")[2])
    tally.lines = before + lines
    return True


def _add(parts: Sequence[str], tally: LogTally) -> bool:
    """Count a line split at its quotes, or return False. It may open with the last line's end."""
    try:
        start, request, outcome, referrer, _, agent, _, *more = parts
        second, status = _time(start), int(outcome[1:4])
    except ValueError:
        return False
    host, (clients, _, rest) = "", start.rpartition("\n")[2].partition(" ")
    if rest[:2] != "- " and (client := _CLIENT_SECOND.match(rest)):
        host, clients = clients.partition(":")[0].rstrip(",").lower(), client[1]
        host = host if host[-1:].isalpha() else ""
    elif outcome.count(" ") > 3 and (named := _HOST_AFTER_SIZE.fullmatch(outcome)):
        host = named[1].lower()
    if more:  # nginx adds X-Forwarded-For
        clients += " " + more[0].rpartition(",")[2]
    method, _, target = request.partition(" ")
    target = target.rpartition(" HTTP/")[0] or target
    tally.add(second, host, method, target, status, agent, referrer, clients)
    return True


def _time(start: str) -> int:
    stamp = start[start.rfind("[") + 1 :]  # 17/May/2015:10:05:03 +0000]
    return _minute(stamp[:17], stamp[21:26]) + int(stamp[18:20])


@lru_cache(4096)
def _minute(time: str, zone: str) -> int:
    month = _MONTHS.index(time[3:6]) // 3 + 1
    when = datetime.fromisoformat(f"{time[7:11]}-{month:02}-{time[:2]}T{time[12:]}{zone}")
    if not when.tzinfo or not 1990 < when.year < 2100:
        raise ValueError(time)
    return int(when.timestamp())
