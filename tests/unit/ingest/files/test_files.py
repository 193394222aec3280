import csv
import io
import random
from datetime import date, datetime

import pytest

from askagain.decode.archive import Archive
from askagain.ingest import reader
from askagain.ingest.combine import merging
from askagain.ingest.files import grid
from askagain.model.problem import InputError
from askagain.model.reading import ReadError
from mutations import SHEET, members_of, mutated, mutated_bytes, odd_options, workbook, zipped
from reading import SAMPLES, brands, placeless, read, refusal, sample

WORKBOOKS = SAMPLES.with_name("workbooks")


def with_sheet(data, old, new):
    members = members_of(data)
    assert old in members[SHEET]
    return zipped(members | {SHEET: members[SHEET].replace(old, new)})


def test_the_sheet_with_the_runs_is_guessed_and_can_be_changed():
    rows = list(csv.reader(io.StringIO(sample("runs.csv").decode())))
    data = workbook(Notes=[["About this file"]], Runs=[["Title"], [], *rows], Few=[["r1", "A|B"]])
    reading = read(data)
    assert placeless(reading) == placeless(read(sample("runs.csv")))
    guess = reading.reports[0].guesses[0]
    assert (guess.option, guess.value, len(guess.choices)) == ("sheet", "Runs", 3)
    assert brands(read(data, sheet="Few")) == [["A", "B"]]
    assert refusal(data, sheet="Gone").problems[0].code == "option"


def test_typed_cells():
    rows = [
        ["run", "date", "A", "B"],
        [1.0, date(2026, 3, 4), True, 0],
        [2, datetime(2026, 3, 4, 9), 0, 1],
    ]
    reading = read(workbook(S=rows))
    assert [(run.run, run.time) for run in reading.runs] == [("1", rows[1][1]), ("2", rows[2][1])]
    assert brands(reading) == [["A"], ["B"]]


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("2026-03-04T00:00:00", date(2026, 3, 4)),
        ("2026-03-04T00:00:00.000Z", date(2026, 3, 4)),
        ("2026-03-04T09:00:00Z", datetime(2026, 3, 4, 9)),
    ],
)
def test_a_date_stored_in_iso_form_is_read_as_a_spreadsheet_shows_it(written, time):
    data = workbook(S=[["run", "date", "brands"], [1, 77, "A"]])
    (run,) = read(with_sheet(data, b't="n"><v>77<', f't="d"><v>{written}<'.encode())).runs
    assert run.time == time


def test_a_long_id_keeps_its_digits():
    data = workbook(S=[["run", "brands"], [77, "A"]])
    (run,) = read(with_sheet(data, b">77<", b">1234567890123456789<")).runs
    assert run.run == "1234567890123456789"


@pytest.mark.parametrize("name", ["runs.xls", "runs.ods"])
def test_workbooks_that_libreoffice_saved(name):
    reading = read((WORKBOOKS / name).read_bytes())
    assert reading.reports[0].guesses[0].value == "Runs"
    times = [(run.run, run.time) for run in reading.runs]
    assert times == [("1", date(2026, 3, 4)), ("2", datetime(2026, 3, 4, 9))]
    assert brands(reading) == [["Quillo", "Café Wren"], ["Marlo"]]


def test_a_table_keeps_its_rows_and_columns_under_blank_ones():
    (run,) = read(workbook(S=[[], [], [None, "run", "brands"], [None, 1, "A"]])).runs
    assert (run.row, run.run) == (4, "1")
    assert "C2" in refusal(workbook(S=[[], [None, 1, "=D2"]])).problems[0].message


def test_escaped_characters_are_decoded_once():
    rows = [["run", "answer"], [1, "a_x000B_b"], [2, "a _x005F_x000D_ b"]]
    assert [run.answer for run in read(workbook(S=rows)).runs] == ["a\vb", "a _x000D_ b"]


def test_an_error_in_a_cell_is_not_an_empty_list():
    xlsx = workbook(S=[["run", "brands"], [1, "A"], [2, "#DIV/0!"]])
    for data in (xlsx, (WORKBOOKS / "error.ods").read_bytes()):
        assert "#DIV/0!" in refusal(data).problems[0].message


def test_a_formula_without_a_result_is_not_an_empty_list():
    assert "B2" in refusal(workbook(S=[["run", "brands"], [1, "=C2"]])).problems[0].message


def test_a_sheet_is_not_believed_about_its_size():
    data = workbook(S=[["run", "brands"], [1, "A"], [2, "B"]])
    for claim in (b"A1:XFD1048576", b"A1:A1"):
        assert brands(read(with_sheet(data, b"A1:B3", claim))) == [["A"], ["B"]]
    far = with_sheet(data, b'<row r="3"', b'<row r="2000000000"')
    assert refusal(far).problems[0].code == "workbook"


