"""Unknown is never zero, and never an all-clear.

In each study one engine's links were not captured, one engine alone has search results, a single
answer is marked recommended, one rival has no domain, and half the studies give no source a role.
"""

import csv
import html
import io
import re
import zipfile

import pytest

from askagain.bridge.results import shown_result
from askagain.export.csv_output import result_csv, table_csv
from askagain.export.json_output import to_json
from askagain.export.report.page import html_report
from askagain.export.text import text_lines
from askagain.export.xlsx import to_xlsx
from askagain.model.chart import Chart
from askagain.model.progress import silent
from askagain.model.table import Missing
from askagain.workspace.exports import EXPORTS
from untidy import ENGINES, LINKLESS, SEEDS, Untidy

ABOUT_CITATIONS = r"cit(ed|ation)|third_party|source_|missed|passed_over"
ZERO = r"(?<![\d.])0(\.0)?%|\b0 of \d|\bnever\b"


@pytest.fixture(scope="module", params=SEEDS)
def study(request):
    return Untidy(request.param)


def text_of(study, result):
    return re.sub(r"(?<=\S)\n(?=\S)", " ", "\n".join(text_lines(result, study.study)))


def is_unknown(study, row, key):
    engine = row.get("engine")
    return bool(
        re.search("recommend", key)
        or (engine == LINKLESS and re.search(ABOUT_CITATIONS, key))
        or (engine in ENGINES[1:] and re.search("retrieved|passed_over", key))
        or (row.get("brand") == "Oskel" and re.search("citation", key))
        or (not study.study.sources and re.search("third_party", key))
    )


def test_no_table_gives_a_number_for_it(study):
    checked = set()
    for view, result in study.results():
        for table in result.tables.values():
            keys = [one.key for one in table.columns if one.kind in ("share", "count", "score")]
            for row in table.rows():
                for key in keys:
                    if is_unknown(study, row, key):
                        assert isinstance(row[key], Missing | None), (view.name, table.name, key)
                        checked.add(view.name)
    assert checked >= {"overview", "agreement", "rates", "report", "doors"}


def test_no_page_passes_or_fails_a_door_for_it(study):
    for row in study.space.result("doors").tables["doors"].rows():
        assert row["engine"] != LINKLESS or row["drops_out"] == "unknown"


def test_no_chart_draws_it(study):
    for view, result in study.results():
        for chart in result.blocks:
            if isinstance(chart, Chart):
                for point in chart.points:
                    words = f"{chart.title} {point.label} {point.group} {point.panel}"
                    if LINKLESS in words and re.search("cited|sources", words):
                        assert point.value is None, (view.name, chart.name)


def test_no_sentence_or_export_says_it(study):
    report = EXPORTS["report"].write(study.space, {}, silent).decode()
    texts = [html.unescape(re.sub(r"<(?!/?(?:b|strong|span)\b)[^>]+>", "\n", report))]
    texts += [text_of(study, result) for _, result in study.results()]
    for text in texts:
        for clause in re.split(r"\n|[.,;] | and ", text):
            is_prose = "  " not in clause  # and not a row of a table
            if is_prose and re.search(ZERO, clause):
                assert not re.search(rf"ecommended|{LINKLESS}.*cited|cited.*{LINKLESS}", clause)


def test_the_long_form_leaves_it_blank(study):
    text = EXPORTS["long-form"].write(study.space, {}, silent).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert rows and sum(row.get("recommended", "") != "" for row in rows) <= 1


def test_the_caveat_reaches_every_view_and_export_of_citations(study):
    said = f"Citations were not captured on {LINKLESS}"
    for view, result in study.results():
        tables = [t for t in result.tables.values() if re.search("cited|citation", str([*t.data]))]
        tables = list(filter(len, tables))
        if view.filtered and tables:
            texts = [text_of(study, result), to_json(result), *page_caveats(study, result)]
            files = [result_csv(result), table_csv(tables[0], result)]
            files += [html_report([result], study.study), workbook_text(result, study.study)]
            assert all(said in text for text in [*texts, *map(bytes.decode, files)]), view.name
    assert said in EXPORTS["report"].write(study.space, {}, silent).decode()


def page_caveats(study, result):
    """On screen, and under a saved chart."""
    shown = shown_result(result, study.study)
    return " ".join(one.text for one in shown.caveats), shown.caption


def workbook_text(result, study):
    return zipfile.ZipFile(io.BytesIO(to_xlsx(result, study))).read("xl/sharedStrings.xml")
