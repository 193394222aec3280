"""Hints for the brand editor. Nothing here changes a result until the user accepts it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from askagain.coding.brands.ordinary_words import LABEL_WORDS
from askagain.coding.matcher.folding import fold
from askagain.coding.matcher.terms import spelling
from askagain.model.run import VALID, Run
from askagain.model.study import Study

MOST_SUGGESTIONS = 50
SAMPLE_SIZE = 4_000_000  # characters of answer text

_SUFFIXES = (
    r"(?:[ ,]+(?:inc|incorporated|llc|ltd|limited|corp|corporation|co|company|plc|gmbh|ag|s\.?a|bv"
    r"|group|holdings|software|technologies|labs|app|hq|ai)\.?|\.(?:com|io|ai|co|app|net|org|so)){1,3}$"
)
_SHORTEST_TYPO = 7  # shorter names one letter apart are mostly different brands
_LONGEST_NAME = 80

_BOLD = r"\*\*([^*\n]{2,90})\*\*"
_LEAD = r"\n *+(?:#{1,6}|\d{1,2}[.)]|[-*•]) +(?!\*\*)([^\n]{2,90})"
_NAME_END = r":|\s[-–—|]\s|[–—]|\s?[(\]]|, |\. |\*\*| (?:is|has|offers|for|by|with|vs) "
_JOINING_WORDS = frozenset(["&", "+", "and", "of", "de", "la", "the"])


def likely_duplicates(counts: Mapping[str, int]) -> list[tuple[str, ...]]:
    """Groups of names that may be one brand. Groups and names come commonest first."""
    names = sorted(counts, key=lambda name: (-counts[name], name))
    groups: list[list[str]] = []
    by_core: dict[str, list[str]] = {}
    by_slip: dict[str, list[str]] = {}
    for name in names:
        core = _core(name)
        group = by_core.get(core)
        if group is None:
            slips = list(_slips(core))
            group = next((by_slip[slip] for slip in slips if slip in by_slip), None)
            if group is None:
                groups.append(group := [])
                by_slip.update(dict.fromkeys(slips, group))
            by_core[core] = group
        group.append(name)
    alike = [tuple(group) for group in groups if len(group) > 1]
    return sorted(alike, key=lambda group: -sum(counts[name] for name in group))


def _core(name: str) -> str:
    if len(name) > _LONGEST_NAME:
        return name
    text = re.sub(r"\s*\([^()]*\)$", "", fold(name).strip()).removeprefix("the ")
    text = re.sub(_SUFFIXES, "", text).replace("&", "and")
    return re.sub(r"[\s.,'!_/-]+", "", text) or name


def _slips(core: str) -> Iterator[str]:
    """Keys that two names share if one has a letter more, or two letters swapped."""
    if not _SHORTEST_TYPO <= len(core) <= _LONGEST_NAME:
        return
    yield core
    # A difference at the very start, or in a number, is more often another product than a slip.
    for at in range(2, len(core)):
        if core[at].isalpha() and (at < len(core) - 2 or core[at] == "s"):
            yield core[:at] + core[at + 1 :]


def untracked_brands(runs: Sequence[Run], study: Study) -> list[tuple[str, int]]:
    """Names that answers highlight and the study lacks, with the runs that do, commonest first.

    A large study is sampled, and its counts are scaled up to all answers.
    """
    answers = [run.answer for run in runs if run.answer and run.status == VALID]
    sample = _sample(answers)
    counts: Counter[str] = Counter()
    for answer in sample:
        texts = {*re.findall(_BOLD, answer), *re.findall(_LEAD, "\n" + answer)}
        counts.update({name for text in texts for name in _names_in(text)})

    declared = [text for brand in study.brands for text in (brand.name, *brand.aliases)]
    known = {spelling(text) for text in (*declared, study.target or "")}
    known |= {spelling(phrase) for brand in study.brands for phrase in brand.exclusions}
    # A word that the answers also write in lower case is an ordinary word.
    prose = {word.strip(".,:;") for word in set(" ".join(sample[:400]).split()) if word.islower()}
    shown: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        words = name.split()
        starts = {spelling(" ".join(words[:end])) for end in range(1, len(words) + 1)}
        if known.isdisjoint(starts) and not _is_label(words, prose):
            totals[shown.setdefault(spelling(name), name)] += counts[name]
    ranked = sorted(totals.items(), key=lambda item: (-item[1], item[0]))[:MOST_SUGGESTIONS]
    scale = len(answers) / max(len(sample), 1)
    return [(name, min(round(count * scale), len(answers))) for name, count in ranked]


def _sample(answers: list[str]) -> list[str]:
    """Chosen and ordered by content, so that the order of rows changes nothing."""
    from zlib import crc32

    def draw(answer: str) -> tuple[int, str]:
        middle = answer[len(answer) // 2 :][:40] if len(answer) < 80 else answer[-80:-40]
        return crc32(middle.encode(errors="replace"), len(answer)), answer

    size = sum(map(len, answers))
    wanted = len(answers) if size <= SAMPLE_SIZE else len(answers) * SAMPLE_SIZE // size + 1
    return sorted(answers, key=draw)[:wanted]


@lru_cache(maxsize=16_384)
def _names_in(text: str) -> tuple[str, ...]:
    """The name that a highlighted stretch starts with, or that follows its label."""
    label, _, rest = text.partition(":")
    if rest and re.search(r"(?i)\b(?:best|top|pick|runner|overall|budget)\b", label):
        text = rest
    text = re.sub(r"^[\W_]*(?:\d{1,2}\\?[.)]\s[\W_]*)?", "", text)
    words = re.split(_NAME_END, text, maxsplit=1)[0].strip("*_.,;!?™® ").split()
    named = all(word in _JOINING_WORDS or not word.islower() or "." in word for word in words)
    if 0 < len(words) <= 4 and named and words[0][0].isalpha() and len("".join(words)) > 1:
        return (" ".join(words),)
    return ()


def _is_label(words: list[str], prose: set[str]) -> bool:
    parts = re.findall(r"[^\W\d_]{2,}", " ".join(words).lower())
    ordinary = [part in LABEL_WORDS or part in prose or part[:-1] in LABEL_WORDS for part in parts]
    return all(ordinary) or parts[0] in ("best", "top", "why", "how", "what", "for", "key")
