"""Invented runs as the CSV file that a collector would write."""

from collections.abc import Iterable, Sequence

from askagain.model.reading import InputFile


def csv_file(name: str, headings: str, rows: Iterable[Sequence[str]]) -> InputFile:
    # Several times as fast as csv.writer on long fields, which matters in the browser.
    lines = [f"{','.join(map(_field, row))}\n".encode() for row in rows]
    return InputFile(name, b"".join([f"{headings}\n".encode(), *lines]))


def _field(text: str) -> str:
    if "," in text or "\n" in text or '"' in text:
        return '"' + text.replace('"', '""') + '"'
    return text
