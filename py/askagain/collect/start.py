"""A study from a few typed lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from askagain.coding.citations.urls import domain_of
from askagain.collect.schedule import planned_engines, planned_prompts
from askagain.dataset.dataset import Dataset
from askagain.ingest.tables.list_cells import comma_parted
from askagain.model.problem import refuse
from askagain.model.study import Brand, Engine, Prompt, Study

_LIST_MARK = r"^(?:[-*•]|\d{1,3}[.)])\s+"


@dataclass(frozen=True, kw_only=True)
class Outline:
    """As typed. Rivals, engines and prompts stand one to a line."""

    target: str = ""
    site: str = ""
    rivals: str = ""
    engines: str = ""
    prompts: str = ""
    origin: str = ""  # of these prompts


def _new_lines(text: str, known: Iterable[str]) -> list[str]:
    """The lines that are not in `known`, without list marks, blanks and repeats."""
    lines = (re.sub(_LIST_MARK, "", " ".join(line.split())) for line in text.splitlines())
    found = {name.casefold(): "" for name in known}
    for line in lines:
        found.setdefault(line.casefold(), line)
    return list(filter(None, found.values()))


def _one_to_a_line(text: str) -> str:
    """A lone line with commas is a list, unless what follows one is a company's legal form."""
    if "\n" in text.strip():
        return text
    return "\n".join(comma_parted(text.replace(";", ",")))


def _with_target(brands: tuple[Brand, ...], name: str, site: str) -> tuple[Brand, ...]:
    if site and not domain_of(site):
        remedy = "Write it as acme.com, or leave it out."
        raise refuse(f"“{site}” is not the address of a site.", remedy, field="site")
    if name not in (brand.name for brand in brands):
        brands = (Brand(name), *brands)
    host = re.sub(r"^(?:\w+://)?(?:www\.)?|[/?#].*", "", site.lower())
    return tuple(
        replace(one, domains=(*one.domains, host))
        if one.name == name and host and host not in one.domains
        else one
        for one in brands
    )


def outlined(study: Study, data: Dataset, outline: Outline) -> Study:
    """The study plus the outline. Adding engines or prompts also declares those its runs have."""
    target, site = outline.target.strip(), outline.site.strip()
    if site and not target:
        raise refuse("A site needs its brand.", "Name your brand too.", field="target")
    brands = _with_target(study.brands, target, site) if target else study.brands
    rivals = _new_lines(_one_to_a_line(outline.rivals), (one.name for one in brands))
    engines, prompts = planned_engines(data), planned_prompts(data)
    new_engines = _new_lines(_one_to_a_line(outline.engines), engines)
    texts = _new_lines(outline.prompts, (one.text or one.id for one in prompts))
    taken = {*data.facts.prompts, *(one.id for one in data.study.roster)}
    ids = (label for number in count(1) if (label := f"p{number}") not in taken)
    if new_engines:
        kept = study.engines or tuple(map(Engine, engines))
        study = replace(study, engines=(*kept, *map(Engine, new_engines)))
    if texts:
        roster = data.study.roster or prompts
        added = (Prompt(next(ids), text, origin=outline.origin) for text in texts)
        study = replace(study, roster=(*roster, *added))
    return replace(study, target=target or study.target, brands=(*brands, *map(Brand, rivals)))
