"""The report: one HTML file that needs nothing else, runs nothing and prints on A4."""

from collections.abc import Sequence
from html import escape

from askagain.dataset.filters import filters_in_force
from askagain.export.charts.kinds import lay_out
from askagain.export.charts.svg import CHART_STYLE, chart_figure
from askagain.export.report.style import STYLE, SYNTHETIC_STYLE
from askagain.export.report.tables import table_html
from askagain.export.selection import setting_words
from askagain.model.chart import Chart
from askagain.model.release import VERSION
from askagain.model.result import Figure, Notice, Result
from askagain.model.study import Study
from askagain.model.table import Table
from askagain.model.wording import long_date

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_MOST_WARNINGS = 10
# A longer table would bury the next answer, so it goes to the appendix.
_MOST_ROWS_IN_PLACE = 12
_SYNTHETIC = Notice(
    "Synthetic example. These runs are made up, and say nothing of any real engine.", "warning"
)


def html_report(results: Sequence[Result], study: Study) -> bytes:
    about = f"{study.target} in AI answers" if study.target else "Brands in AI answers"
    title = escape(study.title or about)
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>",
        f"<style>{CHART_STYLE}{STYLE}{SYNTHETIC_STYLE if study.synthetic else ''}</style>",
        "</head><body>",
        f"<header><h1>{title}</h1>",
        _paragraph(study.question, "question"),
        _paragraph(_facts(study), "note"),
        _block(_SYNTHETIC) if study.synthetic else "",
        _contents(results),
        "</header><main>",
        *(_section(place, result) for place, result in enumerate(results, 1)),
        _appendix(results),
        f"</main><footer>Made with askagain {VERSION}.</footer></body></html>\n",
    ]
    return "\n".join(filter(None, parts)).encode(errors="replace")


def _facts(study: Study) -> str:
    facts = {
        "Target": study.target,
        "Schedule": study.schedule,
        "Time zone": study.timezone,
        "Design locked": long_date(study.locks[-1].day) if study.locks else None,
        "Runs limited to": "; ".join(one.label for one in filters_in_force(study)),
    }
    return " · ".join(f"{label}: {value}" for label, value in facts.items() if value)


def _contents(results: Sequence[Result]) -> str:
    links = [
        f'<li><a href="#part-{place}">{escape(result.title)}</a></li>'
        for place, result in enumerate(results, 1)
    ]
    if any(map(_long_tables, results)):
        links.append('<li><a href="#appendix">Appendix: the full tables</a></li>')
    return f'<nav aria-label="Contents"><ul>{"".join(links)}</ul></nav>' if links[1:] else ""


def _long_tables(result: Result) -> list[Table]:
    printed = [table for table in result.tables.values() if not (table.folded or table.on_request)]
    return [table for table in printed if len(table) > _MOST_ROWS_IN_PLACE]


def _appendix(results: Sequence[Result]) -> str:
    """A closed table is not printed, which keeps the paper copy short."""
    tables = [
        f"<details><summary>{escape(table.title)} ({len(table):,} rows)</summary>"
        f"{table_html(table)}</details>"
        for result in results
        for table in _long_tables(result)
    ]
    opening = '<section id="appendix"><h2>Appendix: the full tables</h2>'
    advice = _paragraph("Open a table in the HTML file to read it, or to have it printed.", "note")
    return f"{opening}{advice}{''.join(tables)}</section>" if tables else ""


def _section(place: int, result: Result) -> str:
    in_appendix = _long_tables(result)
    settings = [setting_words(key, value) for key, value in result.method.items()]
    warnings = [str(problem) for problem in result.problems[:_MOST_WARNINGS]]
    if more := len(result.problems) - len(warnings):
        warnings.append(f"And {more:,} more, which the audit record lists.")
    parts = [
        f'<section id="part-{place}"><h2>{escape(result.title)}</h2>',
        _block(Notice(str(result.needs), "warning")) if result.needs else "",
        *(_paragraph(sentence, "summary") for sentence in result.summary),
        _figures(result.figures),
        *(_block(block) for block in result.blocks if block not in in_appendix),
        '<div class="method">',
        _list("How this is calculated", result.how),
        _list("What this cannot show", result.limits),
        _list("Warnings about the data", warnings),
        _paragraph(f"Settings: {', '.join(settings)}." if settings else "", "note"),
        "</div></section>",
    ]
    return "\n".join(filter(None, parts))


def _block(block: Notice | Chart | Table) -> str:
    if isinstance(block, Notice):
        return _paragraph(block.text, f"notice {block.tone}")
    if isinstance(block, Chart):
        return chart_figure(lay_out(block))
    return "" if block.folded or block.on_request else table_html(block)


def _figures(figures: Sequence[Figure]) -> str:
    items = "".join(
        f"<div><dt>{escape(figure.label)}</dt><dd>{escape(figure.value)}</dd>"
        f'<dd class="detail">{escape(figure.detail)}</dd></div>'
        for figure in figures
    )
    return f'<dl class="figures">{items}</dl>' if items else ""


def _list(title: str, items: Sequence[str]) -> str:
    entries = "".join(f"<li>{escape(item)}</li>" for item in items)
    return f"<h3>{title}</h3><ul>{entries}</ul>" if entries else ""


def _paragraph(words: str, style: str) -> str:
    return f'<p class="{style}">{escape(words)}</p>' if words else ""
