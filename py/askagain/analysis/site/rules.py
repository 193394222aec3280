"""A robots.txt, grouped as Google's parser groups it. Protego matches the paths."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from askagain.model.crawlers import CRAWLERS

if TYPE_CHECKING:
    from protego import Protego

EVERYONE = "*"
LONGEST = 500 * 1024  # bytes; RFC 9309 lets a crawler ignore the rest, and Google does
# A key counts by how it starts, and Google forgives these misspellings.
_KEYS = {
    "user-agent": ("user-agent", "useragent", "user agent"),
    "allow": ("allow",),
    "disallow": ("disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"),
}
_TOKENS = {token.lower(): token for token in (*CRAWLERS, EVERYONE)}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad"))
# Markup, or a second directive on one line, shows that the text is not the file as served.
_GARBLED = r"(?i)<(?:!doctype|html|body)\b|\S[^\S\n]*(?:(?<![/\w])allow|disallow|user-agent) ?:\s"

Rules = tuple[tuple[str, str], ...]


class RobotsRules:
    """`groups` has each known crawler's rules, merged from every group that names it."""

    def __init__(self, text: str) -> None:
        kept = text[:LONGEST].encode(errors="replace")[: LONGEST + 1]
        self.is_cut = len(text) > LONGEST or len(kept) > LONGEST
        kept = kept.rpartition(b"\n")[0] if self.is_cut else kept
        whole = kept.decode(errors="replace").translate(_INVISIBLE)
        lines = [line.partition("#")[0].strip() for line in whole.splitlines()]
        groups: dict[str, list[tuple[str, str]]] = {}
        current: set[str] = set()
        in_rules = has_agent = self.has_rules = False
        for key, value in _directives(lines):
            if key == "user-agent":
                # "GPTBot/1.1" and "Googlebot*" name the crawler that they start with.
                name = re.match(r"\*(?!\S)|[A-Za-z_-]+", value)
                current, in_rules, has_agent = set() if in_rules else current, False, True
                if token := name and _TOKENS.get(name[0].lower()):
                    current.add(token)
                    groups.setdefault(token, [])
            else:
                in_rules, self.has_rules = True, has_agent
                for token in current if value.startswith(("/", "*")) else ():
                    groups[token].append((key, value))
        self.has_rules &= not any(re.search(_GARBLED, line) for line in lines)
        self.groups = {token: tuple(rules) for token, rules in groups.items()}
        self._matchers: dict[tuple[str, bool], Protego] = {}

    def groups_for(self, crawler: str) -> list[str]:
        """The names of the groups that the crawler follows."""
        for names in ([crawler], CRAWLERS[crawler].follows, [EVERYONE]):
            if found := [name for name in names if name in self.groups]:
                return found
        return []

    def allows(self, crawler: str, path: str) -> bool:
        is_google, url = CRAWLERS[crawler].maker == "Google", f"https://site.example{path}"
        names = self.groups_for(crawler)
        for key in {(name, is_google) for name in names} - self._matchers.keys():
            self._matchers[key] = _matcher(self.groups[key[0]], is_google=is_google)
        return not names or any(
            self._matchers[n, is_google].can_fetch(url, EVERYONE) for n in names
        )


@lru_cache(maxsize=16)
def rules_in(text: str) -> RobotsRules:
    return RobotsRules(text)


@lru_cache(maxsize=32)
def _matcher(rules: Rules, *, is_google: bool) -> "Protego":
    from protego import Protego

    lines = ["User-agent: *"]
    for key, pattern in rules:
        folder, _, name = pattern.rpartition("/")
        # Only Google extends an allowed index.htm to its folder. The star stops Protego doing so.
        is_index = key == "allow" and name.startswith("index.htm")
        lines.append(f"{key}: {pattern}{'*' * (is_index and name == 'index.html')}")
        lines += [f"allow: {folder}/$"] * (is_index and is_google)
    return Protego.parse("\n".join(lines))


def _directives(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Any other line, such as Crawl-delay or a blank one, neither starts nor ends a group."""
    for line in lines:
        parts = line.split(":", 1) if ":" in line else line.split()
        if len(parts) == 2:
            written = " ".join(parts[0].lower().split())
            yield from ((key, parts[1].strip()) for key in _KEYS if written.startswith(_KEYS[key]))
