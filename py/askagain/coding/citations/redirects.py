"""Addresses that only pass the reader on to another."""

import re
from urllib.parse import unquote

from askagain.coding.citations.hosts import Host

# By label: the host and path that redirect, and where the destination is.
_WRAPPERS = {
    "google": (
        r"google\.[a-z.]+/(?:url|goto|aclk)/?$|vertexaisearch\.cloud\.google\.com/",
        ("q", "url", "adurl"),
    ),
    "googleadservices": (r".*/aclk", ("adurl",)),
    "bing": (r"bing\.com/(?:ck/a|aclick)", ("u",)),
    "duckduckgo": (r"duckduckgo\.com/l/?$", ("uddg",)),
    "facebook": (r"lm?\.facebook\.com/l\.php", ("u",)),
    "youtube": (r"youtube\.com/redirect$", ("q",)),
    "linkedin": (r"linkedin\.com/(?:redir/redirect|safety/go)", ("url",)),
    "reddit": (r"out\.reddit\.com/", ("url",)),
    "outlook": (r".*\.safelinks\.protection\.outlook\.com/", ("url",)),
    "t": (r"t\.co/.", ()),
    "bit": (r"bit\.ly/.", ()),
    "lnkd": (r"lnkd\.in/.", ()),
    "tinyurl": (r"tinyurl\.com/.", ()),
}
WRAPPER_SITES = frozenset(_WRAPPERS)


def destination(host: Host, path: str, query: str) -> str | None:
    """Where a redirect leads, "" if it does not say, and None for an ordinary page."""
    pattern, names = _WRAPPERS[host.label]
    if not re.match(pattern, f"{host.site}/{path}"):
        return None
    for pair in query.replace("&amp;", "&").split("&"):
        name, _, value = pair.partition("=")
        if name in names:
            url = _from_base64(value[2:]) if value.startswith("a1") else unquote(value)
            if re.match(r"(?i)https?://|www\.", url):
                return url
    return ""


def _from_base64(text: str) -> str:
    from base64 import urlsafe_b64decode

    try:
        return urlsafe_b64decode(unquote(text) + "==").decode()
    except ValueError:
        return ""
