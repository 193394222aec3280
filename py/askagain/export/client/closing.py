"""The closing note on method and limits, and the full table behind the summary."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import groupby

from askagain.export.client.markup import (
    NOTHING,
    Html,
    aside,
    grid,
    joined,
    note,
    paragraph,
    part,
    percent,
    tag,
)
from askagain.export.client.material import Material
from askagain.model.ordering import natural
from askagain.model.release import VERSION
from askagain.model.run import CodedRun
from askagain.model.table import Row, Table
from askagain.model.wording import counted, long_date, score, worded
from askagain.study.locks import changed_since_lock
from askagain.views.doors.pages import UNKNOWN
from askagain.views.overview.notices import scope_notices
from askagain.views.report.shift_words import whole
from askagain.views.visibility.cells import RATES

_MOST_ROWS = 5_000
_ENDS = ("window_start", "window_end")
_UNSAID = frozenset({"", "–", UNKNOWN.reason})
_THIRD_PARTY = "Third party cited"
_WORDY = ("Access", "Roster", "Parser")


def closing_note(material: Material) -> Html:
    study, picture = material.study, material.picture
    # A notice with a button is a task for the analyst.
    scope = [notice.text for notice in scope_notices(picture) if not notice.actions]
    notes = {
        "The question.": study.question,
        "How it was measured.": "A prompt is a question put to an AI engine. Engines answer the "
        "same prompt differently each time, so each figure is a share of many answers. Every "
        "prompt counts equally in a rate, failed attempts are left out, and no rate mixes engines.",
        "How sure it is.": "“Likely” marks a 95% interval for these prompts on these days. A lead "
        "is clear only if its interval leaves out zero. A change is reported only if it stands "
        "after allowing for the number of weeks and engines examined; even so, about one report in "
        "twenty shows one by chance.",
        "What is kept apart.": " ".join(scope),
        "What it cannot show.": "Other prompts would give other figures, and ranks depend on which "
        "brands are compared. The widest gaps are partly luck. Nothing here measures traffic, "
        "sales or market share. A cited page need not be why a brand is named, and no step is "
        "sure to work.",
        "For the record.": " ".join(_record(material)),
    }
    return joined(paragraph(tag("b", lead), " ", words) for lead, words in notes.items() if words)


def _record(material: Material) -> Iterator[str]:
    study = material.study
    picture = material.picture
    if material.target and set(picture.brands) - set(picture.data.tracked):
        yield f"The rivals are the brands named most on prompts where {material.target} appears."
    if study.settings.brand_source != "answer" and any(
        one.run.listed is not None and one.run.answer for one in _answers(material)
    ):
        yield "Brands come from a list supplied with each answer, which may differ from its text."
    if study.schedule:
        yield f"Schedule: {study.schedule.rstrip('.')}."
    rules = {"Eligibility": study.eligibility_rule, "Recommendation": study.recommendation_rule}
    yield from (f"{name} rule: {words.rstrip('.')}." for name, words in rules.items() if words)
    if picture.days:
        yield f"Days are in the time zone {study.timezone}."
    if study.settings.roll_up:
        yield "A product counts for its parent brand."
    if study.settings.first_mention_order:
        yield "An answer without a numbered list ranks brands by their first mention."
    if decided := sum(not one.lost for one in study.overrides):
        yield f"A reviewer made {counted(decided, 'decision')} on what an answer names."
    if study.locks:
        changed = ", and has changed since" * bool(changed_since_lock(study))
        yield f"The study's design was fixed on {long_date(study.locks[-1].day)}{changed}."
    yield f"Made with askagain {VERSION}."


def _answers(material: Material) -> Iterator[CodedRun]:
    return (coded for board in material.picture.boards for coded in board.sample.valid)


def _rows(material: Material) -> list[Row]:
    """The weeks that touch the period, and the one on screen. Undated runs have no weeks."""
    if material.rates:
        return list(material.rates.tables["cells"].rows()) if material.target else []
    tables, period = material.weekly.tables, material.picture.scope.window
    if material.weekly.needs or not period:
        return []
    every = tables["cells"]
    shown = set(tables["window_cells"].data["window_start"][:1])
    spans = zip(every.data["window_start"], every.data["window_end"], strict=True)
    return [
        every.row(at)
        for at, (start, end) in enumerate(spans)
        if start in shown or (str(start) <= str(period.end) and str(end) >= str(period.start))
    ]


def _rate(stem: str, hits: str) -> Callable[[Row], str]:
    def words(row: Row) -> str:
        low, high = row[f"{stem}_low"], row[f"{stem}_high"]
        if not (isinstance(low, int | float) and isinstance(high, int | float)):
            return "–"
        count = f"{row[hits]}/{row[f'{stem}_runs']} ({percent(row[f'{stem}_rate'])})"
        return joined([count, aside(f"{whole(low)}–{whole(high)}")])

    return words


def _days(row: Row) -> str:
    ends = map(row.get, _ENDS)
    return " – ".join(f"{day.day} {day:%b}" for day in ends if isinstance(day, date))


def _plain(key: str) -> Callable[[Row], str]:
    def words(row: Row) -> str:
        value = row.get(key)
        if isinstance(value, float):
            return score(value, 2)
        return worded(value, "text") if isinstance(value, str | int) else "–"

    return words


def _source_overlap(row: Row) -> str:
    """Answers that all cite nothing score 1, which would read as steady sources."""
    return _plain("source_jaccard_median")(row) if row.get("source_domains") else "–"


_COLUMNS: dict[str, Callable[[Row], str]] = {
    "Engine": _plain("engine"),
    "Period": _days,
    "Valid answers": lambda row: f"{row['valid']}/{row['runs']}",
    **{label: _rate(stem, hits) for _, stem, hits, label, _ in RATES},
    "Source Jaccard": _source_overlap,
    "Sites cited": _plain("source_domains"),
    "Access": _plain("access"),
    "Version": _plain("version"),
    "Roster": _plain("roster_version"),
    "Parser": _plain("parser_version"),
}


def full_table(material: Material) -> Html:
    rows = _rows(material)
    rows.sort(key=lambda row: (natural(str(row["prompt"])), str(row["engine"])))
    printed = rows[:_MOST_ROWS]
    if not printed:
        return NOTHING
    cells = {label: list(map(words, printed)) for label, words in _COLUMNS.items()}
    cells = {label: own for label, own in cells.items() if not _UNSAID.issuperset(own)}
    if not material.study.sources:  # it would count rivals' sites alone, and read as near 0%
        cells.pop(_THIRD_PARTY, None)
    bodies = []
    prompts = [(row["prompt"], row["prompt_text"], row["branded"]) for row in printed]
    for (prompt, text, branded), places in groupby(range(len(printed)), prompts.__getitem__):
        about = [f"{prompt}" * bool(text and text != prompt), "names the brand" * bool(branded)]
        heading = [str(text or prompt or "All answers"), aside(", ".join(filter(None, about)))]
        lines = [
            tag(
                "tr",
                *(
                    tag("td", own[at], look="words" * (label in _WORDY))
                    for label, own in cells.items()
                ),
            )
            for at in places
        ]
        group = tag("tr", tag("th", *heading, colspan=len(cells), scope="rowgroup"), look="group")
        bodies.append(tag("tbody", group, *lines))
    head = tag("thead", tag("tr", *(tag("th", label) for label in cells)))
    empty_agree = material.study.settings.empty_pairs == "agree" and any(
        one.citations == () for one in _answers(material)
    )
    about_table = note(
        "Every prompt on every engine, by the period in which it was asked." * ("Period" in cells),
        f"Each rate is for {material.target}, with its 95% interval in small figures.",
        f"“{_THIRD_PARTY}” leaves out sites that have not been classified, so it may be too low."
        * (_THIRD_PARTY in cells and any(row.get("unclassified_citations") for row in printed)),
        "Source Jaccard is the median overlap in sources from one answer to the next."
        * ("Source Jaccard" in cells),
        "Two answers that both cite nothing score 1." * ("Source Jaccard" in cells and empty_agree),
        "Figures of different versions are not comparable. A dash stands for no figure.",
        f"These are the first {len(printed):,} of {len(rows):,} rows." * (len(printed) < len(rows)),
    )
    versions = material.weekly.tables.get("versions")
    return joined(
        [
            _versions(versions) if versions else NOTHING,
            about_table,
            tag("table", head, *bodies, id="cells"),
        ]
    )


def _versions(table: Table) -> Html:
    rows = [
        [
            long_date(day) if isinstance(day := row["day"], date) else "–",
            worded(row["engine"], "text") or "All",
            worded(row["prompt"], "text"),
            worded(row["description"], "text"),
        ]
        for row in table.rows()
    ]
    headings = ["From", "Engine", "Prompt", "What changed"]
    return part("Where a new version begins", grid("versions", headings, rows, range(0)))
