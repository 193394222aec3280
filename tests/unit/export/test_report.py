import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from askagain.export.charts.drawing import round_ticks
from askagain.export.charts.figure import chart_figure
from askagain.export.report.page import html_report
from askagain.export.report.tables import MOST_ROWS, table_html
from askagain.model.chart import Chart, Point, Rule
from askagain.model.problem import Problem
from askagain.model.result import Figure, Notice, Result
from askagain.model.study import Filters, Study
from askagain.model.table import Column, Table

LABELS = {"interval": "a", "bars": "a", "heatmap": "a", "series": "2026-03-02", "curve": "5"}


def drawn(kind, points, rules=(), unit="share"):
    chart = Chart(
        "c",
        "Title",
        kind,
        tuple(points),
        label_title="Across",
        value_title="Value",
        unit=unit,
        rules=tuple(rules),
    )
    return ElementTree.fromstring(chart_figure(chart))


def test_imported_text_is_only_ever_text():
    text = '"><script>x</script>'
    charts = [
        Chart(
            text,
            text,
            kind,
            tuple(
                Point(
                    text if label == "a" else label, 0.5, 0, 1, group=group, panel=text, text=text
                )
                for group in (text, "other")
            ),
            label_title=text,
            value_title=text,
            rules=(Rule(label if kind == "series" else 0.5, text),),
            note=text,
        )
        for kind, label in LABELS.items()
    ]
    table = Table(text, text, (Column("a", text),), {"a": [text]}, text)
    result = Result(
        text,
        text,
        (text,),
        (Figure(text, text, text),),
        (Notice(text), table, *charts),
        {text: text},
        (text,),
        (text,),
        (Problem(text, text),),
    )
    study = Study(title=text, question=text, target=text, filters=Filters((text,)))
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    page = html_report([result, result], study).decode()
    parser.feed(page)
    assert "<script" not in page and "&lt;script&gt;" in page
    assert [one["href"] for _, one in tags if {"href", "src"} & one.keys()] == [
        "#part-1",
        "#part-2",
    ]
    assert tags[3][1]["content"].startswith("default-src 'none'")


def test_the_report_marks_synthetic_data_and_skips_folded_tables():
    table = Table("t", "Open table", (Column("a", "A"),), {"a": ["x"]})
    hidden = [replace(table, title="Hidden", **{flag: True}) for flag in ("folded", "on_request")]
    results = [Result("rates", "?", blocks=(table, *hidden), limits=("No cause.",))]
    page = html_report(results, Study(synthetic=True)).decode()
    assert "Synthetic example" in page and "Open table" in page and "No cause." in page
    assert "Hidden" not in page
    assert b"Synthetic" not in html_report(results, Study())


def test_a_wide_table_is_split_without_losing_a_cell():
    columns = (Column("p", "Prompt"), *(Column(f"c{n}", f"C{n}", "count") for n in range(30)))
    data = {f"c{n}": [1_000_000 + n, 2_000_000 + n] for n in range(29)}
    page = table_html(Table("t", "Wide", columns, data | {"p": ["p1", "p2"], "c29": [7, 7]}))
    assert page.count("<table>") == page.count(">p2<") > 1
    assert all(page.count(f">{value:,}<") == 1 for pair in data.values() for value in pair)
    assert "In every row. C29: 7." in page


def test_a_cut_table_says_so():
    table = Table("t", "Long", (Column("n", "N", "count"),), {"n": range(MOST_ROWS + 1)})
    assert "first 1,000 of 1,001 rows" in table_html(table)


def test_a_series_breaks_at_gaps_and_between_versions():
    values = [(0.1, 0), (0.2, 0), (None, 0), (0.4, 0), (0.5, 1), (0.6, 1)]
    points = [
        Point(f"2026-03-0{day}", value, 0, 1, segment=segment)
        for day, (value, segment) in enumerate(values, 1)
    ]
    figure = drawn("series", points, [Rule("2026-03-05", "New model")])
    assert [len(line.get("points").split()) for line in figure.iter("polyline")] == [2, 1, 2]
    assert len(list(figure.iter("polygon"))) == 3
    (rule,) = (line for line in figure.iter("line") if line.get("stroke-dasharray"))
    assert rule.get("x1") == list(figure.iter("circle"))[3].get("cx")
    assert "New model" in "".join(figure.itertext())


def test_marks_stand_where_the_axis_says():
    figure = drawn("interval", [Point("a", 0.5, 0.25, 1.0)])
    ticks = {text.text: text.get("x") for text in figure.iter("text")}
    bar = list(figure.iter("line"))[-1]
    assert (bar.get("x1"), bar.get("x2")) == (ticks["25%"], ticks["100%"])
    assert next(figure.iter("circle")).get("cx") == ticks["50%"]


def test_bars_are_in_proportion():
    bars = drawn("bars", [Point("a", 3), Point("b", 12)], unit="count").iter("rect")
    short, long = (float(bar.get("width")) for bar in bars)
    assert long == pytest.approx(4 * short, abs=0.05)


@pytest.mark.parametrize("kind", LABELS)
@pytest.mark.parametrize("value", [None, 0, -0.3, 12_345])
def test_a_lone_point_can_be_drawn(kind, value):
    figure = drawn(kind, [Point(LABELS[kind], value)], unit="number")
    assert figure.find(".//svg").get("aria-label") == "Title"
    assert not re.search(r"\b(nan|inf)\b", ElementTree.tostring(figure, "unicode"))


def test_ticks_are_round_and_enclose_the_range():
    assert round_ticks(-0.13, 0.31) == [-0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4]
    assert round_ticks(0, 2, whole=True) == [0, 1, 2]
