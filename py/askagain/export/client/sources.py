"""The pages that answers cite, from the tables of the Sources view."""

from dataclasses import replace

from askagain.export.client.markup import (
    MOST_ROWS,
    NOTHING,
    Html,
    first_of,
    grid,
    joined,
    note,
    number,
    paragraph,
    part,
    shortened,
)
from askagain.export.client.material import Material
from askagain.model.result import Focus
from askagain.model.table import Table, Value
from askagain.model.wording import worded
from askagain.views.overview.picture import Picture
from askagain.views.sources.pages import pages_to_pursue

_LONGEST_ADDRESS = 90


def cited_pages(material: Material) -> Html:
    result, target = material.sources, material.target
    tables = {name: table for name, table in result.tables.items() if len(table)}
    if result.needs or "domains" not in tables:
        return NOTHING
    said, pursued = list(result.summary), tables.get("to_pursue")
    if pursued and material.picture.market:
        # They lead the view's table. The pages after them are about another trade.
        inside = _in_market(material.picture)
        pursued = replace(pursued, data={k: v[: len(inside)] for k, v in pursued.data.items()})
        said = [words for words in said if result.behind.get(words) in inside]
    parts = [paragraph(" ".join(said))]
    if pursued:
        columns = {"cited": "Answers citing it", "missed": "Rival named instead"}
        about = (
            f"The last column counts those of the answers that name a rival and not {target}. The "
            f"pages themselves were not read, and some may mention {target} already."
        )
        title = f"Outside pages that are cited where {target} is missing"
        parts.append(_listed(pursued, title, columns, about))
    else:
        columns = {"cited": "Answers citing it", "runs": "Out of"}
        parts.append(_listed(tables["domains"], "The sites cited most", columns, by="cited"))
    if own := tables.get("own_pages"):
        columns = {
            "cited": "Answers citing it",
            "retrieved": "Searches finding it",
            "passed_over": "Found, not cited",
        }
        parts.append(_listed(own, f"{target}'s own pages", columns, by="cited"))
    return joined(parts)


def _in_market(picture: Picture) -> list[Focus]:
    pages = (page for one in picture.scope.leading for page in pages_to_pursue(picture.data, one))
    return [page.missed_runs for page in pages if picture.is_missed_in_market(page)]


def _count(value: Value) -> int:
    return value if isinstance(value, int) else 0


def _listed(
    table: Table, title: str, columns: dict[str, str], about: str = "", by: str = ""
) -> Html:
    """In the table's order, or else with the largest count of the column `by` first."""
    order = list(range(len(table)))
    if by:
        order.sort(key=lambda at: -_count(table.data[by][at]))
    unit = table.columns[0]
    rows = [
        [
            shortened(worded(row[unit.key], "text"), _LONGEST_ADDRESS),
            worded(row["engine"], "text"),
            *(number(row[key]) for key in columns),
        ]
        for row in map(table.row, order[:MOST_ROWS])
    ]
    headings = ["Page" if unit.key == "page" else "Site", "Engine", *columns.values()]
    listed = grid(table.name, headings, rows, range(2, len(headings)))
    return part(title, listed, note(about, first_of(len(table), "rows")))
