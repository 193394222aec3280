"""What the answers say of a brand: the sentences that name it, and any verdict in the data."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from askagain.dataset.cells import Dataset
from askagain.dataset.scope import Sample, period_of, scope_of
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Focus, Result
from askagain.model.run import CodedRun
from askagain.model.table import Column, Link, Mapped, Row, Table
from askagain.model.wording import counted
from askagain.views.common import needs
from askagain.views.common.columns import ENGINE, count
from askagain.views.overview.words import during, on
from askagain.views.registry import SENTENCES

_REACH = 400  # characters either side of a name
_LEAST_WORDS = 3  # fewer are a heading or a bare name, which says nothing
_END = re.compile(
    # Not after a list's number, an initial or a short form such as “Inc.” or “vs.”
    r"[.!?](?<!\b\w.)(?<!\b\d\d.)(?<!\b(?:vs|Co|St|No).)(?<!\b(?:Inc|Ltd).)"
    r"[)\"”*]*\s+(?=[^a-z\s])|[。！？]"
    # Text that is taken from a web page often runs its lines together.
    r"|\.(?<=[a-z)]\.)(?=[A-Z][A-Za-z]+[ :])|\)(?=[A-Z][A-Za-z])"
)
_REFERENCE = re.compile(
    r" ?(?:\(\[.*?\](?:\[\d+\]|\([^()]*\))\)|(?<!\])\[\d+(?:, ?\d+)*\](?:\[\d+\])*|【.*?】)"
)
_LINK = re.compile(r"\[([^\[\]]*)\](?:\([^\s)]*\)?|\[\d+\])")
_MARKER = re.compile(r"^(?:[\s#>*•|-]|\d{1,2}\\?[.)](?=\s))+")

HOW = (
    "A sentence is the stretch of one line around the brand's name, without list marks, emphasis "
    "and links. Sentences that differ only in capitals are one. Each counts once an answer.",
    "Sentiment and recommendations are counted only where the data has them. Neither is guessed.",
)


@dataclass(eq=False)
class Saying:
    text: str
    runs: list[CodedRun] = field(default_factory=list, repr=False)


def sentence_at(answer: str, start: int, end: int) -> str:
    """The sentence around a name, as plain text."""
    before = answer[max(0, start - _REACH) : start].rpartition("\n")[2]
    after = answer[end : end + _REACH].partition("\n")[0]
    line, first = before + answer[start:end] + after, 0
    last = len(line)
    for stop in _END.finditer(line):
        if stop.end() <= len(before):
            first = stop.end()
        elif stop.start() >= len(line) - len(after):
            last = stop.end()
            break
    cut_before, cut_after = len(before) == _REACH and not first, len(after) == _REACH
    text = plain_text(line[first:last])
    return "…" * cut_before + text + "…" * (cut_after and last == len(line))


def plain_text(line: str) -> str:
    """Without list marks, emphasis and links."""
    if "[" in line or "【" in line:
        line = _LINK.sub(r"\1", _REFERENCE.sub("", line))
    line = _MARKER.sub("", line.replace("**", "")).replace("\\$", "$")
    return " ".join(line.split()).strip("| ")


def sayings(
    data: Dataset, samples: Sequence[Sample], brand: str, progress: Progress = silent
) -> list[Saying]:
    """Most repeated first. Only answers that count as naming the brand are read."""
    runs = [c for sample in samples for c in sample.valid if brand in (c.brands or ())]
    found: dict[str, Saying] = {}
    for coded in reported(runs, len(runs), "Reading the answers", progress):
        answer = coded.run.answer or ""
        for name, start, end, _ in data.matches(coded.run):
            if name == brand and _says_something(text := sentence_at(answer, start, end)):
                saying = found.setdefault(text.casefold(), Saying(text))
                if not saying.runs or saying.runs[-1] is not coded:
                    saying.runs.append(coded)
    return sorted(found.values(), key=lambda one: (-len(one.runs), one.text))


def _says_something(text: str) -> bool:
    """Scripts that are written without spaces go by length."""
    return text.count(" ") >= _LEAST_WORDS - 1 or (len(text) > 12 and max(text) > "\u0e00")


def sentences(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    """Of `focus["brand"]`, or else of the target."""
    brand, title = focus.get("brand") or data.study.target, SENTENCES.title(data.study)
    if not brand:
        return Result(SENTENCES.name, title, needs=needs.TARGET)
    samples = scope_of(data, period_of(data)).leading
    found = sayings(data, samples, brand, progress)
    tables = [_sentences_table(found, brand)]
    if brand == data.study.target and len(sentiment := _sentiment_table(samples, brand)):
        tables.append(sentiment)
    summary = dict(_recommended(samples, brand))
    if not any(coded.run.answer for sample in samples for coded in sample.valid):
        summary = {"The data has no answer text to quote.": {}} | summary
    return Result(
        SENTENCES.name,
        title,
        tuple(summary),
        blocks=tuple(tables),
        method={"brand": brand},
        how=HOW,
        needs=needs.no_valid_runs(data),
        behind={words: runs for words, runs in summary.items() if runs},
    )


def _sentences_table(found: Sequence[Saying], brand: str) -> Table:
    columns = (
        Column("sentence", "Sentence"),
        count("runs", "Answers"),
        Column("engines", "Engines", "list"),
    )
    data = {
        "sentence": Mapped(found, lambda one: one.text),
        "runs": Mapped(found, lambda one: len(one.runs)),
        "engines": Mapped(found, lambda one: tuple(dict.fromkeys(c.run.engine for c in one.runs))),
    }
    link = Link("evidence", focus_at=lambda at: {"key": found[at].runs[-1].run.key})
    note = "Most repeated first. A row opens an answer that says it."
    return Table("sentences", f"Sentences that name {brand}", columns, data, note, link)


def _recommended(samples: Sequence[Sample], brand: str) -> Iterator[tuple[str, Focus]]:
    for sample in samples:
        marked = [
            c for c in sample.valid if c.recommended is not None and brand in (c.brands or ())
        ]
        if marked:
            hits = sum(brand in (coded.recommended or ()) for coded in marked)
            words = (
                f"{brand} is marked as recommended in {hits:,} of the "
                f"{counted(len(marked), 'answer')}{on(sample)} that name it{during(sample.days)}."
            )
            yield words, {**sample.focus, "named": brand}


def _sentiment_table(samples: Sequence[Sample], brand: str) -> Table:
    rows: list[Row] = []
    focuses: list[Focus] = []
    for sample in samples:
        named = [coded.run for coded in sample.valid if brand in (coded.brands or ())]
        values = Counter(
            filter(None, [run.details.get("sentiment", "").casefold() for run in named])
        )
        for value, times in sorted(values.items(), key=lambda item: (-item[1], item[0])):
            counts = {"hits": times, "runs": values.total(), "share": times / values.total()}
            rows.append({"engine": sample.engine, "sentiment": value, **counts})
            focuses.append({**sample.focus, "named": brand, "sentiment": value})
    columns = (
        ENGINE,
        Column("sentiment", "Sentiment"),
        Column("share", "Answers", "share", of=("hits", "runs")),
        count("hits", "Answers with it"),
        count("runs", "Answers with any"),
    )
    note = f"As the data's own column has it, in answers that name {brand}."
    link = Link("runs", focus_at=focuses.__getitem__)
    return Table.of_rows("sentiment", "Sentiment", columns, rows, note=note, link=link)
