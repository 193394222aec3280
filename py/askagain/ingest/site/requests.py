"""Classify a request: its crawler, its referring engine, and whether it is for a page."""

import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import unquote

from askagain.model.crawlers import CRAWLERS, REFERRERS, engine_of_source

TAGS = ("utm_source=", "referrer=")
_Found = TypeVar("_Found")
_MEMO_BYTES = 8_000_000
_MEMOS: list[dict[str, Any]] = []
_TOKENS = {token.lower(): token for token, one in CRAWLERS.items() if one.is_logged}
# Does not match "Googlebot-Image", "like Googlebot", or a name within a URL or email address.
_CRAWLER = re.compile(rf"(?<![\w/.@-])(?<!like )({'|'.join(_TOKENS)})(?![\w.@-])")
_OTHER_PROGRAM = re.compile(
    r"(?<!cu)bot|crawl|spider|slurp|scrap|preview|externalhit|headless|https?://|googleother"
    r"|^(?:curl|wget|python|java|go-http|node|axios|okhttp|undici|whatsapp|google)"
)
_NO_PAGE = re.compile(
    r"\.(?:[cm]?js|css|map|png|jpe?g|gif|webp|avif|svg|ico|bmp|woff2?|[ot]tf|eot|mp[34]|webm|mov"
    r"|wasm|zip|gz|json|xml|rss|atom|webmanifest)$"
    r"|/(?:feed|rss|atom)(?:/(?:rss2?|atom))?/?$"
    r"|/(?:wp-json|wp-admin|_next|_vercel|cdn-cgi)(?:/|$)"
    r"|/(?:\.|favicon(?:/?$|[-_]\d)|apple-touch-icon|(?:robots|ads|app-ads)\.txt$|xmlrpc\.php$)"
)
_NO_PAGE_QUERY = re.compile(r"(?:^|&)(?:feed|rest_route|_rsc)=")
_TAG = re.compile(rf"(?:^|[&?])(?:{'|'.join(TAGS)})([^&#?]*)")
_HOST = re.compile(r"(?:[\w-]+://)?(?:www\.)?([^/:?#]*)")


class _Memo(dict[str, _Found]):
    """A cache of a function's results. A lookup takes half as long as one in an `lru_cache`."""

    def __init__(self, work: Callable[[str], _Found]) -> None:
        self._work, self._size = work, 0

    def __missing__(self, text: str) -> _Found:
        self._size += len(text) + 50
        if self._size > _MEMO_BYTES:
            self.clear()
            self._size = 0
        found = self[text] = self._work(text)
        return found


def _memoised(work: Callable[[str], _Found]) -> Callable[[str], _Found]:
    _MEMOS.append(memo := _Memo(work))
    return memo.__getitem__


def forget() -> None:
    """Clear the caches after a log is counted, since they hold its agents and referrers."""
    for memo in _MEMOS:
        memo.clear()


@_memoised
def crawler_in(agent: str) -> str | None:
    found = _CRAWLER.search(agent.lower())
    return found and _TOKENS[found[1]]


@_memoised
def is_program(agent: str) -> bool:
    """Any crawler, link preview or script, which can follow a tagged link as a person does."""
    return bool(_OTHER_PROGRAM.search(agent.lower()))


@_memoised
def referring_engine(referrer: str) -> str | None:
    found = _HOST.match(referrer.lower())
    return found and REFERRERS.get(found[1])


@_memoised
def tagging_engine(query: str) -> str | None:
    engines = (engine_of_source(unquote(tag)) for tag in _TAG.findall(query))
    return next(filter(None, engines), None)


@_memoised
def is_page(path: str) -> bool:
    """Judged by the path, since servers answer for a missing icon with HTML."""
    return path[:1] == "/" and not _NO_PAGE.search(path.lower())


def asks_for_page(query: str) -> bool:
    return not _NO_PAGE_QUERY.search(query)


def succeeded(status: int) -> bool:
    return 200 <= status < 300 or status == 304


def was_denied(status: int) -> bool:
    """402 asks a crawler to pay, and 444 is nginx closing the connection."""
    return status in (401, 402, 403, 429, 444) or 500 <= status < 600
