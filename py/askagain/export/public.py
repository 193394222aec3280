"""The public export: a new result built from allow-lists, not a redacted private one."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from askagain.export import public_lists as allowed
from askagain.model.result import Finding, Method, Result
from askagain.model.selection import Window
from askagain.model.study import Study
from askagain.model.table import Column, Missing, Table, Value
from askagain.views.common.needs import lacking
from askagain.words import sentence
from askagain.words.filling import redacted

_NOT_AVAILABLE = Missing("not available")
_NOTHING = lacking("There are no aggregates to publish.", "Open some runs first.")
_CAVEAT_COLUMNS = (Column("view", "View"), Column("kind", "Kind"), Column("text", "Caveat"))
_HOW = (
    "This export is built from a list of what may be published: aggregate numbers, flags, dates "
    "of windows and settings. Nothing else is copied, so answers, addresses and file names are "
    "not in it. Of a caveat's details, only numbers and dates are given.",
    "Neutral labels are numbered by the published figures, not by name. A label means the same "
    "thing in every table here, but not in another export.",
)
_LIMITS = (
    "Someone who knows the market or the study may still recognise it from its numbers and dates.",
    "These figures do not measure truth, quality or market share.",
)
_PERIOD = ("period_start", "period_end")
_SPELLINGS = {"jaccard": "Jaccard", "kendall": "Kendall", "spearman": "Spearman", "rbo": "RBO"}


class _Draft(NamedTuple):
    """A table's allowed columns, with the real names still in those that identify a row."""

    name: str
    title: str
    columns: tuple[Column, ...]
    data: dict[str, list[Value]]
    nouns: dict[str, str]  # of the identifying columns


_Labels = dict[tuple[str, Value], tuple[int, str]]  # each place and label, by noun and real name


def public_result(results: Sequence[Result], study: Study) -> Result:
    listed = [
        (result, _draft(result, result.tables[name], title))
        for (view, name), title in allowed.TABLES.items()
        for result in results
        if result.view == view and name in result.tables and len(result.tables[name])
    ]
    drafts, published = [one for _, one in listed], {one.view: one for one, _ in listed}
    labels = _labels(drafts, study)
    method = {**_method(results), "case_study": study.case_study, "synthetic": study.synthetic}
    notes = [Finding("export.synthetic", tone="warning")] * study.synthetic
    if study.filters.are_any:
        # Which filters stays private, since their values are names.
        more = (Finding("public.whole_trial"),) * ("trial" in published)
        notes.append(Finding("public.subset", more=more, tone="warning"))
        method["subset"] = sentence(notes[-1])
    caveats = [
        {"view": view, "kind": one.kind, "text": _public_words(one)}
        for view, result in published.items()
        for one in result.remarks
    ]
    tables = [_labelled(draft, labels) for draft in drafts]
    if caveats:
        tables.insert(0, Table.of_rows("caveats", "Caveats", _CAVEAT_COLUMNS, caveats, folded=True))
    return Result(
        "public",
        "What can be shared in public?",
        (Finding("public.case_study" if study.case_study else "public.neutral"),),
        blocks=(*notes, *tables),
        method=method,
        how=_HOW,
        limits=_LIMITS,
        needs=None if drafts else _NOTHING,
    )


def _public_words(caveat: Finding) -> str:
    """The caveat's sentence, with every value redacted except numbers and dates."""
    kept = {k: v for k, v in caveat.values.items() if isinstance(v, int | float | date | Window)}
    return redacted(caveat.kind, {**kept, "target": "the target"})


def _draft(result: Result, table: Table, title: str) -> _Draft:
    nouns = {c.key: allowed.IDENTITIES[c.key] for c in table.columns if c.key in allowed.IDENTITIES}
    if result.view == "stability" and "brand" in nouns and result.method.get("items") != "brands":
        # The column then holds domains or addresses, which even a case study keeps private.
        nouns["brand"] = "Page" if result.method.get("items") == "urls" else "Source"
    data: dict[str, list[Value]] = {key: list(table.data[key]) for key in nouns}
    kept = [
        column
        for column in table.columns
        if column.key in allowed.VOCABULARIES
        or (column.public and column.kind not in ("text", "list") and column.key not in nouns)
    ]
    for column in kept:
        words = allowed.VOCABULARIES.get(column.key, frozenset())
        data[column.key] = [_neutral(value, words) for value in table.data[column.key]]
    leading = [Column(key, "Other engine" if key == "engine_b" else nouns[key]) for key in nouns]
    columns = (*leading, *(_rebuilt(column, data.keys()) for column in kept))
    return _Draft(f"{result.view}_{table.name}", title, columns, data, nouns)


