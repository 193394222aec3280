"""The workbook, as a spreadsheet program reads it. This needs `soffice` on PATH."""

import csv
import subprocess

import pytest
from openpyxl import load_workbook

from askagain.cli import main

# Comma-separated UTF-8, values unformatted, and a file for each sheet.
EVERY_SHEET = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,false,false,false,false,-1"


def test_libreoffice_reads_every_sheet_and_number(tmp_path):
    project, path = tmp_path / "example.zip", tmp_path / "book.xlsx"
    assert main(["example", "-o", str(project)]) == 0
    assert main(["export", "workbook", str(project), "-o", str(path)]) == 0
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", EVERY_SHEET, path]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for sheet in load_workbook(path):
        with (tmp_path / f"book-{sheet.title}.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file))
        assert len(rows) == sheet.max_row, sheet.title
        for cell in (cell for row in sheet.rows for cell in row if cell.value is not None):
            read = rows[cell.row - 1][cell.column - 1]
            if cell.data_type == "s":
                assert read == cell.value
            elif cell.data_type == "n":
                number = float(read[:-1]) / 100 if read.endswith("%") else float(read)
                assert number == pytest.approx(cell.value)
