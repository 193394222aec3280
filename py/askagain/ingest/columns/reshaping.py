"""Families of columns: numbered ones become a list, and those for each engine or repeat, rows."""

import re
from collections.abc import Callable, Sequence

from askagain.ingest import contents
from askagain.ingest.cell_words import is_nothing
from askagain.ingest.columns.profile import Profile, Profiles
from askagain.ingest.files.grid import Cell, Grid, each_distinct, text_of
from askagain.ingest.ledger import Ledger, quoted
from askagain.ingest.roles import BRAND, RIVAL, SPREAD, fills, says, suits, words_of
from askagain.ingest.tables import dates

_MOST_COLUMNS = 400
_ORDINAL = r"(\d{1,2})(?:st|nd|rd|th)|(?:rank|position|place|pos|top|no) ?(\d{1,2})"
_ORDINAL_WORDS = ("first", "second", "third", "fourth", "fifth")
_REPEAT = r"(?:run|repeat|attempt|try|sample|round|trial|durchlauf|lauf|essai|intento) ?(\d{1,3})"
# What may follow a product's name and still be part of it.
_VERSION = r"(?: ?(?:\d\w*|pro|mini|flash|turbo|search|sonnet|opus|haiku|gemini|copilot|gpt)\b)*"
_FIELD_OF_KIND = {
    **dict.fromkeys(("prose", "statement"), "answer"),
    **dict.fromkeys(("address", "site"), "citations"),
    **dict.fromkeys(("list", "label"), "brands"),
    **dict.fromkeys(("truth", "verdict"), "mentioned"),
}
_Split = Callable[[str], tuple[str, str] | None]  # a heading as its label, and its other words


def series_of(heading: str) -> tuple[str, int] | None:
    """The list that a heading such as `Source 2` or `3rd` could belong to, and its number."""
    words = words_of(re.sub(r" \(column (\d+)\)$", r" \1", heading))
    for number, word in enumerate(_ORDINAL_WORDS, 1):
        words = re.sub(rf"^{word}\b", f"{number}th", words)
    if found := re.fullmatch(rf"(?:{_ORDINAL})(?: (?:brand|name|place|pick|choice))?", words):
        return "Rank", int(found[1] or found[2])
    if not (found := re.fullmatch(r"(\D+?)(?: ?(\d{1,4})| ([a-h]))?(?: ?url| name)?", words)):
        return None
    stem, number = found[1], int(found[2] or (ord(found[3]) - 96 if found[3] else 0))
    lists = ("citations", "queries", "search_results", "brands")
    if any(fills(role, f"{stem}1{SPREAD}") for role in lists):
        return stem.capitalize(), number
    if re.fullmatch(rf"(?:other )?(?:{RIVAL})\w*", stem):
        return "Competitor", number
    is_brand = re.fullmatch(rf"(?:{BRAND})\w*|tool|pick|choice|name|option", stem)
    return ("Brand", number) if is_brand and number else None


def gather_series(profiles: Profiles, kept: Sequence[str]) -> dict[str, list[str]]:
    """Replaces each series with one column of lists, and gives the headings that went into each."""
    grid, last = profiles.grid, ""
    families: dict[str, list[tuple[int, str]]] = {}
    for heading in [h for h in grid.columns if "[]" not in h][:_MOST_COLUMNS]:
        series = None if heading in kept else series_of(heading)
        members = families.get(last)
        if not series and members and heading not in kept:
            # The next cells of a list may have no heading, or a misspelt one.
            number, before = members[-1]
            goes_on = re.fullmatch(rf"Column \d+|\D+ ?{number + 1}", heading)
            if goes_on and _continues(profiles, before, heading):
                series = last, number + 1
        if series and profiles[heading].kind not in ("number", "truth", "prose", "date"):
            families.setdefault(series[0], []).append((series[1], heading))
        last = series[0] if series else ""
    gathered = {}
    for stem, members in families.items():
        headings = [heading for _, heading in sorted(members, key=lambda member: member[0])]
        is_twins = all(words_of(h).partition(" column")[0].endswith("s") for h in headings)
        if any(number for number, _ in members) and not is_twins:
            parts = [each_distinct(text_of, grid.columns.pop(heading)) for heading in headings]
            joint = f"{stem} 1{SPREAD}{stem} {len(headings)}"
            grid.columns[joint] = list(zip(*parts, strict=True))
            gathered[joint] = headings
    return gathered


def _continues(profiles: Profiles, before: str, heading: str) -> bool:
    """A stray note does not: it stands alone in its row, or beside a cell with a whole list."""
    are_links = {profiles[one].kind in ("address", "site") for one in (before, heading)}
    rows = zip(profiles.grid.columns[before], profiles.grid.columns[heading], strict=True)
    is_beside = not profiles[heading].sample or any(map(all, rows))
    return len(are_links) == 1 and is_beside and profiles[before].kind != "list"


