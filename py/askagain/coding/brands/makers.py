"""The makers whose products some answers offer, found in the text alone."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from askagain.coding.brands.name_phrases import Phrase, phrases_in, prose_of
from askagain.coding.brands.ordinary_words import LABEL_WORDS, WordUse, lower_case_words
from askagain.coding.matcher.terms import spelling

# The share of its mentions that must offer it. Below this it is a part, a shop or a publisher.
_LEAST_OFFERED = 0.4
_NEARLY_ALWAYS = 0.9
_LONGEST_NAME = 4  # words
_SHORTEST_LINE = 4  # letters; as an alias, a shorter one would match too much
_MOST_MODELS = 3
_MANY_ANSWERS = 12
_ENOUGH_TO_TELL = 3  # answers; with fewer, a name is taken to have two words at most


@dataclass(frozen=True, kw_only=True)
class Maker:
    name: str
    answers: int  # that name it, or one of its lines
    models: tuple[str, ...]  # the commonest, as examples
    lines: tuple[str, ...]  # its product lines that answers also name without it
    is_also_a_word: bool
    is_only_a_title: bool = False  # no sentence, model or site shows it to be a name


@dataclass(eq=False)
class _Family:
    """The phrases that start alike, each with the index of its answer."""

    width: int  # how many words they share
    uses: list[tuple[int, Phrase]] = field(default_factory=list)
    offered: set[int] = field(default_factory=set)
    lines: list["_Family"] = field(default_factory=list)

    @property
    def answers(self) -> set[int]:
        return {at for one in (self, *self.lines) for at, _ in one.uses}

    def written(self, width: int) -> str:
        return _commonest([" ".join(one.words[:width]) for _, one in self.uses])[0]


def _key(name: str) -> str:
    return name.lower().replace("'", "").replace("’", "")


def _commonest(texts: Sequence[str]) -> list[str]:
    counts = Counter(texts)
    return sorted(counts, key=lambda text: (-counts[text], text))


def makers_in(
    answers: Sequence[str], others: Sequence[str] = (), sites: Collection[str] = ()
) -> list[Maker]:
    """Most named first.

    `others` are further answers, which only show what words are ordinary. `sites` are the cited
    domains without their endings, which show where a name stops.
    """
    prose = [prose_of(answer) for answer in answers]
    phrases = [phrases_in(text) for text in prose]
    use = WordUse(phrases, prose, [prose_of(answer) for answer in others])
    families = _families(phrases, use)
    inside = _words_inside(families)
    makers = _with_lines_joined(families, inside)
    found = [
        _maker(family, inside, use, sites)
        for key, family in makers.items()
        if len(family.offered) >= _LEAST_OFFERED * len(family.answers)
        and not _is_feature(family, inside.get(key))
        and (len(answers) < _MANY_ANSWERS or _is_borne_out(family, sites))
    ]
    return sorted(found, key=lambda maker: (-maker.answers, maker.name))


def _families(phrases: Sequence[Sequence[Phrase]], use: WordUse) -> dict[str, _Family]:
    starts: dict[tuple[str, ...], int] = {}
    families: dict[str, _Family] = {}
    for at, answer in enumerate(phrases):
        named = []
        for one in answer:
            start = one.words[:2]
            if start not in starts:
                is_pair = len(start) == 2 and use.is_name(*start)
                starts[start] = 2 * is_pair if use.is_ordinary(start[0]) else 1
            if width := starts[start]:
                family = families.setdefault(_key(" ".join(start[:width])), _Family(width))
                family.uses.append((at, one))
                named.append((family, one))
        # An answer without a list offers whatever it names.
        has_list = any(one.leads for one in answer)
        for family, one in named:
            if one.leads or (not has_list and (one.in_sentence or len(one.words) > 1)):
                family.offered.add(at)
    return families


def _words_inside(families: dict[str, _Family]) -> dict[str, Counter[str]]:
    """For each word that follows a name, how often it follows each."""
    inside: dict[str, Counter[str]] = {}
    for key, family in families.items():
        for words, times in Counter(one.words for _, one in family.uses).items():
            for word in words[family.width :]:
                inside.setdefault(_key(word), Counter())[key] += times
    return inside


def _is_feature(family: _Family, follows: Counter[str] | None) -> bool:
    """Such as “OLED”, which is more often part of several makers' names than the start of one."""
    leading = sum(one.leads for _, one in family.uses)
    return follows is not None and len(follows) > 1 and follows.total() > leading


def _is_borne_out(family: _Family, sites: Collection[str]) -> bool:
    """Any word has a capital in a heading, so a rare one needs more: prose, a model or a site."""
    return (
        len(family.answers) >= _ENOUGH_TO_TELL
        or spelling(family.written(family.width)) in sites
        or any(one.in_sentence or not "".join(one.words).isalpha() for _, one in family.uses)
    )


