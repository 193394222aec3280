"""Tells ordinary words from names, by how the answers themselves write them."""

import re
from collections import Counter
from collections.abc import Sequence

from askagain.coding.brands.name_phrases import Phrase

# Common labels, for when there are too few answers to show that they are ordinary.
_WORDS = """
additional advantage air alternative analysis and answer availability avoid background based
battery benefit best bluetooth bonus bottom brand budget business buy buying capacity case category
caveat cheapest choice choose choosing classic comfort comparison compatibility con conclusion
connectivity consider consideration cost customer description design detail disadvantage disclaimer
display downside dr drawback durability ease easy eco editor end enterprise entry example factor
faq feature final fit for free friendly good guide high highlight honorable honourable how ideal
important insight integration key level life limitation line lite low material max mention method
mid mini model need next no non notable note of option other our overall overview performance pick
plan plus point premium price pricing pro product quality quick range rating reason recommendation
recommended reference resource result review runner scalability security series size small source
spec specification standout step strength summary support table takeaway team the thought tier tip
tl to tool top type ultra up use user value verdict warning warranty weakness weight what when
where who why winner yes you your
"""
LABEL_WORDS = frozenset(_WORDS.split())


def lower_case_words(texts: Sequence[str]) -> Counter[str]:
    written = Counter(" ".join(texts).split())
    found: Counter[str] = Counter()
    for text, times in written.items():
        if (word := text.strip('.,:;!?()*"“”')).islower():
            found[word] += times
    return found


class WordUse:
    """`near` is the prose of the answers in question, and `far` that of others in the study."""

    def __init__(
        self, phrases: Sequence[Sequence[Phrase]], near: Sequence[str], far: Sequence[str]
    ) -> None:
        self._text = " ".join(near)
        self._lower, self._lower_far = lower_case_words(near), lower_case_words(far)
        self._capitalised: Counter[str] = Counter()
        self._leading: Counter[str] = Counter()
        self._repeated_labels: Counter[str] = Counter()
        for answer in phrases:
            labels = Counter(one.words for one in answer if one.is_label)
            for one in answer:
                first = one.words[0].lower()
                self._leading[first] += one.leads
                self._repeated_labels[first] += one.leads and labels.get(one.words, 0) > 1
                if one.in_sentence:
                    self._capitalised.update({first, " ".join(one.words[:2]).lower()})

    def is_ever_lower_case(self, word: str) -> bool:
        return word.lower() in self._lower or word.lower() in self._lower_far

    def is_ordinary(self, word: str) -> bool:
        """A name keeps its capital inside a sentence. A label comes again with every item."""
        if re.search(r"-[a-z]{5}", word):
            return True
        word = word.lower()
        capitalised = self._capitalised[word]
        if len(word) < 2 or _is_listed(word) or self._lower[word] > capitalised:
            return True
        if capitalised:
            return False
        if 2 * self._repeated_labels[word] > self._leading[word]:
            return True
        parts = [part for part in word.split("-") if len(part) > 1]
        return all(map(self._is_known, parts)) or self._is_known(word)

    def is_name(self, first: str, second: str) -> bool:
        """Whether an ordinary word and the next are a name together, as in “Blue Harbour”."""
        pair = f"{first} {second}".lower()
        capitalised = self._capitalised[pair]
        return capitalised > 1 and capitalised > 2 * self._text.count(pair)

    def _is_known(self, word: str) -> bool:
        stem = re.sub(r"(?:s|ed|ing|ly)$", "", word)
        forms = (word, stem, f"{stem}s", f"{stem}e") if len(stem) > 3 else (word,)
        return any(_is_listed(form) or self.is_ever_lower_case(form) for form in forms)


def _is_listed(word: str) -> bool:
    return word in LABEL_WORDS or word.removesuffix("s") in LABEL_WORDS
