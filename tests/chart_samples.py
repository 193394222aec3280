"""Small charts of every kind, with the cases on which two painters could differ."""

from askagain.model.chart import Chart, Point, Rule


def chart(kind, points, name="", **stated):
    titles = {"label_title": "Label", "value_title": "Value"}
    return Chart(name or kind, "Title", kind, tuple(points), **titles, **stated)


SAMPLES = [
    chart(
        "interval",
        [
            Point("Acme", 0.15, 0.05, 0.25, panel="One", emphasis=True),
            Point("Birch", -0.05, -0.15, 0.05, panel="One"),
            Point("Acme", None, panel="Two", text="no runs"),
        ],
        unit="change",
        rules=(Rule(0.0, "No effect"), Rule(0.1, "Margin")),
    ),
    chart(
        "series",
        [
            Point("2026-03-02", 0.2, 0.1, 0.3, group="Targets"),
            Point("2026-03-09", 0.4, 0.3, 0.5, group="Targets"),
            Point("2026-03-16", None, group="Targets"),
            Point("2026-03-23", 0.6, 0.4, 0.8, group="Targets", segment=1),
            Point("2026-03-02", 0.1, group="Controls"),
            Point("2026-03-09", 0.2, group="Controls"),
        ],
        rules=(Rule("2026-03-19", "New model"),),
    ),
    chart(
        "curve",
        [Point("0", 0.05), Point("10", 0.5), Point("30", 0.9)],
        domain=(0, 1),
        rules=(Rule(0.8, "Usual aim"),),
    ),
    chart("bars", [Point("10 × 8", 0.12), Point("20 × 4", 0.06, emphasis=True)]),
    chart(
        "bars",
        [Point("0.0–0.5", 1, bin=(0, 0.5)), Point("0.5–1.0", 4, bin=(0.5, 1))],
        name="histogram",
        unit="count",
    ),
    chart(
        "heatmap",
        [
            Point("A", 1, group="A", text="1.00"),
            Point("B", 0.5, group="A", text="0.50"),
            Point("A", -0.2, group="B", text="−0.20"),
            Point("B", None, group="B", text="one run"),
        ],
        unit="score",
    ),
    chart(
        "heatmap",
        [
            Point(f"A heading that is too long to lie level, {n}", 0.5, group="A long name " * 9)
            for n in (1, 2)
        ],
        name="long_names",
    ),
    chart(
        "lists",
        [
            Point("Acme", 1, group="First", text="1"),
            Point("Birch", 2, group="First", text="2"),
            Point("Birch", 1, group="Second", text="1"),
        ],
        unit="count",
    ),
]
