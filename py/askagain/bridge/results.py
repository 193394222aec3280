"""A result as the page shows it."""

from askagain.bridge.paging import chart_table, table_head
from askagain.bridge.replies import Block, Issue, ShownResult
from askagain.export.charts.kinds import lay_out
from askagain.model.chart import Chart
from askagain.model.result import Focus, Notice, Result
from askagain.model.table import Table
from askagain.views.common.focus_words import focus_words

MOST_ISSUES = 300


def shown_result(result: Result, focus: Focus | None = None) -> ShownResult:
    tab_of = {name: tab for tab, names in result.tabs.items() for name in names}
    blocks = [
        _block(block, tab_of.get(block.name, ""))
        for block in _with_notices_joined(result)
        if not (isinstance(block, Table) and block.folded and not len(block))
    ]
    return ShownResult(
        title=result.title,
        narrowed=focus_words(focus or {}),
        summary=tuple(words for words in result.summary if words not in result.restated),
        restated=tuple(words for words in result.summary if words in result.restated),
        behind=result.behind,
        lead_ins=result.lead_ins,
        figures=result.figures,
        tabs=tuple(tab for tab in result.tabs if any(block.tab == tab for block in blocks)),
        blocks=tuple(blocks),
        method=result.method,
        how=result.how,
        limits=result.limits,
        issues=tuple(
            map(Issue.of, sorted(result.problems, key=lambda p: not p.doubt)[:MOST_ISSUES])
        ),
        needs=Issue.of(result.needs) if result.needs else None,
    )


def _block(block: Notice | Chart | Table, tab: str) -> Block:
    if isinstance(block, Notice):
        return Block(notice=block, tab=tab)
    if isinstance(block, Chart):
        return Block(
            chart=lay_out(block),
            point_runs=tuple(point.runs for point in block.points),
            table=table_head(chart_table(block)),
            tab=tab,
        )
    return Block(table=table_head(block), tab=tab)


def _with_notices_joined(result: Result) -> list[Notice | Chart | Table]:
    """Plain remarks that follow one another share a box, a line each."""
    blocks: list[Notice | Chart | Table] = []
    for block in result.blocks:
        last = blocks[-1] if blocks else None
        if (
            isinstance(block, Notice)
            and isinstance(last, Notice)
            and (block.tone, block.name) == (last.tone, last.name)
            and not any(one.actions or one.heading or one.runs for one in (block, last))
        ):
            blocks[-1] = Notice(f"{last.text}\n{block.text}", block.tone, name=block.name)
        else:
            blocks.append(block)
    return blocks
