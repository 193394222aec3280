"""What kind of site a cited page is on, which decides what can be done about it."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal

from askagain.answers.blocks import blocks_in
from askagain.answers.text import AnswerText

# "site" is an unknown site that is cited without a page.
SiteKind = Literal["publisher", "community", "listing", "reference", "rival", "site"]

_KNOWN: dict[SiteKind, str] = {
    "community": "reddit quora stackexchange stackoverflow facebook instagram linkedin x twitter "
    "tiktok youtube youtu vimeo pinterest threads discord ycombinator mumsnet gutefrage zhihu "
    "bilibili xiaohongshu github",
    "listing": "g2 capterra getapp softwareadvice trustradius trustpilot gartner sourceforge "
    "alternativeto producthunt saasworthy clutch goodfirms designrush sortlist crunchbase omr "
    "appvizer yelp tripadvisor booking expedia hotels opentable yellowpages gelbeseiten "
    "pagesjaunes bbb angi thumbtack houzz checkatrade glassdoor indeed healthgrades zocdoc avvo "
    "justia findlaw superlawyers martindale zillow superprof amazon ebay etsy walmart target "
    "bestbuy newegg costco homedepot lowes "
    "bhphotovideo sephora ulta nordstrom flipkart rakuten mercadolibre aliexpress alibaba "
    "idealo otto zalando fnac kakaku",
    "reference": "wikipedia wikidata britannica investopedia europa who",
    "publisher": "medium substack forbes techradar pcmag cnet zdnet wired theverge tomsguide "
    "tomshardware nytimes rtings nerdwallet businessinsider techcrunch",
}
_KIND_OF = {name: kind for kind, names in _KNOWN.items() for name in names.split()}
_STORES = r"(apps\.apple|play\.google|apps\.shopify|appexchange\.salesforce)\.com/"
_OFFICIAL = r"\.(gov|gouv|gob|go|mil|int|edu|ac)(\.[a-z]{2})?$|(^|\.)(gov\.uk|bund\.de|gc\.ca)$"
_FORUM = r"(forums?|community|discuss)\.|[^?]*/(forums?|threads)/"
_SELLING = (
    r"/(pricing|plans|products?|services?|features|solutions|about|contact|shop|locations?)\b"
)
_AFFIXES = r"^(get|try|use|join|my|go)(?=.{4})|(?<=.{4})(app|hq|inc|group|online)$"
_NAME_END = r"[:(|,]| [-–—] |\]\(|\*\*(?!\w)"
_HEAD = 60  # letters of an item in which its name stands


def site_kind(page: str, domain: str, role: str, options: Collection[str]) -> SiteKind:
    """`role` is the analyst's, if there is one. `options` is from `option_keys`."""
    name = domain.partition(".")[0]
    if "competes" in role:
        return "rival"
    if known := _KIND_OF.get(name):
        # A network may itself be one of the choices, as a place to hire is.
        is_option = known == "community" and page.count("/") < 2 and _is_an_option(name, options)
        return "rival" if is_option else known
    if re.match(_STORES, page):
        return "listing"
    if re.search(_OFFICIAL, domain):
        return "reference"
    if re.match(_FORUM, page):
        return "community"
    if re.search("mentions|validates|compares", role):
        return "publisher"
    if re.search(_SELLING, page) or _is_an_option(name, options):
        return "rival"
    return "publisher" if "/" in page else "site"


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _is_an_option(site: str, options: Collection[str]) -> bool:
    stem = re.sub(_AFFIXES, "", _letters(site))
    return any(
        one == stem
        or (min(len(one), len(stem)) > 4 and (one.startswith(stem) or stem.startswith(one)))
        for one in options
    )


def option_keys(names: Iterable[str]) -> set[str]:
    """To compare with the names of sites. “Wren / Wren Books” is two names."""
    return {_letters(part) for name in names for part in name.split(" / ")}


@lru_cache(maxsize=512)  # most come up again after a change of period
def choices_in(answer: str) -> list[str]:
    """What the answer sets out as items, headings or bold words."""
    words = AnswerText(answer).words
    heads = [block.content for block in blocks_in(words) if block.kind != "text"]
    heads += re.findall(r"\*\*([^*\n]+)\*\*", words)
    return [re.split(_NAME_END, one[:_HEAD].lstrip("*[ "))[0] for one in heads]
