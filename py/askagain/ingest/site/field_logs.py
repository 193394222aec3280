"""Logs whose fields have names: Cloudflare's, CloudFront's, IIS's, Vercel's and Caddy's."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import unquote

from askagain.ingest.files.json_text import whole
from askagain.ingest.site.log_counts import LogTally
from askagain.ingest.tables.dates import parse
from askagain.model.problem import InputError, Problem

Fields = Mapping[str, Any]
_LONGEST_RECORD = 1_000_000
_RECENT = 50_000  # a request's rows stand close together
_RECORD_START = re.compile(r"[^\s,\[\]]")


class FieldNames(NamedTuple):
    """A format's names, in lower case. Of several, the first that is filled counts."""

    kind: str
    status: str
    time: str
    host: str
    method: str
    path: str
    query: str
    agent: str
    referrer: str
    client: str


_W3C = ("cs-method", "cs-uri-stem", "cs-uri-query", "cs(user-agent)", "cs(referer)", "c-ip")
_CLOUDFRONT = FieldNames("CloudFront", "sc-status", "time timestamp", "x-host-header", *_W3C)
_IIS = FieldNames("IIS", "sc-status", "time", "cs-host cs(host)", *_W3C)
# fmt: off
_FORMATS = (
    FieldNames(
        "Cloudflare", "edgeresponsestatus", "edgestarttimestamp edgeendtimestamp",
        "clientrequesthost", "clientrequestmethod", "clientrequesturi clientrequestpath", "",
        "clientrequestuseragent", "clientrequestreferer", "clientip"),
    FieldNames(
        "Vercel", "proxy.statuscode", "proxy.timestamp timestamp", "proxy.host", "proxy.method",
        "proxy.path", "", "proxy.useragent", "proxy.referer", "proxy.clientip"),
    FieldNames(
        "Vercel", "responsestatuscode", "timestampinms", "host", "requestmethod", "requestpath",
        "requestquerystring", "requestuseragent", "requestreferer", "requestip"),
    FieldNames(
        "Caddy", "request.uri", "ts", "request.host", "request.method", "request.uri", "",
        "request.headers.user-agent", "request.headers.referer",
        "request.client_ip request.remote_ip"),
    _IIS,
)
# fmt: on
# Names that only these logs have. The last two of KEYS find logs that open with other records.
HEADINGS = (
    r"(?i)clientrequest(?:uri|path|useragent)|edgeresponsestatus|requestuseragent|cs-uri-stem"
)
KEYS = (
    rf'(?i)"(?:{HEADINGS[4:]}|remote_port)"\s*:|"useragent":\s*\['
    r'|"deploymentid":\s*"dpl_|"logger":\s*"(?:http|tls|admin)\b'
)


