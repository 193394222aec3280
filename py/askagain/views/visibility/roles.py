"""Which cited sources count as third-party, by the roles the user gave them."""

from askagain.coding.citations.urls import domain_of, page_of
from askagain.dataset.cells import Dataset
from askagain.model.run import Citation
from askagain.model.study import SourceRole

OWN = "own"
UNCLASSIFIED = "unclassified"
UNRESOLVED = "unresolved"
UNRELATED = "unrelated"
COMPETES = "competes"
THIRD_PARTY = frozenset({"mentions", "validates", "compares", COMPETES})


class Roles:
    """A role given for one prompt beats an overall one, and a longer address a shorter one."""

    def __init__(self, data: Dataset) -> None:
        self._own = data.own
        self._declared: dict[str | None, list[tuple[str, SourceRole]]] = {}
        given = [(page_of(source.domain) or "", source) for source in data.study.sources]
        given.sort(key=lambda pair: (pair[1].prompt is None, -len(pair[0])))
        for address, source in given:
            self._declared.setdefault(domain_of(source.domain), []).append((address, source))
        self._special_prompts = {source.prompt for source in data.study.sources}
        self._known: dict[str | None, _Memo] = {}
        rivals = [brand for brand in data.tracked if brand not in data.own]
        self.any_given = bool(given) or any(map(data.has_domains, rivals))

    def is_given(self, domain: str | None) -> bool:
        """Whether the domain, or some page of it, was given a role."""
        return domain in self._declared

    def for_prompt(self, prompt: str | None) -> "dict[Citation, str]":
        """Each citation's role on this prompt, filled in as it is looked up."""
        key = prompt if prompt in self._special_prompts else None
        if key not in self._known:
            self._known[key] = _Memo(self, key)
        return self._known[key]

    def role_of(self, citation: Citation, prompt: str | None) -> str:
        if citation.owner in self._own:
            return OWN
        if citation.domain is None:
            return UNRESOLVED
        for address, source in self._declared.get(citation.domain, ()):
            if source.prompt in (None, prompt) and _beneath(citation, address):
                return source.role
        return COMPETES if citation.owner else UNCLASSIFIED


class _Memo(dict[Citation, str]):
    def __init__(self, roles: Roles, prompt: str | None) -> None:
        self._roles, self._prompt = roles, prompt

    def __missing__(self, citation: Citation) -> str:
        role = self[citation] = self._roles.role_of(citation, self._prompt)
        return role


def _beneath(citation: Citation, address: str) -> bool:
    if address == citation.domain:
        return True
    if "?" in address:
        return address == citation.page
    host, _, path = (citation.page or "").partition("?")[0].partition("/")
    wanted_host, _, wanted_path = address.partition("/")
    return f".{host}".endswith(f".{wanted_host}") and (
        not wanted_path or f"{path}/".startswith(f"{wanted_path}/")
    )
