import random
from collections import Counter
from datetime import date
from itertools import combinations
from statistics import mean

import pytest

from askagain.ingest.reader import Reader
from askagain.ingest.settings import ReadingSettings
from askagain.model.reading import InputFile, ReadError
from askagain.model.study import FileOptions, Study
from reading import brands, codes, names, read, refusal, sample

HEAD = "prompt,engine,run,date,brands\n"
WEEK = HEAD + "p,E,1,2026-03-02,A\np,E,2,2026-03-02,B\n"
RUNS = "prompt_id,engine,run,status,brands\np1,Alpha,1,ok,A\np1,Alpha,2,ok,B\np1,Alpha,3,ok,\n"


def test_next_week_adds_and_the_overlap_counts_once():
    reading = read(WEEK, HEAD + "p,E,2,2026-03-02,B\np,E,1,2026-03-09,C\n")
    assert brands(reading) == [["A"], ["B"], ["C"]]
    assert reading.reports[1].set_aside == {"same run as in another file": 1}


def test_one_key_with_different_contents_asks():
    one, other = "r1,A\nr2,B", "r2,C\nr1,A"
    error = refusal(one, other)
    (problem,) = error.problems
    assert (problem.file, problem.row) == ("b", 1) and "row 2 of a" in problem.message
    assert {"day", "repeated_keys"} <= {guess.option for guess in error.reports[1].guesses}
    assert len(read(one, other, day=date(2026, 3, 9)).runs) == 4
    separate = read(one, other, repeated_keys="separate")
    assert [run.run for run in separate.runs] == ["r1", "r2", "r2 (2)", "r1 (2)"]


def test_keys_that_a_bar_would_blur():
    assert "told" in refusal("prompt,engine,run,brands\na,b|c,1,A\na|b,c,1,A").problems[0].message


@pytest.mark.parametrize("clock", ["", "T{:02}:00:00Z"])
def test_unnumbered_runs_survive_overlapping_exports(clock):
    generator = random.Random(1)
    rows = [
        f"p{prompt},E,2026-03-{day:02}{clock.format(hour)},{generator.choice('AB')}\n"
        for day in range(1, 9)
        for hour in range(3)
        for prompt in range(2)
    ]
    head = "prompt,engine,time,brands\n"
    whole = {run.key: names(run) for run in read(head + "".join(rows)).runs}
    for start, end in ((12, 27), (6, 48), (18, 18)):
        parts = [head + "".join(rows[:end]), head + "".join(rows[start:])]
        for files in (parts, parts[::-1]):
            assert {run.key: names(run) for run in read(*files).runs} == whole


def test_row_order_changes_no_run():
    head, *rows = sample("runs.csv").decode().splitlines()
    expected = {run.key: run.listed for run in read(sample("runs.csv")).runs}
    for seed in range(5):
        random.Random(seed).shuffle(rows)
        assert {run.key: run.listed for run in read("\n".join([head, *rows])).runs} == expected


def test_citations_join_in_either_order():
    runs = RUNS + "p1,Alpha,4,timeout,\np1,Beta,1,ok,A\n"
    for files in ((runs, sample("citations.csv")), (sample("citations.csv"), runs)):
        cited = [run.citations and len(run.citations) for run in read(*files).runs]
        assert cited == [2, (), 1, None, None]


def test_citations_leave_other_weeks_uncaptured():
    cited = "prompt,engine,run,date,url\np,E,1,2026-03-02,https://a.example/\n"
    reading = read(WEEK, WEEK.replace("03-02", "03-09"), cited)
    assert [run.citations for run in reading.runs] == [("https://a.example/",), (), None, None]


def test_citations_that_fit_no_run_or_two():
    stray = (
        sample("citations.csv") + b"p9,Alpha,1,https://a.example/\np9,Alpha,1,https://b.example/\n"
    )
    reading = read(RUNS, stray)
    assert reading.reports[1].set_aside == {"no matching run": 2}
    assert codes(reading) == ["unmatched"]
    undated = "prompt,engine,run,url\np,E,1,https://a.example/\n"
    error = refusal(WEEK, WEEK.replace("03-02", "03-09"), undated)
    assert error.problems[0].code == "ambiguous_join"