class _FieldLog:
    """A subclass turns text into records."""

    def __init__(self, tally: LogTally) -> None:
        self._tally, self._has_agents, tally.has_referrers = tally, False, False
        self._names: list[str] = []
        self._rest = ""  # the start of a record that the last block cut short
        self._seen: dict[str, None] = {}

    def _records(self, block: str) -> Iterator[Fields]:
        raise NotImplementedError

    def read(self, block: str) -> None:
        for record in self._records(block):
            names = next((one for one in _FORMATS if one.status in record), None)
            if names and _is_from_a_client(record) and not self._is_repeated(record, names):
                self._take(record, _CLOUDFRONT if _is_cloudfront(record) else names)
        if not block and not self._has_agents:
            message = "No line of this log is a visitor's request with a status and a user agent."
            remedy = "Export the time, path, status, user agent and referrer of each request."
            raise InputError(Problem(message, remedy, self._tally.name, code="file_type"))

    def _is_repeated(self, record: Fields, names: FieldNames) -> bool:
        """Vercel writes several rows for one request, all with its id."""
        if names.kind != "Vercel" or not (key := str(record.get("requestid") or "")):
            return False
        if len(self._seen) > _RECENT:
            self._seen = dict.fromkeys(list(self._seen)[_RECENT // 2 :])
        is_repeated, self._seen[key] = key in self._seen, None
        return is_repeated

    def _take(self, record: Fields, names: FieldNames) -> None:
        tally = self._tally
        tally.kind, self._has_agents = names.kind, self._has_agents or names.agent in record
        # Vercel's proxy logs and Caddy omit empty fields.
        is_sparse = names.status in ("proxy.statuscode", "request.uri")
        tally.has_referrers |= is_sparse or names.referrer in record
        try:
            _add(record, names, tally)
        except ValueError:
            shown = (_field(record, one) for one in (names.time, names.path, names.status))
            tally.unreadable(" ".join(shown))


class JsonLog(_FieldLog):
    """One record a line, or an array of them however it is laid out."""

    def _records(self, block: str) -> Iterator[Fields]:
        decode, text, at = json.JSONDecoder().raw_decode, self._rest + block, 0
        while start := _RECORD_START.search(text, at):
            at = start.start()
            try:
                record, at = decode(text, at)
            except (ValueError, RecursionError) as fault:
                is_cut = text.find("\n", getattr(fault, "pos", at), -1) < 0
                if block and is_cut and len(text) - at < _LONGEST_RECORD:
                    break
                end = text.find("\n", at) + 1 or len(text)
                record, at = text[at:end], end
            self._tally.lines += 1
            if isinstance(record, dict):
                yield _flattened(record)
            else:
                self._tally.unreadable(whole(str(record)))
        self._rest = text[at:] if start else ""


class W3cLog(_FieldLog):
    def _records(self, block: str) -> Iterator[Fields]:
        for line in block.removesuffix("\n").split("\n") if block else ():
            self._tally.lines += 1
            if line.startswith("#Fields:"):  # a server can change them within a file
                self._names = line.lower().split()[1:]
            elif line.strip() and not line.startswith("#"):
                values = line.split("\t") if "\t" in line else line.split()
                if len(values) != len(self._names):  # IIS can quote a field that holds spaces
                    values = [one.strip('"') for one in re.findall(r'"[^"]*"|\S+', line)]
                if len(values) == len(self._names):
                    yield dict(zip(self._names, values, strict=True))
                else:
                    self._tally.unreadable(line)


class CsvLog(_FieldLog):
    _separator = ""

    def _records(self, block: str) -> Iterator[Fields]:
        text = self._rest + block
        is_cut = block and text.count('"') % 2 and len(text) < _LONGEST_RECORD
        text, self._rest = ("", text) if is_cut else (text, "")
        self._separator = self._separator or max(",;\t", key=block[:200].count)
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))
        for row in csv.reader(io.StringIO(text), delimiter=self._separator):
            self._tally.lines += 1
            if not self._names:
                self._names = [name.strip().lower() for name in row]
            elif len(row) == len(self._names):
                yield dict(zip(self._names, row, strict=True))
            elif any(row):
                self._tally.unreadable(f"a row of {len(row)} fields")


def _flattened(record: Fields, prefix: str = "") -> Fields:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < 2:
            flat |= _flattened(value, f"{prefix}{key}.")
        else:
            flat[(prefix + key).lower()] = value[0] if isinstance(value, list) and value else value
    return flat


def _is_cloudfront(record: Fields) -> bool:
    """CloudFront has IIS's names, but its `cs(Host)` is the distribution, not the site."""
    return "x-host-header" in record or "x-edge-location" in record


def _is_from_a_client(record: Fields) -> bool:
    """False for a worker's subrequest, a cache refresh and an error log's copy of a request."""
    return (
        record.get("clientrequestsource", "eyeball") == "eyeball"
        and record.get("proxy.statuscode") != -1
        and record.get("responsestatuscode") not in ("", -1, "-1")
        and not str(record.get("logger")).startswith("http.log.error")
    )


def _field(record: Fields, names: str) -> str:
    for name in names.split():
        if (value := record.get(name)) not in (None, "", "-", []):
            text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
            return whole(text)
    return ""


def _add(record: Fields, names: FieldNames, tally: LogTally) -> None:
    time, host, method, path, query, agent, referrer, client = (
        _field(record, one) for one in names[2:]
    )
    status = int(_field(record, "status" if names.kind == "Caddy" else names.status))
    when = parse(f"{record['date']}T{time}" if "date" in record and ":" in time else time, "epoch")
    if not (isinstance(when, datetime) and when.year < 2100 and path):
        raise ValueError(time)
    if names is _CLOUDFRONT:  # it URL-encodes fields, and older logs encode spaces twice
        agent, referrer = unquote(unquote(agent)), unquote(referrer)
        path = re.sub(r"%25(?=[\dA-F]{2})", "%", path)
    elif names is _IIS:
        agent = agent.replace("+", " ")
    target = path.removeprefix(host) + f"?{query}" * bool(query)  # Vercel's dashboard has the host
    second = int(when.replace(tzinfo=UTC).timestamp())
    host = re.sub(r":\d+$", "", host.lower())
    tally.add(
        second, host, method.strip().upper() or "GET", target, status, agent, referrer, client
    )
