"""Rows of wins and losses as a coloured table."""

from collections.abc import Sequence

from askagain.analysis.contests import Segment, is_thin
from askagain.analysis.standing import target_standings
from askagain.analysis.win_grid import WinRow
from askagain.dataset.dataset import Dataset
from askagain.dataset.scope import label_of
from askagain.export.client.parts import DASH, opens
from askagain.model.wording import shortened
from askagain.words import locale, say

_SHORT_LABEL, _LONGEST_LABEL = 36, 110
_LEAST_TO_MARK = 6  # fewer answers can all go one way by chance
_MARKS = {"ahead": "▼", "behind": "▲"}


def win_table(data: Dataset, rows: Sequence[WinRow], among: int = 0) -> dict[str, object]:
    """For `win_table` in glance_parts.html. The rows are the best and worst of `among`."""
    known = {engine for row in rows for engine in row.cells}
    engines = [one.board.engine for one in target_standings(data) if one.board.engine in known]
    trait = next(iter(rows[0].cells.values())).trait
    segments = [one for row in rows for one in row.cells.values()]
    # A prompt's cell shows its counts, so it needs no star for few answers.
    thin = [one for one in segments if trait != "prompt" and one.ours and is_thin(one.ours)]
    starred = thin if len(thin) < len(segments) else []
    cells = [[_cell(row.cells.get(engine), starred) for engine in engines] for row in rows]
    every = [cell for own in cells for cell in own]
    key = {
        "key": any(cell["look"] not in ("", "alone") for cell in every),
        "key_sure": any(cell["mark"] for cell in every),
        "key_thin" if starred else "key_all_thin": bool(thin),
        "key_some": among > len(rows),
    }
    return {
        "trait": label_of(trait),
        "is_wordy": any(len(row.label) > _SHORT_LABEL for row in rows),
        "engines": [engine or say("glance.named") for engine in engines],
        "has_rivals": any(row.rival for row in rows),
        "rows": [
            (shortened(row.label, _LONGEST_LABEL), own, row.rival or DASH)
            for row, own in zip(rows, cells, strict=True)
        ],
        "key": [say(f"glance.{name}", rows=among) for name, holds in key.items() if holds],
    }


def _cell(one: Segment | None, starred: Sequence[Segment]) -> dict[str, str]:
    if not (one and (ours := one.ours)):
        return {"text": DASH, "mark": "", "look": "", "opens": "", "level": "0"}
    lead = one.lead if one.theirs else 0
    can_mark = lead and ours.total >= _LEAST_TO_MARK
    mark = _MARKS.get(one.rival.side, "") if one.rival and can_mark else ""
    if one.trait == "prompt":
        text = say("client.count", hits=ours.hits, total=ours.total)
    else:
        text = locale.share(ours.rate) + "*" * (one in starred)
    look = ("won" if lead > 0 else "lost" if lead < 0 else "") + " sure" * bool(mark)
    shade = {"look": look if one.rivals else "alone", "level": f"{ours.rate:.2f}"}
    return {"text": text, "mark": mark, "opens": opens(ours.basis), **shade}
