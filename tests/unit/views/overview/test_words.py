"""What the Overview says and offers, on worked cases and on the synthetic study."""

import re
from dataclasses import replace
from datetime import date

import pytest

from askagain.analysis.caveats import caveats
from askagain.analysis.steps import next_steps
from askagain.analysis.unsettled import study_advice
from askagain.answers.text import AnswerText
from askagain.dataset.counting import rows_behind
from askagain.dataset.scope import ALL_DAYS
from askagain.example.synthetic import synthetic_study
from askagain.model.reading import InputFile
from askagain.model.result import Finding
from askagain.model.study import Brand, Filters, Period, Prompt, Study, Trial
from askagain.model.wording import ordinal
from askagain.study.file import study_from_json
from askagain.views.overview.view import overview
from askagain.views.registry import OVERVIEW
from askagain.words import sentence
from askagain.words.locale import share
from askagain.workspace import Workspace
from builders import coded, dataset

BRANDS = tuple(map(Brand, "ABC"))


def asked(prompt, *lists, **fields):
    return [coded(brands, prompt, run=at, **fields) for at, brands in enumerate(lists)]


def viewed(runs, **study):
    data = dataset(runs, **{"target": "A", "brands": BRANDS, **study})
    return replace(overview(data, {}), caveats=tuple(caveats(data, OVERVIEW.shows)))


def said(result):
    return list(map(sentence, result.summary))


def remarks(result):
    return " ".join(map(sentence, result.remarks))


def offers(result):
    notices = [block for block in (*result.caveats, *result.blocks) if isinstance(block, Finding)]
    return {action.label: action.edit for notice in notices for action in notice.actions}


def opened(text, **study):
    return Workspace().open([InputFile("runs.csv", text.encode())], Study(**study))


@pytest.fixture(scope="module")
def example():
    return Workspace().open(*synthetic_study())


def test_the_planted_story_is_found(example):
    headline, chatgpt, gemini, perplexity, *_ = said(example.result("overview"))
    assert headline.startswith("Tallyvane is gaining on ChatGPT and Perplexity")
    assert "“tax”" in headline and len(headline.split()) <= 16
    assert "Up " in chatgpt and "Up " in perplexity and "New model" in gemini
    planted = {"crawler:PerplexityBot", "page:toolpicks.example/best/tax"}
    assert planted < {step.id for step in next_steps(example.loaded.filtered)}
    assert study_advice(example.loaded.filtered)[-1].values["brand"] == "Oxbill"


def test_a_lost_prompt_becomes_a_target_and_leaves_the_controls():
    trial = Trial(targets=("p2",), controls=("p1", "p3"))
    edit = offers(viewed(asked("p1", "B", "B", "B"), trial=trial))["Make it a trial's target"]
    assert edit == {"trial": {"targets": ("p2", "p1"), "controls": ("p3",)}}


def test_with_no_trial_the_edit_is_a_whole_one():
    edit = offers(viewed(asked("p1", "B", "B", "B")))["Make it a trial's target"]
    plain = {key: list(v) if isinstance(v, tuple) else v for key, v in edit["trial"].items()}
    assert study_from_json({"trial": plain}).trial == Trial(targets=("p1",)) and "margin" in plain


def test_equal_rates_share_the_better_rank_and_a_wide_range_is_no_place():
    result = viewed(asked("p1", "ABC", "AB", "C", "C") + asked("p2", "C", "C"))
    assert result.tables["standing"].data["rank"][:] == [1, 2, 2]
    assert re.fullmatch(r"On e1, A is named in 25% of 6 answers \(likely [^)]*\).", said(result)[1])


def test_a_target_that_is_never_named_gets_no_rank_in_words():
    result = viewed(asked("p1", "B", "B", "C"))
    assert said(result)[0] == "No answer names A" and "That is" not in said(result)[1]
    assert "No answer here names A" in remarks(result)


def test_one_stray_run_of_a_new_model_is_not_the_headline():
    runs = asked("p1", "A", "A", "B", "A", model="old", time=date(2026, 3, 2))
    runs += asked("p1", "B", model="new", time=date(2026, 3, 4))
    assert "named in 75% of answers" in said(viewed(runs))[0]


