"""The exports of Google's Search Console and Bing's Webmaster Tools.

Search Console writes several tables for one export. The chart has its days, and the metadata
says why its pages are not indexed.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from askagain.ingest.site.export_rows import ExportTable
from askagain.ingest.tables.dates import is_date
from askagain.model.crawlers import COPILOT, GOOGLE
from askagain.model.grouping import grouped_by
from askagain.model.selection import Window
from askagain.model.site import ExportFigure, SiteMeasure

Content = Literal["days", "pages", "queries", "metadata", "other"]


class ConsoleReport(NamedTuple):
    title: str
    measure: SiteMeasure
    engine: str = GOOGLE


_SEARCH = ConsoleReport("Search Console, performance", "impressions")
_AI = ConsoleReport("Search Console, generative AI", "ai_impressions")
_INDEXING = ConsoleReport("Search Console, indexing", "indexed")
_FILTERS = ConsoleReport("Search Console, filters", "impressions")
_BING_SEARCH = ConsoleReport("Bing, search performance", "impressions", COPILOT)
_BING_AI = ConsoleReport("Bing, AI performance", "citations", COPILOT)

# Headings in English, German, French and Spanish, joined by commas. A dot is an accented letter.
_IMPRESSIONS = r"[^,]*impress?ion(?:s|en|es)"
_OTHER_FIGURES = r"(?:,[^,]*(?:[ck]lic?k?s|ctr|posi[tc]i.?o?n))"
_VALUE = ",(?:value|wert|valeur|valor)"
_HEADINGS = (
    (_BING_SEARCH, rf"[^,]+,clicks,{_IMPRESSIONS},avg\. .*"),
    (_AI, rf"[^,]+,{_IMPRESSIONS}"),
    (_BING_SEARCH, rf"[^,]+,{_IMPRESSIONS},clicks{_OTHER_FIGURES}*"),
    (_SEARCH, rf"[^,]+{_OTHER_FIGURES}+(?:,{_IMPRESSIONS})+{_OTHER_FIGURES}*"),
    (_BING_AI, r"[^,]+,citations,cited pages|(?:page|seite|[^a-z,]*),citations"),
    (_BING_AI, r"grounding query(?:,intent|,topic|,citation share)*,citations(?:,citation share)?"),
    (_FILTERS, rf"(?:filter|filtre|filtrar|filtro){_VALUE}"),
    (_INDEXING, rf"(?:property|eigenschaft|propri.?t.?|propiedad){_VALUE}"),
    (_INDEXING, r"url,(?:last crawled|zuletzt gecrawlt|derni.?re exploration|.?ltimo rastreo).*"),
    (_INDEXING, r"(?:date|datum|fecha),(?:affected pages|betroffene seiten|pages concern.?es)"),
    (_INDEXING, rf"(?:date|datum|fecha),(?:p.?ginas afectadas|[^,]*index.*,{_IMPRESSIONS})"),
    (_INDEXING, r"(?:reason|grund|raison|motivo),[^,]+,valid[^,]+,[^,]+"),
)
_QUERIES = r"quer(?:y|ies)|suchanfrage|requ.te|consulta|keyword"
_INDEXED_THOUGH = (
    r"indexed, though|indexed without|indexiert, obwohl|ohne inhalt indexiert"
    r"|index.e (?:malgr|sans)|se ha indexado aunque|indexada sin"
)
# Reasons that list redirects or duplicates, whose canonical page may well be indexed.
_ANOTHER_ADDRESS = r"redirec|weiterleit|alternat|[ck]an[oó]ni|dupli|en double"


def console_report(headings: Sequence[str]) -> ConsoleReport | None:
    joined = ",".join(heading.replace(",", " ") for heading in headings).lower()
    fitting = (one for one, form in _HEADINGS if len(joined) < 400 and re.fullmatch(form, joined))
    return next(fitting, None)


def _content(table: ExportTable) -> Content:
    firsts, joined = [cells[0] for _, cells in table.rows[:3]], ",".join(table.headings).lower()
    if re.search(_QUERIES, table.headings[0].lower()):
        return "queries"
    if re.search(f"^(?!filt).*{_VALUE}$", joined):
        return "metadata"
    if any(re.match(r"https?://", first) for first in firsts):
        # A list of pages being validated has a status too.
        return "other" if joined.startswith("url,") and len(table.headings) > 2 else "pages"
    return "days" if any(map(is_date, firsts)) else "other"


def read_console(tables: Sequence[ExportTable]) -> Iterator[tuple[ExportTable, list[ExportFigure]]]:
    """The tables of one zip, workbook or folder, each with its figures."""
    for report, own in grouped_by(tables, lambda one: console_report(one.headings)).items():
        by_content = grouped_by(own, _content)
        for content, alike in by_content.items():
            for at, table in enumerate(alike):
                # Where exports were unzipped into one place, their tables pair off in order.
                beside = {c: some[at] for c, some in by_content.items() if len(some) == len(alike)}
                if report and (report is not _FILTERS or not table.ledger.kind):
                    table.ledger.kind = report.title
                yield table, list(_figures(table, report, content, beside)) if report else []


def _figures(
    table: ExportTable, report: ConsoleReport, content: Content, beside: dict[Content, ExportTable]
) -> Iterator[ExportFigure]:
    chart = beside.get("days") if report.engine == GOOGLE else None  # Bing's are separate exports
    days = chart.days(chart.rows, 0) if chart else []
    if report is _INDEXING:
        roles = {"days": {0: "day"}, "pages": {0: "page"}, "metadata": {1: "reason"}}
        table.use(roles.get(content, {}))
        if content == "pages":
            yield from _indexing(table, beside, Window(max(days), max(days)) if days else None)
        return
    if content in ("other", "metadata"):
        table.use({})
        return
    wanted = "citations" if report is _BING_AI else _IMPRESSIONS
    at = next(at for at, one in enumerate(table.headings) if re.fullmatch(wanted, one.lower()))
    table.use({0: {"days": "day", "pages": "page"}.get(content, "query"), at: report.measure})
    span = Window(min(days), max(days)) if days else None
    own_days = table.days(table.rows, 0) if content == "days" else []
    for place, row in enumerate(table.rows):
        figure = ExportFigure(report.measure, report.engine, table.amount(row, at), span)
        if content == "days":
            yield figure._replace(days=Window(own_days[place], own_days[place]))
        elif content == "queries" and row[1][0]:
            yield figure._replace(query=row[1][0])
        elif not row[1][0].startswith("http"):
            table.ledger.withdraw([row[0]], "no page or query")
        elif "#" in row[1][0]:  # shown with its page, so its impressions are the page's too
            table.ledger.withdraw([row[0]], "a link within a page")
        else:
            yield figure._replace(page=row[1][0])


def _indexing(
    table: ExportTable, beside: dict[Content, ExportTable], day: Window | None
) -> Iterator[ExportFigure]:
    if "metadata" not in beside:
        message = "This list of pages does not say whether they are indexed."
        remedy = "Open the whole export, as the zip or workbook that Search Console gave."
        raise table.ledger.error("file_type", message, remedy)
    rows = beside["metadata"].rows
    reason = next((cells[1] for _, cells in rows if "sitemap" not in cells[0].lower()), "")
    is_indexed = not reason or re.search(_INDEXED_THOUGH, reason.lower())
    for row, (page, *_) in table.rows:
        if is_indexed:
            yield ExportFigure("indexed", GOOGLE, 1, day, page)
        elif re.search(_ANOTHER_ADDRESS, reason.lower()) or "?" in page:
            table.ledger.withdraw([row], "another address of a page")
        else:
            yield ExportFigure("not_indexed", GOOGLE, 1, day, page, reason=reason)
