"""What a pasted robots.txt allows each AI crawler."""

import re
from collections.abc import Sequence

from askagain.model.problem import refuse
from askagain.model.study import Robots
from askagain.model.table import Column, Row, Table

CRAWLERS = {
    "OAI-SearchBot": "OpenAI: search",
    "GPTBot": "OpenAI: training",
    "ChatGPT-User": "OpenAI: fetches for a user",
    "PerplexityBot": "Perplexity: search",
    "Perplexity-User": "Perplexity: fetches for a user",
    "Googlebot": "Google: search and its AI answers",
    "Google-Extended": "Google: Gemini training and grounding",
    "ClaudeBot": "Anthropic: training",
    "Claude-SearchBot": "Anthropic: search",
    "Claude-User": "Anthropic: fetches for a user",
}
_AGENT_LINE = r"(?im)^[ \t]*user[- ]?agent[ \t]*:[ \t]*([^\s#/]+)[^\n]*"
_COLUMNS = (
    Column("page", "Page"),
    Column("crawler", "Crawler"),
    Column("purpose", "Used for"),
    Column("allowed", "Allowed", "flag"),
    Column("rules", "Rules that apply"),
)


def _address(page: str) -> tuple[str, str]:
    """The host without www, and the path exactly as typed, since rules tell /a from /a/."""
    bare = re.sub(r"(?i)^\s*(https?://)?(www\.)?", "", page).partition("#")[0].strip()
    host, _, path = bare.partition("/")
    return host.lower(), f"/{path}"


def robots_table(files: Sequence[Robots], pages: Sequence[str]) -> Table:
    rows: list[Row] = []
    for place, robots in enumerate(files):
        from protego import Protego

        if re.search(r"(?i)<(!doctype|html|body)\b", robots.text):
            raise refuse(
                f"The text for {robots.site} is a web page, not a robots.txt.",
                "Open the site's /robots.txt in a browser and paste the plain text.",
                field=f"robots[{place}].text",
            )
        text = "\n".join(robots.text.lstrip("\ufeff").splitlines())
        named = {agent.lower() for agent in re.findall(_AGENT_LINE, text)}
        # A group names a crawler by its bare token; "GPTBot/1.1" still means GPTBot.
        rules = Protego.parse(re.sub(_AGENT_LINE, r"User-agent: \1", text))
        host, own_path = _address(robots.site)
        first = "/" if own_path == "/robots.txt" else own_path
        others = [path for site, path in map(_address, pages) if site == host]
        for path in dict.fromkeys([first, *others]):
            for crawler, purpose in CRAWLERS.items():
                own = crawler.lower() in named
                # The library matches parts of names, which would give PerplexityBot the rules
                # for "Perplexity". The standard wants the whole token.
                allowed = rules.can_fetch(f"https://site.example{path}", crawler if own else "*")
                group = "its own" if own else "those for all (*)" if "*" in named else "none"
                rows.append(
                    {"page": host + path, "crawler": crawler, "purpose": purpose}
                    | {"allowed": allowed, "rules": group}
                )
    note = "robots.txt is a request. A firewall can still block a crawler that it allows."
    title = "What robots.txt allows each crawler"
    return Table.of_rows("robots", title, _COLUMNS, rows, note=note, folded=not rows)
