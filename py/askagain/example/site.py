"""The invented site's log and analytics export."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from askagain.example import market
from askagain.example.chance import Chance
from askagain.ingest.site.logs import counted
from askagain.model.reading import InputFile

_GUIDE, _TAX = (
    page.removeprefix(market.SITE) for page in (market.TRIAL_PAGE, market.PASSED_OVER_PAGE)
)
_TEMPLATES = "/templates/late-payment-letter"  # users ask for it, and no prompt does
_PAGES = ("/", "/pricing", "/features", _TAX, _TEMPLATES, _GUIDE)
# Each crawler's requests a day, for each page.
_CRAWLS = {
    "OAI-SearchBot": (0.9, 0.5, 0.4, 0.3, 0.4, 0.8),
    "ChatGPT-User": (1.5, 2.0, 0.5, 0.1, 3.5, 3.0),
    "ClaudeBot": (0.5, 0.3, 0.3, 0.2, 0.2, 0.3),
    "Claude-SearchBot": (0.6, 0.3, 0.3, 0.1, 0.2, 0.3),
    "PerplexityBot": (0.8, 0, 0.5, 0.3, 0.3, 0.7),
    "Perplexity-User": (0.6, 0, 0.2, 0, 0.9, 1.2),
    "Googlebot": (1.5, 0.9, 0.8, 0.5, 0.6, 1.0),
}
_FIREWALLED = "Claude-SearchBot"
# Each engine's visitors a day, for each page. /features gets none, though answers cite it.
_VISITS = {
    "chatgpt.com": (1.6, 1.2, 0, 0, 1.8, 2.4),
    "perplexity.ai": (0.7, 0, 0, 0, 0.3, 0.9),
    "gemini.google.com": (0.2, 0.2, 0, 0, 0, 0.3),
}
_SEEN_BY_GA4 = 0.7
_MONTHS = {3: "Mar", 4: "Apr"}  # strftime would follow the locale


def site_files(start: date, change: date, end: date, chance: Chance) -> list[InputFile]:
    """The guide is published on the day of the `change`, and a firewall follows two weeks later."""
    lines, sessions = [], Counter[tuple[date, str, str]]()
    for day in (start + timedelta(at) for at in range((end - start).days + 1)):
        for who, page, minute in sorted(_requests(day >= change, chance), key=lambda one: one[2]):
            is_denied = who == _FIREWALLED and day >= change + timedelta(14)
            referrer, agent = "-", f"Mozilla/5.0 (compatible; {who}/1.0; synthetic)"
            if who in _VISITS:
                referrer, agent = f"https://{who}/", "Mozilla/5.0 (synthetic)"
                sessions[day, who, page] += chance.share() < _SEEN_BY_GA4
            time = (
                f"{day.day:02}/{_MONTHS[day.month]}/{day.year}:{minute // 60:02}:{minute % 60:02}"
            )
            lines.append(
                f'192.0.2.{minute % 250} - - [{time}:00 +0000] "GET {page} HTTP/1.1" '
                f'{403 if is_denied else 200} 5120 "{referrer}" "{agent}"\n'
            )
    export = [
        "# ----------------------------------------\n# Synthetic traffic acquisition\n",
        f"# Start date: {start:%Y%m%d}\n# End date: {end:%Y%m%d}\n",
        "Date,Session source / medium,Landing page + query string,Sessions\n",
        *(f"{d:%Y%m%d},{who} / referral,{page},{n}\n" for (d, who, page), n in (+sessions).items()),
    ]
    name = "synthetic-access.log"
    return [
        InputFile(name, counted(name, "".join(lines).encode())),
        InputFile("synthetic-ga4.csv", "".join(export).encode()),
    ]


def _requests(has_guide: bool, chance: Chance) -> Iterator[tuple[str, str, int]]:
    """One day's requests: the crawler or referrer, the page and the minute."""
    for who, rates in (_CRAWLS | _VISITS).items():
        for page, rate in zip(_PAGES, rates, strict=True):
            for _ in range(int(2 * rate * chance.share() + chance.share())):
                if has_guide or page != _GUIDE:
                    yield who, page, int(1440 * chance.share())