def test_a_narrow_market_is_offered_and_the_findings_keep_to_it():
    runs = asked("p1", "AB", "B", "B", details={"topic": "ours"})
    runs += asked("p2", "C", "C", details={"topic": "ours"})
    for prompt in ("p3", "p4"):
        runs += asked(prompt, *"C" * 9, cites=["pots.example/x"], details={"topic": "pots"})
    result = viewed(runs)
    assert "only 1 of 4 prompts" in remarks(result) and "flatters" in remarks(result)
    assert offers(result)["Focus on its 1 topic"] == {"filters": {"topic": ("ours",)}}
    assert offers(result)["Focus on the 1 prompt"] == {"filters": {"prompt": ("p1",)}}
    assert "pots" not in " ".join(said(result))


def test_with_no_rival_tracked_those_of_the_targets_prompts_stand_in():
    runs = asked("p1", "AB") + asked("p2", *["CDEFGHIJ"] * 3)
    assert list(viewed(runs, brands=()).tables["rivals"].data["rival"]) == ["B"]


def test_an_empty_period_offers_all_days():
    runs = asked("p1", "A", time=date(2026, 3, 2))
    needs = viewed(runs, period=Period(date(2026, 5, 1), date(2026, 5, 7))).needs
    assert needs.actions[0].edit == ALL_DAYS


def test_first_mention_order_is_one_click():
    space = opened(
        "answer\nTry Birch or Acme.\nAcme wins.\n", target="Acme", brands=(Brand("Birch"),)
    )
    edit = offers(space.result("overview"))["Rank by first mention"]
    study = space.loaded.study
    space.open(
        space.loaded.files, replace(study, settings=replace(study.settings, **edit["settings"]))
    )
    ours = space.result("overview").tables["standing"].row(0)
    assert (ours["brand"], ours["mean_position"], ours["first_rate"]) == ("Acme", 1.5, 0.5)


@pytest.mark.parametrize("filters", [Filters(), Filters(branded=True), Filters(engines=("x",))])
@pytest.mark.parametrize("target", [None, "Acme", "Nobody"])
@pytest.mark.parametrize("text", ["brands\nAcme|Birch\n", "prompt,answer\nIs Acme good?,Yes\n"])
def test_the_barest_inputs_get_findings_or_a_reason(text, target, filters):
    result = opened(text, target=target, filters=filters).result("overview")
    assert bool(said(result)) != bool(result.needs)
    assert not any("None" in one or "  " in one or " ." in one for one in said(result))


def test_only_all_reads_100_percent():
    assert list(map(share, (0, 0.004, 0.125, 0.996, 1))) == [
        "0%",
        "under 1%",
        "13%",
        "over 99%",
        "100%",
    ]
    assert list(map(ordinal, (1, 2, 3, 11, 13, 22))) == [
        "1st",
        "2nd",
        "3rd",
        "11th",
        "13th",
        "22nd",
    ]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Two stand out. Acme is cheap! Birch is not.", "Acme is cheap!"),
        ("Top:\n12. **Acme** – fast, e.g. on tax.\n13. Birch", "Acme – fast, e.g. on tax."),
        (
            "- [Acme Inc.](https://a.example/x) Wins at 4.5 stars.([Site][1])",
            "Acme Inc. Wins at 4.5 stars.",
        ),
        ("Birch vs. Acme is close [2]. Pick one.", "Birch vs. Acme is close."),
        ("Birch 4.6(429)Acme is run together.Pros: none", "Acme is run together."),
        ("安いです。Acmeは速いです。次へ。", "Acmeは速いです。"),
    ],
)
def test_the_sentence_around_a_name(answer, expected):
    start = answer.index("Acme")
    assert AnswerText(answer).sentence(start, start + 4) == expected


def test_sentences_count_once_an_answer_and_open_one():
    text = "answer\nAcme is fast. Acme is fast.\nACME IS FAST. Acme!\nAcme costs more.\n"
    space = opened(text, target="Acme")
    table = space.result("sentences").tables["sentences"]
    assert list(zip(table.data["sentence"], table.data["runs"], strict=True)) == [
        ("Acme is fast.", 2),
        ("Acme costs more.", 1),
    ]
    facts = space.loaded.filtered.facts
    [behind] = facts.coded(rows_behind(facts, table.basis(1, table.columns[1])))
    assert behind.run.answer == "Acme costs more."


