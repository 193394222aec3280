"""GA4's CSV: the sessions that engines sent, by landing page and by day where it has them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from askagain.ingest.ledger import Ledger
from askagain.ingest.site.export_rows import ExportTable, NumberedRow, table_of
from askagain.ingest.tables.dates import is_date
from askagain.model.crawlers import engine_of_source
from askagain.model.selection import Window
from askagain.model.site import ExportFigure, SiteFile

# Headings in English, German, French and Spanish. "First user source" is not the session's source,
# and "manual source" covers only tagged links, so neither matches.
_ROLES = {
    "source": r"(?!.*(?:first|manu[ae]l|erste|premier|primer|platt?e?form))"
    r".*\b(?:source|quelle|fuente)\b.*|sitzungsquelle.*",
    "sessions": r"sessions|sitzungen|sesiones",
    "page": r"landing ?page.*|page de destination.*|p.?gina de destino.*|zielseite.*",
    "host": r"host ?name|nom d.h.?te|nombre de host",
    "day": r"date|datum|fecha",
}
# One session has many of these, so their rows do not add up.
_WITHIN_A_SESSION = (
    r"(?:full )?page (?:path|title|location|url)|event name|seiten(?:pfad|titel)|ereignisname"
    r"|chemin de la page|titre de la page|ruta de (?:la )?p.gina|t.tulo de (?:la )?p.gina"
)


def _roles(headings: Sequence[str]) -> dict[str, int]:
    return {
        role: at
        for role, pattern in _ROLES.items()
        for at, heading in reversed(list(enumerate(headings[:50])))
        if re.fullmatch(pattern, heading.lower()[:100])
    }


def is_analytics(headings: Sequence[str]) -> bool:
    """Whether the cells of a file's first line are those of a GA4 export."""
    return headings[0].startswith("# -----") or {"source", "sessions"} <= _roles(headings).keys()


def read_analytics(rows: Sequence[NumberedRow], ledger: Ledger) -> SiteFile:
    ledger.kind, ledger.layout = "GA4", "sessions by source"
    tables = list(_tables(rows, ledger))
    usable = [
        (table, days)
        for table, days in tables
        if {"source", "sessions"} <= _roles(table.headings).keys()
        and not any(re.match(_WITHIN_A_SESSION, one.lower()) for one in table.headings)
    ]
    if not usable:
        ledger.headings = tuple(tables[0][0].headings if tables else ())
        raise ledger.error(
            "file_type",
            "This GA4 export has no table of sessions by their source. Users, channels and "
            "viewed pages cannot be added up to one.",
            "In Traffic acquisition, choose “Session source / medium”, add “Landing page + query "
            "string” and download the CSV, in English, German, French or Spanish.",
        )
    table, days = max(usable, key=lambda pair: len(_roles(pair[0].headings)))
    for other, _ in tables:
        if other is not table:
            ledger.left_out.append(f"the table of {other.headings[0]}")
    roles = _roles(table.headings)
    table.use({at: role for role, at in roles.items()})
    if "day" in roles and not days:
        every = table.days(
            [row for row in table.rows if is_date(row[1][roles["day"]])], roles["day"]
        )
        days = Window(min(every), max(every)) if every else None
    figures = list(_sessions(table, roles, days))
    return SiteFile(name=ledger.name, figures=figures, is_analytics=True, analytics_days=days)


def _tables(
    rows: Sequence[NumberedRow], ledger: Ledger
) -> Iterator[tuple[ExportTable, Window | None]]:
    """Each table, with the first and last day given in the comment lines above it."""
    own: list[NumberedRow] = []
    days: list[date] = []
    for row, cells in [*rows, (0, ["#"])]:
        if not cells[0].startswith("#"):
            own.append((row, cells))
            continue
        if own:
            yield table_of("", own, ledger), Window(*sorted(days[-2:])) if days[1:] else None
            own = []
        stamps = re.findall(r"(?<!\d)20\d{6}(?!\d)", cells[0])
        days += [date.fromisoformat(one) for one in stamps if is_date(one)]


def _sessions(
    table: ExportTable, roles: dict[str, int], days: Window | None
) -> Iterator[ExportFigure]:
    engines = {
        row: engine_of_source(cells[roles["source"]].partition(" / ")[0].partition("/")[0])
        for row, cells in table.rows
    }
    # A row of totals has a cell more than the headings.
    kept = [one for one in table.rows if engines[one[0]] and not any(one[1][len(table.headings) :])]
    table.ledger.rows_used = len(kept)
    table.ledger.aside["not from an AI engine"] = len(table.rows) - len(kept)
    dated = [Window(day, day) for day in table.days(kept, roles["day"])] if "day" in roles else None
    for at, (row, cells) in enumerate(kept):
        page, host = (cells[roles[one]] if one in roles else "" for one in ("page", "host"))
        page = page.partition("?")[0] if page.startswith(("/", "http")) else ""  # "(not set)"
        yield ExportFigure(
            "sessions",
            engines[row] or "",
            table.amount(kept[at], roles["sessions"]),
            dated[at] if dated else days,
            host + page if page.startswith("/") and "." in host else page,
        )