def test_a_stray_cell_far_to_the_right_does_not_stop_the_table_being_read():
    data = workbook(S=[["run", "brands"], *([number, "A"] for number in range(2, 3001))])
    row = b'<row r="3000"'
    data = with_sheet(data, b"</row>" + row, b'<c r="XFD2999"><v>1</v></c></row>' + row)
    assert [(run.row, run.run) for run in read(data).runs] == [(n, str(n)) for n in range(2, 3001)]


@pytest.mark.parametrize("cell", ["XFD3000", "XFD40000"])
def test_a_stray_cell_far_below_is_set_aside_by_its_own_row(cell):
    stray = f'<row><c r="{cell}"><v>1</v></c></row></sheetData>'.encode()
    data = with_sheet(workbook(S=[["run", "brands"], [1, "A"]]), b"</sheetData>", stray)
    reading = read(data)
    assert brands(reading) == [["A"]] and reading.reports[0].set_aside["title or footer"] == 1


def test_rows_far_apart_keep_their_numbers(monkeypatch):
    monkeypatch.setattr("askagain.ingest.files.workbook._MOST_CELLS", 1000)
    rows = [["run", "brands"], [1, "A"], *[[]] * 500, [2, "B"], *[[]] * 20, [3, "C"]]
    assert [(run.row, run.run) for run in read(workbook(S=rows)).runs] == [
        (2, "1"),
        (503, "2"),
        (524, "3"),
    ]


def test_a_stray_far_cell_in_ods_is_refused():
    members = members_of((WORKBOOKS / "runs.ods").read_bytes())
    gap = b'<table:table-row table:number-rows-repeated="999999"/>'
    end = b"</table:table-row>"
    content = members["content.xml"].replace(end, end + gap)
    assert refusal(zipped(members | {"content.xml": content})).problems[0].code == "limit"


def test_a_sheet_that_is_too_large_without_its_gaps_is_refused(monkeypatch):
    monkeypatch.setattr("askagain.ingest.files.workbook._MOST_CELLS", 60)
    data = workbook(S=[["run", "brands"], [1, "A"]])
    assert brands(read(with_sheet(data, b"</row>", b'<c r="XFD1" s="0"/></row>'))) == [["A"]]
    filled = with_sheet(data, b"</sheetData>", b'<row><c r="XFD2"><v>1</v></c></row></sheetData>')
    assert refusal(filled).problems[0].code == "limit"


def test_limits_on_one_cell():
    long = "a" * (grid.LONGEST_CELL + 1)
    many = "|".join(map(str, range(10_001)))
    texts = (
        f"prompt,answer\np,{long}",
        f'{{"answer": "a"}}\n{{"answer": "{long}"}}',
        f"r1,A\nr2,{many}",
    )
    for text in texts:
        problem = refusal(text).problems[0]
        assert (problem.code, problem.row) == ("limit", 2)