def test_a_recommendation_column_is_counted():
    space = opened(
        "run,brand,recommended\n1,Acme,yes\n2,Acme,no\n3,Birch,yes\n4,Acme,no\n", target="Acme"
    )
    assert said(space.result("stance"))[0] == "Of the answers that name Acme, 33% recommend it."
    assert space.result("overview").tables["standing"].row(0)["recommended_rate"] == 0.25


def test_an_answers_sentiment_is_counted_and_a_rivals_is_not():
    text = "run,brands,sentiment\n1,Acme,Positive\n2,Acme,positive\n"
    text += "3,Acme,negative\n4,Birch,negative\n"
    space = opened(text, target="Acme")
    table = space.result("sentences").tables["sentiment"]
    assert [(row["sentiment"], row["hits"], row["runs"]) for row in table.rows()] == [
        ("positive", 2, 3),
        ("negative", 1, 3),
    ]
    by_brand = opened("run,brand,sentiment\n1,Birch,negative\n1,Acme,positive\n", target="Acme")
    assert "sentiment" not in by_brand.result("sentences").tables


def test_a_rank_leads_where_the_answers_support_it():
    result = viewed(asked("p1", *["ABC"] * 10, *["AC"] * 5, *["BC"] * 5, *["C"] * 40))
    assert said(result)[1].endswith("That is 2nd or 3rd of 3 brands.")


def test_the_maker_of_a_compared_product_is_no_brand_to_track():
    def advised(rival):
        text = "answer\n" + "Most people choose Acme or Oxbill. Both are fine.\n" * 4
        space = opened(text, target="Acme", brands=(Brand(rival),))
        return "Oxbill" in {one.values.get("brand") for one in study_advice(space.loaded.filtered)}

    assert advised("Birch") and not advised("Oxbill Ledger Pro")


def test_a_rate_from_few_prompts_is_not_the_headline():
    wide = [coded("A" if at < 2 else "B", f"p{at}", "wide") for at in range(20)]
    thin = [coded("A", f"p{at}", "thin") for at in range(2)]
    headline, *cards = said(viewed([*wide, *thin]))
    assert "100%" not in headline and "On thin, A is named in 100% of 2 answers" in cards[0]


@pytest.mark.parametrize("roster", [(), (Prompt("q7"), Prompt("q8"))])
def test_prompts_without_wording_are_told_and_the_sheet_that_is_asked_for_mends_them(roster):
    runs = InputFile("runs.csv", b"prompt_id,run,brands\nq7,1,Birch\nq7,2,Birch\nq8,1,Acme|Birch\n")
    sheet = InputFile("words.csv", b"prompt id,prompt text\nq7,Which is best?\nq8,Who is cheap?\n")

    def told(*files):
        result = Workspace().open(files, Study(target="Acme", roster=roster)).result("overview")
        return " ".join([*result.tables["steps"].data["advice"], remarks(result)])

    assert "no wording for 2 prompts" in told(runs) and "“prompt text”" in told(runs)
    assert "no wording" not in told(runs, sheet) and "“Which is best?”" in told(runs, sheet)


def test_a_rate_that_counting_the_answers_would_not_give_says_why():
    # One prompt of two names A, but only one answer of four.
    uneven = viewed([*asked("p1", "A"), *asked("p2", "B", "B", "B")])
    assert "50%" in said(uneven)[0] and "Each prompt counts equally" in remarks(uneven)
    assert "equally" not in remarks(viewed([*asked("p1", "A"), *asked("p2", "B")]))


@pytest.mark.parametrize(
    ("others", "evidence"),
    [
        (5, "It is named in 12 of 12 answers to prompts on which Quillo appears."),
        (29, "It is named in 6 of 6 answers to prompts on which Quillo is named most."),
    ],
)
def test_an_untracked_brand_is_counted_on_the_prompts_that_its_step_names(others, evidence):
    lists = [("p1", "Quillo|Oxbill")] * 6 + [("p2", "Quillo|Oxbill")] + [("p2", "Oxbill")] * others
    rows = "".join(f"{prompt},{at},{brands}\n" for at, (prompt, brands) in enumerate(lists))
    brands = (Brand("Quillo"), Brand("Wren"))
    data = opened(f"prompt_id,run,brands\n{rows}", target="Quillo", brands=brands).loaded.filtered
    assert sentence(study_advice(data)[0]) == evidence
