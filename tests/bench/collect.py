"""Saving one more answer into a study of 2,000 that were collected by hand."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser

from askagain.collect.file import FILE_NAME, Collected
from askagain.example.synthetic import synthetic_study
from askagain.model.reading import InputFile
from askagain.workspace import Workspace
from bench.harness import Figure, ready_page
from bench.timing import show, timed, write_inputs
from e2e.driving import pick, settle, visit

RUNS = 2_000
SAVES = 7
ENTER = """document.getElementById("field-answer")
  .dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }))"""


def measure(browser: Browser) -> Iterator[Figure]:
    files, study = synthetic_study()
    runs = [run for run in Workspace().open(files, study).loaded.reading.runs if run.answer]
    lines = []
    for number in range(RUNS):
        run = runs[number % len(runs)]
        collected = Collected(
            prompt_id=run.prompt,
            engine=run.engine,
            run=str(number + 1),
            timestamp=run.time.isoformat(),
            answer="\n".join([run.answer, *(run.citations or ())]),
        )
        lines.append(collected.line())
    file = InputFile(FILE_NAME, b"".join(lines))
    with tempfile.TemporaryDirectory() as name, ready_page(browser) as page:
        paths = write_inputs(Path(name), [file], replace(study, synthetic=False, overrides=()))
        visit(page, "Open")
        started = time.perf_counter()
        pick(page, *paths)
        opening = time.perf_counter() - started
        show(page, "collect")
        saves = []
        for number in range(SAVES):
            page.get_by_label("Answer", exact=True).fill(f"{runs[number].answer} {number}")
            settle(page)
            saves.append(timed(page, ENTER))
        if f"{RUNS + SAVES:,} runs" not in page.inner_text("header"):
            raise RuntimeError(page.inner_text("main"))
    yield Figure(
        title=f"Saving an answer into {RUNS:,} collected runs, to the next prompt",
        value=statistics.median(saves),
        baseline=opening,
        baseline_title="opening that study",
        at_most=0.1,
    )
