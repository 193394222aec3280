"""Sets aside footers and broken rows, and fills down keys from merged cells."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from askagain.ingest.files.grid import Cell, text_of
from askagain.ingest.roles import CONTENT, KEYS
from askagain.ingest.tables.fields import Fields
from askagain.ingest.template import EXAMPLE_ENGINE, EXAMPLE_PROMPT
from askagain.model.wording import counted

OWED_HEADING = "owed_on"  # marks a workbook of owed runs: elsewhere a blank answer is a failed run
_FOOTERS = r"(?i)(grand )?totals?\b|sum$|average$|warning$|end of|\(?\d+ rows?\b"
_MOST_FOOTERS = 20
_MOST_TORN = 0.03  # of the rows
_MOST_SLIPS = 0.2  # of a key's cells; more blanks than this were left on purpose


def tidied(fields: Fields, flags: Sequence[str]) -> Fields:
    aside = {} if fields.grid.nested else _torn(fields) | _footers(fields)
    said = [fields.cells(role) for role in (*CONTENT, "status", "error") if role in fields]
    said += map(fields.grid.columns.__getitem__, flags)

    def silent(places: Sequence[int]) -> list[int]:
        return [place for place in places if not any(text_of(cells[place]) for cells in said)]

    if fields.grid.find(OWED_HEADING):
        aside |= dict.fromkeys(silent(range(len(fields))), "owed, and not filled in")
    if not fields.guarded and fields.is_filled("prompt") and "" in fields.cells("prompt"):
        blank = [place for place, cell in enumerate(fields.cells("prompt")) if not cell]
        aside = dict.fromkeys(silent(blank), "no prompt and no answer") | aside
    if EXAMPLE_ENGINE in fields.cells("engine"):
        rows = enumerate(zip(fields.cells("engine"), fields.cells("prompt_text"), strict=True))
        examples = (place for place, row in rows if row == (EXAMPLE_ENGINE, EXAMPLE_PROMPT))
        aside |= dict.fromkeys(examples, "the template’s example")
    for place, reason in aside.items():
        fields.ledger.set_aside(fields.grid.rows[place], reason)
    if aside and len(aside) == len(fields):
        remedy = "Put your answers in its answer column, save it, and open it again."
        raise fields.ledger.error("no_runs", "No row of this table has been filled in.", remedy)
    kept = fields.take([at for at in range(len(fields)) if at not in aside]) if aside else fields
    if not (kept.grid.nested or kept.guarded):
        _fill_down(kept)
    return kept


def _footers(fields: Fields) -> dict[int, str]:
    """Totals and notes under the table: rows that don't say which run they are."""
    keys = [role for role in KEYS if fields.is_filled(role)]
    columns, found = list(fields.grid.columns.values()), {}
    for place in range(len(fields) - 1, max(0, len(fields) - 1 - _MOST_FOOTERS), -1):
        texts = [text for cells in columns if (text := text_of(cells[place]))]
        keyless = any(not text_of(fields.cells(role)[place]) for role in keys)
        first = texts[0] if texts else ""
        is_answer = any(text_of(fields.cells(role)[place]) for role in ("answer", "entity"))
        is_note = len(texts) == 1 and not (is_answer and keyless and len(columns) > 1)
        is_note &= keyless or (len(columns) > 2 and first.count(" ") > 1)
        is_total = re.match(_FOOTERS, first) and (keyless or (len(keys) < 2 and " " not in first))
        if not is_note and not is_total:
            break
        found[place] = "title or footer"
    return found


def _torn(fields: Fields) -> dict[int, str]:
    """Fragments of rows, which a spreadsheet leaves when an overlong cell spills over."""
    most = _MOST_TORN * len(fields)
    keys = [cells for cells in map(fields.cells, KEYS) if 0 < cells.count("") <= most]
    if not keys or fields.guarded:
        return {}
    full = [cells for cells in fields.grid.columns.values() if cells.count("") <= most]
    keyless = sorted({at for cells in keys for at, cell in enumerate(cells) if not cell})
    torn = [at for at in keyless if sum(not cells[at] for cells in full) > max(2, len(full) / 4)]
    for place in torn[:1]:
        message = f"{counted(len(torn), 'row')} with many cells missing cannot count as runs."
        remedy = "A very long answer may have spilled over. Export the file again, or mend them."
        fields.ledger.warn("torn_rows", message, remedy, fields.grid.rows[place])
    return dict.fromkeys(torn, "only part of a row")


def _fill_down(fields: Fields) -> None:
    """Merged cells, saved as text, leave a key on the first row of its group alone."""
    defaults = {"prompt": fields.options.prompt, "engine": fields.options.engine}
    roles = ["prompt", "engine"]
    if "prompt" in fields and "" in fields.cells("prompt"):  # else a blank is a missing value
        roles += ["prompt_text", "time", *["run"] * ("entity" in fields or "source_url" in fields)]
    for role in roles:
        cells = fields.cells(role)
        if cells[0] and not defaults.get(role) and cells.count("") > _MOST_SLIPS * len(cells) + 1:
            filled: Iterable[Cell] = accumulate(cells, lambda above, cell: cell or above)
            fields.grid.columns[fields.headings[role]] = list(filled)