def test_rows_of_brands_fill_in_runs_and_never_double_them():
    rows = "prompt_id,engine,run,brand,rank\np1,Alpha,1,A,1\np1,Alpha,2,B,3\n"
    reading = read(rows, RUNS)
    assert brands(reading) == [["A"], ["B"], []]
    assert reading.runs[1].listed[0].position == 3
    assert refusal(RUNS, rows.replace("B,3", "C,3")).problems[0].code == "repeated_key"


def test_engine_names_apply_before_runs_are_compared():
    reading = read(WEEK, WEEK.replace(",E,", ",e-web,"), study=Study(engine_names={"e-web": "E"}))
    assert [run.engine for run in reading.runs] == ["E", "E"]


def test_only_new_or_changed_files_are_read_and_a_failure_spoils_nothing():
    reader, steps = Reader(), []
    one, two, bad = (
        InputFile("1", RUNS.encode()),
        InputFile("2", sample("citations.csv")),
        InputFile("3", b"%PDF-"),
    )

    def started(opened, **study):
        steps.clear()
        settings = ReadingSettings.of(Study(**study))
        reading = reader.read(opened, settings, lambda step, _done: steps.append(step))
        return sorted(set(steps)), reading

    _, alone = started([one])
    assert started([one, two])[0] == ["Reading 2"]
    with pytest.raises(ReadError) as caught:
        started([one, two, bad])
    assert [report.name for report in caught.value.reports] == ["1", "2", "3"]
    assert started([one]) == ([], alone)
    assert started([one, two])[0] == ["Reading 2"]
    assert started([one, two], files={"1": FileOptions(separator=",")})[0] == ["Reading 1"]


def test_later_files_inherit_the_layout_and_keep_their_own_choices():
    weeks = [f"q,date,who\np,0{day}/04/2026,A\n" for day in (1, 2, 3)]
    first = FileOptions(date_format="dmy", columns={"prompt": "q", "brands": "who"})
    reading = read(*weeks, study=Study(files={"a": first, "c": FileOptions(date_format="mdy")}))
    assert [str(run.time) for run in reading.runs] == ["2026-04-01", "2026-04-02", "2026-03-04"]
    assert [names(run) for run in reading.runs] == [["A"]] * 3


def mean_jaccard(runs, engine, fold):
    cells = {}
    for run in runs:
        if run.status == "ok" and run.engine == engine:
            cells.setdefault(run.prompt, []).append({fold(name) for name in names(run)})
    pairs = [pair for sets in cells.values() for pair in combinations(sets, 2)]
    return round(mean(len(a & b) / len(a | b) if a | b else 1 for a, b in pairs), 4), len(pairs)


@pytest.mark.parametrize(
    "columns", [{}, {"prompt": "question_id", "run": "repeat_index", "brands": "vendor_order_json"}]
)
def test_state_of_geo(public_data, columns):
    paths = sorted((public_data / "state-of-geo-2026").glob("*.csv"), reverse=bool(columns))
    reading = read(*(path.read_bytes() for path in paths), study=Study(columns=columns))
    assert Counter(run.status for run in reading.runs) == {"ok": 808, "no_aio": 27, "api_error": 18}
    assert sum(len(run.citations or ()) for run in reading.runs) == 10_797
    assert len(reading.roster) == 280 and not reading.problems
    assert mean_jaccard(reading.runs, "claude", str.casefold) == (0.4512, 75)


def test_ai_product_bench(public_data):
    paths = sorted((public_data / "ai-product-bench").rglob("*.jsonl"))
    runs = read(*(path.read_bytes() for path in paths)).runs
    assert len(runs) == 792 and {run.model for run in runs} == {""}
    assert mean_jaccard(runs, "ChatGPT", str.casefold) == (0.4936, 396)
    assert mean_jaccard(runs, "Google AI Mode", str.casefold) == (0.6320, 396)
