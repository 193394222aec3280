import csv
import json
from itertools import combinations

import pytest

from askagain.coding.brands.suggestions import untracked_brands
from askagain.coding.coder import Coder
from askagain.model.run import Listed, Run
from askagain.model.study import Settings, Study


def self_agreement(runs, engine, names, *, skip_empty=False):
    cells = {}
    for coded in Coder().code(runs, Study(settings=Settings(names=names))).runs:
        if coded.run.engine == engine and coded.brands is not None:
            cells.setdefault(coded.run.prompt, []).append(set(coded.brands))
    pairs = [pair for cell in cells.values() for pair in combinations(cell, 2)]
    values = [len(a & b) / len(a | b) if a | b else 1 for a, b in pairs if a | b or not skip_empty]
    return round(sum(values) / len(values), 4), len(values)


@pytest.mark.parametrize(
    ("engine", "names", "expected"),
    [
        ("claude", "exact", (0.4420, 74)),
        ("google_aio", "exact", (0.4986, 62)),
        ("claude", "folded", (0.4512, 75)),
        ("google_aio", "folded", (0.5103, 63)),
    ],
)
def test_state_of_geo(public_data, engine, names, expected):
    with (public_data / "state-of-geo-2026" / "scored.csv").open(encoding="utf-8") as file:
        runs = [
            Run(
                *(row[key] for key in ("question_id", "engine", "repeat_index", "status")),
                listed=tuple(map(Listed, json.loads(row["vendor_order_json"] or "[]"))),
            )
            for row in csv.DictReader(file)
        ]
    assert self_agreement(runs, engine, names, skip_empty=names == "exact") == expected


@pytest.fixture(scope="module")
def product_runs(public_data):
    paths = sorted((public_data / "ai-product-bench").rglob("*.jsonl"))
    records = [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
    return [
        Run(
            *(str(record[key]) for key in ("query_id", "model", "run")),
            listed=tuple(Listed(one.get("brand") or "") for one in record["products_mentioned"]),
            answer=record["response"],
        )
        for record in records
    ]


def test_ai_product_bench(product_runs):
    assert self_agreement(product_runs, "ChatGPT", "folded") == (0.4936, 396)
    assert self_agreement(product_runs, "Google AI Mode", "folded") == (0.6320, 396)


def test_most_suggestions_start_with_a_brand_that_the_data_lists(product_runs):
    listed = {one.name.casefold().split(" ")[0] for run in product_runs for one in run.listed}
    names = [name for name, _ in untracked_brands(product_runs, Study())]
    assert sum(name.casefold().split()[0] in listed for name in names) >= 0.8 * len(names) > 20