def _with_lines_joined(
    families: dict[str, _Family], inside: dict[str, Counter[str]]
) -> dict[str, _Family]:
    """A name that often follows one other name, and hardly any else, is that maker's line."""
    makers = dict(families)
    for key, family in sorted(families.items()):
        if follows := inside.get(key):
            owner, times = max(follows.items(), key=lambda item: (item[1], item[0]))
            is_line = times >= _NEARLY_ALWAYS * follows.total() and 3 * times >= len(family.uses)
            if is_line and owner != key and owner in makers:
                makers[owner].lines += [makers.pop(key), *family.lines]
                makers[owner].offered |= family.offered
    return makers


def _has_digit(words: Sequence[str]) -> bool:
    return any(map(str.isdigit, "".join(words)))


def _name_width(family: _Family, inside: dict[str, Counter[str]], sites: Collection[str]) -> int:
    """A name goes on while its next word is nearly always the same, and is no model's."""
    widths = range(family.width, _LONGEST_NAME + 1)
    for width in widths:
        if spelling(family.written(width).replace("&", "and")) in sites:
            return width
    for width in widths:
        if (
            width > 1
            and len(family.answers) < _ENOUGH_TO_TELL
            and family.written(width)[-1].isalnum()
        ):
            return width
        following = Counter(" ".join(one.words[width : width + 1]) for _, one in family.uses)
        word, times = max(following.items(), key=lambda item: (item[1], item[0]))
        is_joined = word in ("&", "+", "de", "la") or family.written(width).endswith(("&", "+"))
        numbered = sum(_has_digit(one.words[width : width + 2]) for _, one in family.uses)
        is_model = 2 * numbered > len(family.uses) or len(inside.get(_key(word), ())) > 1
        if not word or times < _NEARLY_ALWAYS * len(family.uses) or (is_model and not is_joined):
            return width
    return _LONGEST_NAME


def _maker(
    family: _Family, inside: dict[str, Counter[str]], use: WordUse, sites: Collection[str]
) -> Maker:
    width = _name_width(family, inside, sites)
    name = family.written(width)
    models = [
        " ".join(one.words[width : width + 2])
        for _, one in family.uses
        if one.leads and len(one.words) > width
    ]
    spellings = {one.words[0] for _, one in family.uses}
    own = {at for at, _ in family.uses}
    lines = [line.written(line.width) for line in family.lines if not line.offered <= own]
    return Maker(
        name=name,
        answers=len(family.answers),
        models=tuple(_commonest(models)[:_MOST_MODELS]),
        lines=tuple(
            line
            for line in lines
            if len(line) >= _SHORTEST_LINE
            and not use.is_ever_lower_case(line)
            and line not in name.split()
        ),
        is_also_a_word=len(spellings) == 1 and all(map(use.is_ever_lower_case, name.split())),
        is_only_a_title=spelling(name) not in sites
        and not any(one.in_sentence or _has_digit(one.words) for _, one in family.uses),
    )


def lower_case_makers(items: Counter[str], answers: Sequence[str]) -> list[Maker]:
    """Of the names that open items, those of one word that nothing else shows to be ordinary."""
    names = [name for name in items if name[0].islower() and " " not in name and len(name) > 2]
    written = lower_case_words(list(map(prose_of, answers)) if names else [])
    return [
        Maker(name=name, answers=items[name], models=(), lines=(), is_also_a_word=False)
        for name in names
        if name not in LABEL_WORDS and ("." in name or written[name] <= 4 * items[name])
    ]


def makers_listed(lists: Sequence[Sequence[str]]) -> list[Maker]:
    """The same for brand lists, whose models count for a maker only as its aliases."""
    counts = Counter(name for listed in lists for name in listed)
    names = sorted(counts, key=lambda name: (-counts[name], name))
    by_words = {tuple(name.lower().split()): name for name in reversed(names)}
    # “Acme X1” and “Acme Pro 14” show a maker, where “Blue Fern” and “Blue Quay” do not.
    first_words = Counter(words[:1] for words in by_words)
    for name in names:
        first, _, model = name.partition(" ")
        if first_words[(first.lower(),)] > 1 and any(map(str.isdigit, model)):
            by_words.setdefault((first.lower(),), first)
    maker_of = {}
    for name in names:
        words = tuple(name.lower().split())
        starts = (by_words.get(words[:end]) for end in range(1, len(words)))
        maker_of[name] = next(filter(None, starts), name)
    answers = Counter(maker for listed in lists for maker in {maker_of[name] for name in listed})
    lines: dict[str, list[str]] = {maker: [] for maker in answers}
    for name, maker in maker_of.items():
        lines[maker] += [name] if name != maker else []
    return [
        Maker(name=name, answers=answers[name], models=(), lines=tuple(own), is_also_a_word=False)
        for name, own in lines.items()
    ]
