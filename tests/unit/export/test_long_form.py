import csv
import io
import json
import random

import pytest

from askagain.export.csv_output import result_csv
from askagain.export.long_form import long_form_csv
from askagain.model.reading import InputFile
from askagain.model.study import Brand, Settings, Study
from askagain.workspace import Workspace

NAMES = ["Quillo", "Fern, Inc.", "+Plus", "'-Odd", "小米", 'Moss "M"', "None", "A;B"]
BRANDS = (Brand("Quillo", domains=("quillo.example",)), Brand("Fernpad"), Brand("Reed"))
REDIRECT = "https://vertexaisearch.cloud.google.com/grounding-api-redirect/"
URLS = ["https://quillo.example/a?utm_source=x", "https://b.example/x,y|z", "https://c.example"]
TIMES = ["2026-03-02", "2026-03-03T23:30:00-08:00", "2026-03-10T09:00:00.250000"]


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return InputFile("runs.csv", text.getvalue().encode())


def heads(rng):
    for prompt in ("p1", "-p 2"):
        for engine in ("North", "=South"):
            for run in range(3):
                yield {
                    "prompt_id": prompt,
                    "prompt_text": f"@which\n{prompt}?",
                    "engine": engine,
                    "run": run,
                    "time": rng.choice(TIMES),
                    "model": rng.choice(["m1", "m1", "m2"]),
                    "status": rng.choice(["ok"] * 5 + ["timeout"]),
                    "locale": rng.choice(["de", ""]),
                }


def listed_runs(rng):
    def cited():
        sources = [{"url": url, "title": "Page"} for url in URLS]
        sources += [{"url": f"{REDIRECT}a", "title": "quillo.example"}, {"url": f"{REDIRECT}b"}]
        return rng.choices(sources, k=rng.randint(0, 4))

    rows = [
        head | {"brands": rng.sample(NAMES, rng.randint(0, 4)), "citations": cited()}
        for head in heads(rng)
    ]
    return InputFile("runs.json", json.dumps(rows).encode())


def positioned_runs(rng):
    def entity(name):
        absence = rng.choice([""] * 5 + ["truncated", "not_mentioned"])
        return {
            "entity_id": name,
            "raw_position": "" if absence else rng.choice([1, 2, 2, 5, ""]),
            "set_member": int(not absence),
            "absence_state": absence,
            "recommended": rng.randint(0, 1),
        }

    return as_csv([head | entity(name) for head in heads(rng) for name in rng.sample(NAMES, 4)])


def answered_runs(rng):
    texts = [
        "1. Reed\n2. Quillo\n\nOr Fernpad.",
        "Fernpad beats [Quillo](https://quillo.example/a).",
        "1. Something else\n2. Another thing",
        "Nothing fits.",
    ]
    return as_csv([head | {"answer": rng.choice(texts)} for head in heads(rng)])


def codings(space):
    return {
        entry.coded.run.key: (*entry.coded[1:-1], entry.coded.run.status, entry[1:])
        for entry in space.loaded.everything.entries
    }


@pytest.mark.parametrize("make", [listed_runs, positioned_runs, answered_runs])
@pytest.mark.parametrize(
    "rules", [{}, {"ordered": True}, {"first_mention_order": True}, {"names": "exact"}], ids=str
)
def test_the_export_reads_back_to_the_same_runs_and_results(make, rules):
    settings = Settings(resamples=100, **rules)
    study = Study(target="Quillo", brands=BRANDS, settings=settings)
    for seed in range(3):
        first = Workspace().open([make(random.Random(seed))], study)
        exported = b"".join(long_form_csv(first.loaded.everything, {"items": "brands"}))
        second = Workspace().open([InputFile("long.csv", exported)], study)
        assert codings(second) == codings(first)
        for view in ("stability", "agreement", "report"):
            assert result_csv(second.result(view)) == result_csv(first.result(view))


def test_the_rows_of_a_tie_an_empty_run_and_a_failure():
    source = b"run,status,brands\n1,ok,A|B = C|D\n2,ok,\n3,timeout,\n"
    space = Workspace().open([InputFile("a.csv", source)], Study(settings=Settings(ordered=True)))
    exported = b"".join(long_form_csv(space.loaded.everything, {"k": 3})).decode("utf-8-sig")
    keys = ("run_id", "status", "entity_id", "raw_position", "tie_group", "policies")
    assert [[row[key] for key in keys] for row in csv.DictReader(io.StringIO(exported))] == [
        ["1", "ok", "A", "1", "", "k=3"],
        ["1", "ok", "B", "2", "2", ""],
        ["1", "ok", "C", "2", "2", ""],
        ["1", "ok", "D", "4", "", ""],
        ["2", "ok", "", "", "", "k=3"],
        ["3", "timeout", "", "", "", "k=3"],
    ]
