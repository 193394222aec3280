"""Every prompt on every engine in every week, from the table of Over time."""

from collections.abc import Iterator
from datetime import date

from askagain.analysis.site.doors import UNKNOWN, access_state
from askagain.analysis.standing import board_answers
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.export.client.parts import (
    DASH,
    GridCell,
    Material,
    ReportGrid,
    ReportPart,
    notes,
    share_or_dash,
)
from askagain.model.ordering import natural
from askagain.model.table import Row, Value
from askagain.model.wording import whole, worded
from askagain.views.registry import RATES, REPORT
from askagain.words import locale, say
from askagain.words.filling import clause

_MOST_ROWS = 5_000
_KEYS = (  # the table's other columns are costly, and computed only if read
    "prompt prompt_text branded engine window_start window_end valid runs unclassified_citations "
    "mentions mention_runs mention_rate mention_low mention_high "
    "own_citations own_citation_runs own_citation_rate own_citation_low own_citation_high "
    "third_party_citations third_party_runs third_party_rate third_party_low third_party_high "
    "source_jaccard_median source_domains version roster_version parser_version"
)


def full_table(material: Material) -> Iterator[ReportPart]:
    data = material.data
    if not data.target or (result := material.shown(REPORT if data.days else RATES)).needs:
        return
    table = result.tables["cells"]
    prompts, engines = ([str(one) for one in table.data[key]] for key in ("prompt", "engine"))
    order = sorted(range(len(table)), key=lambda at: (natural(prompts[at]), engines[at]))
    columns = {key: table.data[key] for key in _KEYS.split() if key in table.data}
    rows = [{key: column[at] for key, column in columns.items()} for at in order[:_MOST_ROWS]]
    cells = [_cells(row, data) for row in rows]
    grid = ReportGrid.of("cells", list(map(say, cells[0])), [list(one.values()) for one in cells])
    shown = {key for one in cells for key, cell in one.items() if cell not in ("", DASH)}
    cited = data.facts.citations
    answers = select(data.facts, board_answers(data))
    about = {
        "by_week": "client.head_period" in shown,
        "table_rates": True,
        "unclassified": "client.head_third_party" in shown
        and any(r["unclassified_citations"] for r in rows),
        "jaccard": "client.head_jaccard" in shown,
        "empty_agree": "client.head_jaccard" in shown
        and data.study.settings.empty_pairs == "agree"
        and (cited.captured & (cited.domains.sizes == 0))[answers].any(),
        "versions": True,
        "first_rows": len(rows) < len(table),
    }
    yield ReportPart(bullets=list(_versions(data)))
    yield ReportPart(notes=notes(about, target=data.target, shown=len(rows), rows=len(table)))
    yield ReportPart(grid=grid.grouped(list(map(_heading, rows))))


def _heading(row: Row) -> GridCell:
    prompt, text = str(row["prompt"]), worded(row["prompt_text"], "text")
    about = [
        prompt * (text not in ("", prompt)),
        clause("client.names_brand") * bool(row["branded"]),
    ]
    return GridCell(text or prompt or say("glance.all_answers"), ", ".join(filter(None, about)))


def _cells(row: Row, data: Dataset) -> dict[str, str | GridCell]:
    """One row's cells, by the catalogue key of each column's heading."""

    def plain(value: Value, look: str = "") -> str | GridCell:
        is_given = isinstance(value, str | int) and value not in ("", UNKNOWN.reason)
        return GridCell(worded(value, "text"), look=look) if is_given else DASH

    def rate(stem: str, hits: str) -> str | GridCell:
        low, high = row[f"{stem}_low"], row[f"{stem}_high"]
        if not (isinstance(low, int | float) and isinstance(high, int | float)):
            return DASH
        count = f"{row[hits]}/{row[f'{stem}_runs']} ({share_or_dash(row[f'{stem}_rate'])})"
        return GridCell(count, f"{whole(low)}–{whole(high)}")

    ends = [day for day in map(row.get, ("window_start", "window_end")) if isinstance(day, date)]
    overlap, third_party = (
        row["source_jaccard_median"],
        rate("third_party", "third_party_citations"),
    )
    access = access_state(data, str(row["engine"]), ends[-1]) if ends else None
    return {
        "label.engines": plain(row["engine"]),
        "client.head_period": " – ".join(locale.dated(day, "brief_day") for day in ends),
        "client.head_valid": f"{row['valid']}/{row['runs']}",
        "glance.named": rate("mention", "mentions"),
        "client.head_own": rate("own_citation", "own_citations"),
        "client.head_third_party": third_party if data.study.sources else DASH,
        # Answers that all cite nothing score 1, which would read as steady sources.
        "client.head_jaccard": locale.number(overlap, ".2f")
        if isinstance(overlap, float) and row["source_domains"]
        else DASH,
        "client.head_sites": plain(row["source_domains"]),
        "client.head_access": plain(access, "words"),
        "client.head_version": plain(row["version"]),
        "client.head_roster": plain(row.get("roster_version"), "words"),
        "client.head_parser": plain(row.get("parser_version"), "words"),
    }


def _versions(data: Dataset) -> Iterator[str]:
    """A line for each new version. Generated descriptions are English, so only shown in English."""
    written = {entry.note for entry in data.study.versions}
    for one in data.boundaries:
        if one.day and (not data.period or data.period.start <= one.day):
            is_fit = one.description in written or locale.language.get() == "en"
            yield say("client.new_version", **vars(one), note=one.description * is_fit)