def _neutral(value: Value, words: frozenset[str]) -> Value:
    if isinstance(value, Missing):
        return value if value.reason in allowed.REASONS else _NOT_AVAILABLE
    plain = value is None or isinstance(value, int | float | date)
    return value if plain or value in words else _NOT_AVAILABLE


def _rebuilt(column: Column, keys: Iterable[str]) -> Column:
    """A visible copy of the column, labelled from its key, since a label may quote a name."""

    def if_kept(pair: tuple[str, str] | None) -> tuple[str, str] | None:
        return pair if pair and set(pair) <= set(keys) else None

    label = " ".join(_SPELLINGS.get(word, word) for word in column.key.split("_"))
    return Column(
        column.key,
        label[:1].upper() + label[1:],
        column.kind,
        public=True,
        of=if_kept(column.of),
        interval=if_kept(column.interval),
        averaged=column.averaged,
    )


def _labels(drafts: Sequence[_Draft], study: Study) -> _Labels:
    """Neutral labels, ordered by the sum of each name's published numbers so as to leak nothing."""
    from hashlib import sha256

    sums: dict[str, dict[Value, list[float]]] = {}
    for draft in drafts:
        rows = zip(*draft.data.values(), strict=True)
        totals = [math.fsum([v for v in row if isinstance(v, int | float)]) for row in rows]
        for key, noun in draft.nouns.items():
            for name, total in zip(draft.data[key], totals, strict=True):
                sums.setdefault(noun, {}).setdefault(name, []).append(total)
    labels: _Labels = {}
    for noun, own in sums.items():
        standing = {
            name: (
                noun != "Brand" or name != study.target,
                -round(math.fsum(totals), 6),
                sha256(ascii(name).encode()).digest(),
            )
            for name, totals in own.items()
        }
        order = sorted(own, key=_version_order if noun == "Version" else standing.__getitem__)
        for place, name in enumerate(order, 1):
            labels[noun, name] = place, _words(noun, name, place, study)
    return labels


def _version_order(name: Value) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", str(name))]


def _words(noun: str, name: Value, place: int, study: Study) -> str:
    if study.case_study and noun in allowed.NAMED_IN_CASE_STUDY and isinstance(name, str):
        return name
    if noun == "Brand" and name == study.target:
        return "Target"
    if noun == "Version" and re.fullmatch(r"\d{1,4}(\.\d{1,4})?", str(name)):
        return f"Version {name}"  # numbered by askagain, so it is not private
    return f"{noun} {_letters(place) if noun in ('Engine', 'Version') else place}"


def _letters(place: int) -> str:
    rest, last = divmod(place - 1, 26)
    return (_letters(rest) if rest else "") + chr(ord("A") + last)


def _labelled(draft: _Draft, labels: _Labels) -> Table:
    """Sorts the rows and each pair of engines by label, since the order of names would leak."""
    rows = []
    for values in zip(*draft.data.values(), strict=True):
        row = dict(zip(draft.data, values, strict=True))
        pair = [labels.get(("Engine", row.get(key))) for key in ("engine_a", "engine_b")]
        if pair[0] and pair[1] and pair[0] > pair[1]:
            row = {key: row.get(_mirrored(key), value) for key, value in row.items()}
        own = {key: labels[noun, row[key]] for key, noun in draft.nouns.items()}
        rows.append((list(own.values()), row | {key: words for key, (_, words) in own.items()}))
    rows.sort(key=lambda pair: pair[0])
    return Table.of_rows(
        draft.name, draft.title, draft.columns, (row for _, row in rows), folded=True
    )


def _mirrored(key: str) -> str:
    return key[:-2] + {"_a": "_b", "_b": "_a"}.get(key[-2:], key[-2:])


def _method(results: Sequence[Result]) -> Method:
    return {
        key: value
        for result in results
        for key, value in result.method.items()
        if key in _PERIOD
        or (key in allowed.METHOD and (not isinstance(value, str) or value in allowed.METHOD[key]))
    }
