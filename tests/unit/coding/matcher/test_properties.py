import random
import re
import unicodedata
from dataclasses import replace

import pytest

from askagain.coding.brands.suggestions import likely_duplicates, untracked_brands
from askagain.coding.citations.urls import page_of
from askagain.coding.coder import Coder
from askagain.coding.matcher import blocks, candidates, folded_text
from askagain.model.problem import InputError
from askagain.model.run import Listed, Run
from askagain.model.study import Brand, Override, Settings, Study

NAMES = ["Ab", "Ab Cd", "Cd Ef", "Abcdefghij", "Éß", "X", "Q+", "Юг", "小米", "米店", "Ef Ab Cd"]
WORDS = [
    *NAMES,
    "ab",
    "CD",
    "ef",
    "ess",
    "e\u0301ß",
    "юг",
    "Ａｂ",
    "Abcdefghiz",
    "亘",
    "ж",
    "7",
    "z",
]
BREAKS = [" ", " ", " ", "", "-", "\xa0", ", ", "\n", "’", "_", "🚀", "\xad"]


def naive_mentions(text, names):
    """Tries every name at every place of a copy folded character by character."""

    def plain(chars):
        for place, char in enumerate(chars):
            for part in unicodedata.normalize("NFKD", char.casefold()):
                if not unicodedata.combining(part) and part != "\xad":
                    yield part, place

    pairs = list(plain(text))
    folded = "".join(char for char, _ in pairs)
    places = [place for _, place in pairs] + [len(text)]
    letter, hits = "[a-z0-9а-я]", []
    for name in names:
        key = "".join(char for char, _ in plain(name))
        pattern = "(?:-| {0,2})".join(map(re.escape, key.split()))
        pattern = f"(?<!{letter})" * bool(re.match(letter, key)) + pattern
        pattern += f"(?!{letter})" * bool(re.match(letter, key[-1]))
        for match in re.finditer(f"(?=({pattern}))", folded):
            hits.append((places[match.start(1)], -places[match.end(1)], name))
    hits.sort()
    return [
        (name, start, -end)
        for at, (start, end, name) in enumerate(hits)
        if all(-earlier_end <= start for _, earlier_end, _ in hits[:at])
    ]


def random_runs(rng, count, words=WORDS, breaks=BREAKS):
    def text():
        return "".join(rng.choice(words) + rng.choice(breaks) for _ in range(rng.randrange(14)))

    return [Run("p", "e", str(number), answer=text()) for number in range(count)]


@pytest.mark.parametrize("indexed", [False, True])
def test_matches_agree_with_a_naive_matcher(indexed, monkeypatch):
    monkeypatch.setattr(candidates, "_INDEX_FROM", 0 if indexed else 10**9)
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 9_000)
    monkeypatch.setattr(folded_text, "_SLICE", 1_000)
    runs = random_runs(random.Random(int(indexed)), 1_200)
    coding = Coder().code(runs, Study(brands=tuple(map(Brand, NAMES))))
    for run, coded in zip(runs, coding.runs, strict=True):
        expected = naive_mentions(run.answer, NAMES)
        assert [one[:3] for one in coding.mentions(run)] == expected, run.answer
        assert coded.brands == tuple(dict.fromkeys(name for name, _, _ in expected))
    assert {brand for coded in coding.runs for brand in coded.brands} == set(NAMES)


MARKUP = [*BREAKS, "\n1. ", "\n2. **", "\n  1) ", " / ", ".com ", " https://a.org/", " not find "]


def test_an_answer_is_coded_the_same_among_any_others():
    runs = random_runs(random.Random(3), 300, breaks=MARKUP)
    runs = [run._replace(citations=()) for run in runs]
    study = Study(brands=tuple(map(Brand, NAMES)))
    assert Coder().code(runs, study).runs == [Coder().code([run], study).runs[0] for run in runs]


def random_study(rng, runs):
    names = rng.sample(NAMES, 8)
    brands = [
        Brand(names[0], (names[1],), ("a.org",)[: rng.randrange(2)]),
        Brand(names[2], parent=rng.choice([None, names[0]]), case_sensitive=rng.random() < 0.5),
        Brand(names[3], tuple(names[4 : rng.randrange(4, 7)]), exclusions=(names[7],)),
    ]
    decisions = ["mentioned", "not_mentioned", "recommended"]
    overrides = [Override(rng.choice(runs).key, names[0], rng.choice(decisions), "")]
    settings = Settings(
        brand_source=rng.choice(["auto", "answer"]),
        roll_up=rng.random() < 0.5,
        first_mention_order=rng.random() < 0.5,
    )
    return Study(
        target=names[0],
        brands=tuple(brands[: rng.randrange(4)]),
        overrides=tuple(overrides[: rng.randrange(2)]),
        settings=settings,
    )


def test_coding_again_equals_coding_afresh(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 2_000)
    rng = random.Random(4)
    runs = random_runs(rng, 160, breaks=MARKUP)
    runs[::5] = [run._replace(listed=(Listed(rng.choice(WORDS)),)) for run in runs[::5]]
    coder, study = Coder(), Study()
    for step in range(60):
        part = rng.choice(["brands", "overrides", "settings", "target"])
        study = replace(study, **{part: getattr(random_study(rng, runs), part)})
        given = runs[: 100 + step // 10 * 12]
        again, afresh = coder.code(given, study), Coder().code(given, study)
        assert again.runs == afresh.runs
        assert (again.notes, again.problems) == (afresh.notes, afresh.problems)
        assert again.mentions(given[step]) == afresh.mentions(given[step])


JUNK = [
    *'\0\ud800\u0301\u3099\u200d\ufe0fﷺ™ßİ한ｶ.,-\\&+#*_[]()<>!@:/%?"\n\t 1aA',
    "://",
    "www.",
    "xn--",
]


def test_arbitrary_text_gives_a_result_or_a_problem():
    rng = random.Random(5)

    def junk(most):
        return "".join(rng.choices([*JUNK, "https://", ".com", "\n1."], k=rng.randrange(most)))

    coded = 0
    for _ in range(250):
        brand = Brand(junk(5), (junk(4),), exclusions=(junk(6),))
        text = junk(30) + brand.name + junk(10)
        runs = [Run("p", "e", "1", answer=text), Run("p", "e", "2", listed=(Listed(junk(6)),))]
        page_of("https://" + junk(8))
        likely_duplicates({junk(9): 1, junk(9): 2})
        untracked_brands(runs, Study())
        try:
            Coder().code([], Study(brands=(Brand("A", domains=(junk(6),)),)))
        except InputError as error:
            assert error.problems[0].column == "brands[0].domains"  # noqa: PT017
        try:
            coding = Coder().code(runs, Study(brands=(brand,), target=brand.name))
        except InputError:
            continue
        coded += 1
        assert all(0 <= one.start < one.end <= len(text) for one in coding.mentions(runs[0]))
    assert coded > 100