def test_an_archive_is_held_to_the_limit_whatever_it_declares():
    data = zipped({"a": b"0" * 5000})
    assert Archive("z", data).read("a") == b"0" * 5000
    with pytest.raises(InputError, match="250 MB"):
        Archive("z", data, limit=4999)
    understated = data.replace((5000).to_bytes(4, "little"), (50).to_bytes(4, "little"))
    with pytest.raises(InputError, match="damaged"):
        Archive("z", understated).read("a")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "password"),
        (b"\x89PNG\r\n", "image"),
        (bytes(range(256)), "binary"),
        ("r1,Quillo\nr2,Marlo".encode("utf-16")[:-1], "NUL"),
        (b"<!DOCTYPE html><p>a,b", "web page"),
        (zipped({"runs.csv": "r1,A"}), "zip"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named(data, cause):
    assert cause in refusal(data).problems[0].message


def test_limits_on_size_and_runs(monkeypatch):
    monkeypatch.setattr(reader, "MAX_INPUT_BYTES", 100)
    assert "250 MB" in refusal("r1," + "A" * 50, "r2," + "A" * 50).problems[0].message
    monkeypatch.undo()
    monkeypatch.setattr(merging, "MAX_RUNS", 2)
    assert len(read("r1,A\nr2,A", "r2,A").runs) == 2
    assert refusal("r1,A\nr2,A", "r3,A").problems[0].code == "limit"
    monkeypatch.setattr(grid, "MAX_RUNS", 2)
    # The broken quote is never reached.
    assert refusal("prompt,brands\n" + "p,A\n" * 5000 + 'p,"A').problems[0].code == "limit"


def test_json_depth():
    def nested(depth):
        return '{"answer": "[[[\\"{{\\\\", "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

    assert read(nested(64)).runs[0].answer == '[[["{{\\'
    for text in (nested(65), nested(2) + "\n" + nested(100_000), "[" * 100_000):
        assert "64" in refusal(text).problems[0].message


def is_read(*files, **options):
    try:
        reading = read(*files, **options)
    except ReadError as error:
        reading, problems = None, error.problems
    else:
        problems = reading.problems
        assert all(run.run and run.status for run in reading.runs)
    assert all(problem.remedy and str(problem).encode() for problem in problems)
    return reading is not None


def test_damaged_files_give_a_reading_or_a_problem():
    generator = random.Random(0)
    paths = sorted(path for path in SAMPLES.iterdir() if path.is_file())
    outcomes = set()
    for _ in range(400):
        files = [
            mutated(path, generator)
            for path in generator.choices(paths, k=generator.choice([1, 1, 2]))
        ]
        outcomes.add(is_read(*files, **odd_options(generator)))
    book = workbook(S=[["run", "date", "brands"], [1, date(2026, 3, 4), "A|B"]])
    members = members_of(book)
    for _ in range(10):
        name = generator.choice([SHEET, *members])
        is_read(zipped(members | {name: mutated_bytes(members[name], generator)}))
        is_read(mutated_bytes(book, generator))
        is_read(generator.randbytes(generator.randrange(60)))
    assert outcomes == {True, False}


@pytest.mark.parametrize("layout", ["{}", "[{}]", '{{"info": {{}}, "data": [{}]}}'])
def test_too_many_json_records_are_refused_while_reading(monkeypatch, layout):
    monkeypatch.setattr("askagain.ingest.json_table.MAX_RUNS", 2)
    text = layout.format(("\n" if layout == "{}" else ",").join(['{"answer": "a"}'] * 1000))
    assert refusal(text).problems[0].code == "limit"


def test_rows_with_loose_quotes_are_read_among_sound_ones():
    text = 'run,answer\n1,"a\nb"\n2,"c\nd" \n3,e\n4,"Best" apps\n5,"f"\n'
    assert [run.answer for run in read(text).runs] == ["a\nb", "c\nd", "e", '"Best" apps', "f"]
    problem = refusal(text + '6,"g\n7,h\n').problems[0]
    assert (problem.code, problem.row) == ("quotes", 7)


@pytest.mark.parametrize(
    ("data", "right"),
    [
        ("r1,A\nr2,Яндекс\n".encode("cp1251"), "“r2,Яндекс”: Cyrillic (Windows-1251)"),
        ("r1,A\nr2,Café\n".encode() + "r3,Café\n".encode("cp1252"), "“r2,Café”: UTF-8"),
    ],
)
def test_a_guessed_encoding_is_a_doubt_that_offers_the_right_reading(data, right):
    (problem,) = read(data).problems
    assert (problem.code, problem.row, problem.doubt) == ("encoding", 2, True)
    assert right in [action.label for action in problem.actions]


def test_plain_western_text_is_read_without_a_question():
    reading = read("r1,A\nr2,Café\n".encode("cp1252"))
    assert brands(reading) == [["A"], ["Café"]] and not any(one.doubt for one in reading.problems)


def test_utf16_without_a_byte_order_mark_has_to_be_declared():
    data = "r1,Café\nr2,Wren".encode("utf-16-le")
    assert "UTF-16" in refusal(data).problems[0].remedy
    assert brands(read(data, encoding="utf-16-le")) == [["Café"], ["Wren"]]


def test_text_that_makes_patterns_backtrack():
    assert brands(read(("#" + " " * 100 + "\n") * 30 + "r1,A")) == [["A"]]
    assert len(read("prompt,run,citations\np,1," + "[a](" * 20_000).runs) == 1
    chained = "prompt,run,brands\np,1,['a'" + "[0]" * 50_000 + "]"
    assert refusal(chained).problems[0].code == "list"


@pytest.mark.parametrize("cell", [b"a,", b'"a,b",'])
@pytest.mark.parametrize("cells", [20_000, 3_000_000])
def test_a_row_past_the_limit_of_columns_is_refused_by_its_number(cell, cells):
    [problem] = refusal(b"run,brands\n1,Acme\n2,Birch\n" + cell * cells + b"\n").problems
    assert (problem.code, problem.row) == ("limit", 4) and "16,384 columns" in problem.message


@pytest.mark.parametrize("ends", [("", "", ",,,,A note\n"), ("A note", "", "")])
def test_a_note_in_a_column_without_a_heading_is_no_brand(ends):
    table = "prompt,engine,run,brands,\np,e,1,Acme|Birch,{}\np,e,2,Acme,{}\n{}".format(*ends)
    assert brands(read(table.encode())) == [["Acme", "Birch"], ["Acme"]]


def test_an_archive_of_too_many_files_is_refused():
    data = zipped(dict.fromkeys("abc", b"1"))
    assert len(Archive("z", data, most_members=3).names) == 3
    with pytest.raises(InputError, match="more than 2 files"):
        Archive("z", data, most_members=2)


def test_a_note_in_the_last_cell_of_a_sheet_does_not_stop_the_reading():
    rows = [["prompt", "engine", "run", "brands"], ["p", "e", 1, "A|B"], ["p", "e", 2, "A"]]
    data = workbook(S=rows)
    note = b'<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t>A note</t></is></c></row>'
    reading = read(with_sheet(data, b"</sheetData>", note + b"</sheetData>"))
    assert brands(reading) == [["A", "B"], ["A"]]