def unfolded(
    profiles: Profiles, shape: str | None, kept: Sequence[str], ledger: Ledger
) -> Grid | None:
    """The table with a row for each engine, repeat or day, if it has columns for each."""
    grid = profiles.grid
    if len(grid.columns) > _MOST_COLUMNS:
        return None
    answers = [h for h in grid.columns if shape == "wide" and suits("answer", h)]
    answers = [h for h in answers if profiles[h].kind in ("prose", "statement", "phrase")]
    worded = [set(words_of(heading).split()) for heading in answers]
    labels = [words - set.intersection(*worded) for words in worded]

    def by_answer(heading: str) -> tuple[str, str] | None:
        """`web_mentioned` goes with `web_answer`."""
        words = words_of(heading).split()
        for label in labels:
            if label and label <= set(words):
                rest = (
                    "answer" if heading in answers else "_".join(w for w in words if w not in label)
                )
                return " ".join(word for word in words if word in label), rest
        return None

    ways: list[tuple[str, str, _Split]] = [("engine", "engine", by_answer)] * bool(answers)
    ways += [("engine", "engine", _by_engine), ("run", "repeat", _by_run), ("date", "day", _by_day)]
    for key, noun, split in ways:
        fields: dict[str, dict[str, str]] = {}  # headings by their other words, then by label
        for heading in grid.columns:
            if heading not in kept and (parts := split(heading)):
                fields.setdefault(parts[1], {})[parts[0]] = heading
        fields = {rest: own for rest, own in fields.items() if len(own) > 1}
        if "" in fields:
            cells = [text for heading in fields[""].values() for text in profiles[heading].sample]
            name, bare = _FIELD_OF_KIND.get(Profile(cells).kind, ""), fields.pop("")
            fields |= {name: bare} if name and name not in fields else {}
        rest = [h for h in grid.columns if not any(h in own.values() for own in fields.values())]
        role = "time" if key == "date" else key
        if fields and not any(h in fields or fills(role, h) or fills("answer", h) for h in rest):
            is_marked = key == "engine" and list(fields) == ["mentioned"] and not shape
            if is_marked and any(fills("run", heading) for heading in rest):
                _ask_if_engines(next(iter(fields["mentioned"])), ledger)
            ledger.kind += f" with a column for each {noun}"
            return _with_rows(grid, key, fields, rest, ledger)
    return None


def _ask_if_engines(label: str, ledger: Ledger) -> None:
    """Numbered runs with a yes or no under AI products' names may be a study of those products."""
    ledger.ask(
        "column",
        f"Is {quoted(label)} an engine that was asked, or a brand that was named?",
        "Set wide or flags as shape",
        ledger.action("An engine: yes means that it named the target", shape="wide"),
        ledger.action("A brand", shape="flags"),
    )


def _with_rows(
    grid: Grid, key: str, fields: dict[str, dict[str, str]], rest: list[str], ledger: Ledger
) -> Grid:
    labels = list(dict.fromkeys(label for own in fields.values() for label in own))

    def cell(name: str, place: int, label: str) -> Cell:
        return grid.columns[fields[name][label]][place] if label in fields[name] else None

    # Blank cells were not asked. If none in a row was, the row stays.
    places = [
        (place, label)
        for place in range(len(grid.rows))
        for label in [n for n in labels if any(text_of(cell(name, place, n)) for name in fields)]
        or (labels if key == "engine" else labels[:1])
    ]
    table = Grid({h: grid.columns[h] for h in rest}, grid.rows, grid.nested)
    table = table.take([place for place, _ in places])
    table.columns[key] = [label for _, label in places]
    table.columns |= {name: [cell(name, *place) for place in places] for name in fields}
    ledger.rows_read += len(places) - len(grid.rows)
    ledger.made_of |= {name: list(own.values()) for name, own in fields.items()} | {key: []}
    return table


def _by_engine(heading: str) -> tuple[str, str] | None:
    if not (found := contents.engine_in(heading)) or says(heading, "serp|organic"):
        return None
    words = found.string
    version = re.compile(_VERSION).match(words, found.end())
    end = version.end() if version else found.end()
    name = words[found.start() : end]
    spelled = re.search(r"[\W_]*".join(map(re.escape, name.split())), heading, re.IGNORECASE)
    rest = f"{words[: found.start()]} {words[end:]}".split()
    return spelled[0] if spelled else name, "_".join(rest)


def _by_run(heading: str) -> tuple[str, str] | None:
    words = words_of(heading)
    if found := re.fullmatch(rf"(\w+ )?{_REPEAT}( \w+)?", words):
        return found[2], (found[1] or found[3] or "").strip()
    found = re.fullmatch(r"(\D+?) ?(\d{1,3})", words)
    return (found[2], "answer") if found and fills("answer", found[1]) else None


def _by_day(heading: str) -> tuple[str, str] | None:
    is_day = re.search(r"\d{4}|\d[/.]\d", heading) and not heading.isdecimal()
    return (heading, "") if is_day and not is_nothing(heading) and dates.is_date(heading) else None
