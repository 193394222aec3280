"""Time must grow with the size of the input, and not with its square. In native Python."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from playwright.sync_api import Browser

from askagain.bridge.pastes import paste_read
from askagain.collect.rich_text import pasted_answer
from askagain.example.synthetic import csv_file
from askagain.export.text import text_lines
from askagain.model.problem import InputError
from askagain.model.reading import InputFile
from askagain.model.study import Brand, Study
from askagain.workspace import Workspace
from askagain.workspace.inputs import gather
from bench.harness import Figure

LENGTH = 10_000  # characters, and then four times as many
AT_MOST = 8  # linear growth gives up to 4, and quadratic growth 16
# Each is repeated to fill the text.
UNITS = [
    *" \n\ta1,.|*_[(<'\"\\#-:+/",
    *("[a](", "[a][", "![", "[1]", "](http", "**a", "1. ", "\n1. ", "\n- ", "\n ", "| a ", "\n|a|"),
    *(
        "<li>",
        "<a ",
        "<think>",
        "&a",
        "a.",
        "a@",
        "a,",
        "http://",
        "www.",
        "%4",
        "../",
        "'\\",
        "A ",
    ),
    *("Acme ", "Acme, ", "not ", "I could not find ", "best ", "brand", "$1", "e.g", "Sources:\n"),
    *("\ue200", "citeturn", "【", 'entity["', "image_group{", " +1", "é"),
]
STUDY = Study(target="Acme", brands=(Brand("Acme", domains=("acme.example",)), Brand("Birch")))
_ROW = {
    "prompt": "Which tool is best?",
    "engine": "ChatGPT",
    "date": "2026-03-02",
    "answer": "1. Acme is good.\n2. Birch is fine. ",
    "citations": "https://acme.example/",
}


def _opened(files, study=STUDY, views=("overview", "stance", "sentences", "sources")):
    with suppress(InputError):
        space = Workspace().open(*gather(files, study))
        for view in views:
            list(text_lines(space.result(view), study, None))


def _with(row):
    return [csv_file("runs.csv", ",".join(map(json.dumps, row)), [list(row.values())] * 2)]


def _in_cell(heading):
    return lambda text: _opened(_with(_ROW | {heading: _ROW.get(heading, "['") + text + "x"}))


def _in_file(name, start):
    return lambda text: _opened([InputFile(name, f"{start}{text}x\n".encode())], views=["site"])


PLACES: dict[str, Callable[[str], object]] = {
    **{f"a cell of {name}": _in_cell(name) for name in (*_ROW, "brands", "status", "topic")},
    "a heading": lambda text: _opened(_with(_ROW | {text.replace('"', ""): "yes"})),
    "a brand's name": lambda text: _opened(_with(_ROW), Study(target=f"A{text}x")),
    "a paste": lambda text: paste_read(f"Run 1: Acme, Birch\nRun 2: A{text}x", "runs"),
    "pasted rich text": lambda text: pasted_answer(f"<p><b>Acme</b> {text}x</p>", text),
    "JSON": _in_file("runs.json", '{"answer": "'),
    "robots.txt": _in_file("robots.txt", "User-agent: *\nDisallow: /"),
    "a sitemap": _in_file("sitemap.xml", "<urlset><url><loc>https://acme.example/"),
    "a log": _in_file(
        "access.log",
        '192.0.2.1 - - [02/Mar/2026:09:00:00 +0000] "GET / HTTP/1.1" 200 1 "-" "GPTBot',
    ),
}


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    with suppress(InputError):
        work(*arguments)
    return time.process_time() - started


def _growth(place: str, unit: str) -> Figure:
    def timed(length):
        return _seconds(PLACES[place], unit * (length // len(unit)))

    short, long = timed(LENGTH), timed(4 * LENGTH)
    if long > AT_MOST / 2 * short:  # again, in case a busy spell caused it
        short, long = min(short, timed(LENGTH + 9)), min(long, timed(4 * LENGTH + 36))
    return Figure(
        title=f"The worst of {len(PLACES) * len(UNITS):,} repetitive texts: {unit!r} in {place}",
        value=long,
        baseline=short,
        baseline_title="a quarter of its length",
        at_most=AT_MOST,
    )


def _with_brands(count: int) -> None:
    brands = tuple(Brand(f"Acme{n}x", domains=(f"acme{n}.example",)) for n in range(count))
    _opened(_with(_ROW), Study(target="Acme", brands=(*STUDY.brands, *brands)), ["overview"])


def measure(_browser: Browser) -> Iterator[Figure]:
    figures = [_growth(place, unit) for place in PLACES for unit in UNITS]
    yield max(figures, key=lambda one: one.value / one.baseline)
    yield Figure(
        title="The Overview with 20,000 brands",
        value=_seconds(_with_brands, 20_000),
        baseline=_seconds(_with_brands, 2_000),
        baseline_title="2,000 brands",
        at_most=15,
    )
