"""Sites that give one page many addresses, and links that lead back into an engine."""

import re

from askagain.coding.citations.hosts import Host

_VIDEO = r"([\w-]{11})(?![\w-])"
_YOUTUBE = "youtube.com/watch?v={}"
# By label: patterns of a site, path and query, each with the page that its groups fill in.
_PAGES = {
    "youtube": (
        (rf"(?:m\.|music\.)?youtube\.com/watch/?\?(?:.*[&;])?v={_VIDEO}", _YOUTUBE),
        (rf"(?:m\.)?youtube\.com/(?:shorts|embed|live|v)/(?!videoseries){_VIDEO}", _YOUTUBE),
    ),
    "youtu": ((rf"youtu\.be/{_VIDEO}", _YOUTUBE),),
    "youtube-nocookie": ((rf"youtube-nocookie\.com/embed/{_VIDEO}", _YOUTUBE),),
    "vimeo": ((r"(?:player\.)?vimeo\.com/(?:video/)?(\d+)/?\?", "vimeo.com/{}"),),
    "tiktok": ((r"(?:m\.)?tiktok\.com/(@[^/]+/video/\d+)", "tiktok.com/{}"),),
    "dailymotion": (
        (r"dailymotion\.com/(?:embed/)?video/([a-z0-9]+)", "dailymotion.com/video/{}"),
    ),
    "wikipedia": ((r"([a-z-]+)\.m\.wikipedia\.org/(wiki/[^?]+)\?$", "{}.wikipedia.org/{}"),),
    "reddit": ((r"(?:old|new|m|np)\.reddit\.com/(r/[^?]+?)/?\?$", "reddit.com/{}"),),
}
MANY_ADDRESS_SITES = frozenset(_PAGES)

# By label: a site, path and query that lead back into the engine. A place on a map is a source.
_OWN_LINKS = {
    "google": r"google\.[a-z.]+/(?:search|searchviewer|viewer|shopping|imgres|async|webhp)[/?]"
    r"|(?:shopping|lens)\.google\.com/|google\.[a-z.]+/\?(?:.*&)?q=",
    "gstatic": r"(?:encrypted-tbn\d|t\d)\.gstatic\.com/",
    "googleusercontent": r"googleusercontent\.com/[a-z_]+_content/",
    "bing": r"bing\.com/(?:(?:images/|videos/|news/)?search|copilotsearch|shop|th)[/?]",
    "chatgpt": r"chatgpt\.com/\?(?:.*[&;])?(?:hints|q)=",
    "perplexity": r"perplexity\.ai/(?:search(?:/new)?/?)?\?(?:.*[&;])?q=",
}
ENGINE_SITES = frozenset(_OWN_LINKS)


def one_page(host: Host, path: str, query: str) -> str | None:
    """The page, if this is one of its several addresses."""
    for pattern, page in _PAGES[host.label]:
        if found := re.match(pattern, f"{host.site}/{path}?{query}"):
            return page.format(*found.groups())
    return None


def is_own_link(host: Host, page: str | None) -> bool:
    pattern = _OWN_LINKS.get(host.label)
    if not (pattern and page):
        return False
    place, _, query = page.partition("?")
    return bool(re.match(pattern, f"{place}{'' if '/' in place else '/'}?{query}"))
