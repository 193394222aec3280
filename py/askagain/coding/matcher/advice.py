"""Telling a numbered list of things to do from a ranking."""

import re
from collections.abc import Sequence

_VERBS = (
    "add|ask|assess|avoid|book|browse|buy|call|check|click|compare|confirm|connect|contact|create"
    "|decide|define|determine|do|don['’]t|download|enable|ensure|enter|evaluate|explore|export|find"
    "|follow|get|go|identify|import|install|join|keep|know|learn|list|log|look|make|measure|monitor"
    "|open|plan|prefer|read|request|research|review|run|search|see|select|set|shop|sign|start|take"
    "|talk|test|think|understand|use|verify|visit|watch|write"
    "|achte|achten|besuche|besuchen|frage|fragen|lies|lesen|nutze|nutzen|prüfe|prüfen|suche|suchen"
    "|vergleiche|vergleichen|besøg|brug|køb|kig|læs|spørg|søg|tjek|använd|besök|kolla|läs|sök"
    "|cherchez|comparez|consultez|demandez|lisez|utilisez|vérifiez|visitez|busca|compara|consulta"
    "|lee|pregunta|revisa|usa|visita|bekijk|controleer|gebruik|lees|vergelijk|vraag|zoek"
)
_CHOOSING = "try|consider|choose|pick"  # before a brand, these recommend it
_ANNOUNCES = r"(?i)\b(?:how to|steps?|tips|checklist|things to|sådan|schritte|tipps|étapes|pasos)\b"


def is_advice(introduction: str, items: Sequence[str], led: Sequence[bool]) -> bool:
    """`items` holds each item's first words, and `led` whether a brand leads it."""
    openings = [
        re.match(rf"(?i)(?:{_VERBS}{'' if has_brand else '|' + _CHOOSING}) [*_\[]*(\w)", item)
        for item, has_brand in zip(items, led, strict=True)
    ]
    orders = [found for found in openings if found]
    # "Check Point" and "Visit Wales" are names, unless several items open like that.
    steps = len(orders) if len(orders) > 1 else sum(found[1].islower() for found in orders)
    steps += sum(bool(re.match(r"[^.:–—]*\?", item)) for item in items)
    brands = sum(has_brand and not found for has_brand, found in zip(led, openings, strict=True))
    if re.search(_ANNOUNCES, introduction):
        sentences = sum(bool(re.match(r"\S+(?: [^\WA-Z]+){3}", item)) for item in items)
        steps = max(steps, sentences - brands)
    return steps >= max(brands, 1) and steps * 3 >= len(items)
