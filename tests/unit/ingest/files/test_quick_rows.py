import pytest

from askagain.ingest.reader import Reader
from askagain.ingest.settings import ReadingSettings
from askagain.model.reading import InputFile, ReadError
from askagain.model.study import Study
from reading import brands, codes, read, refusal, sample


@pytest.mark.parametrize("name", ["quick.csv", "quick-headed.csv"])
def test_samples(name):
    reading = read(sample(name))
    assert [run[:3] for run in reading.runs] == [("", "", f"r{n}") for n in (1, 2, 3, 4)]
    assert brands(reading) == [
        ["Quillo", "Fernpad", "Café Nube"],
        ["Quillo, Inc.", "Fernpad"],
        [],
        ["Marlo"],
    ]
    assert not reading.problems


@pytest.mark.parametrize(
    "text",
    [
        "1;Quillo, Inc.|Marlo\n2;Marlo\n3;",
        "r1\tQuillo, Inc.|Marlo\r\nr2\tMarlo\r\nr3",
        "r1\tQuillo, Inc.\tMarlo\nr2\tMarlo\t\nr3\t\t",
        'r1, "Quillo, Inc.|Marlo"\n\n r2 , Marlo | Marlo |\nr3,,,',
        'r1,"Quillo, Inc."|"Marlo"\nr2\tMarlo\nr3,none',
        "Lauf,Marken\nr1,Quillo, Inc.|Marlo\nr2,Marlo\nr3,",
        "run_id,brand one|brand two\nr1,Quillo, Inc.|Marlo\nr2,Marlo\nr3,",
        "run_id,brand\nr1,Quillo, Inc.|Marlo\nr2,Marlo\nr3,",
        "Weekly check,,\nExported:,today\nr1,Quillo, Inc.|Marlo\nr2,Marlo\nr3,\nTotal,3",
        'run,brands\n1,"[""Quillo, Inc."", ""Marlo""]"\n2,"[\'Marlo\']"\n3,[]',
    ],
)
def test_other_spellings(text):
    assert brands(read(text)) == [["Quillo, Inc.", "Marlo"], ["Marlo"], []]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("r1,Marlo", [["Marlo"]]),
        ("r1,\nr2,", [[], []]),
        ("r1,\nr2,Status\nr3,Brand", [[], ["Status"], ["Brand"]]),
        ("a,Marlo\nb,Quillo", [["Marlo"], ["Quillo"]]),
        ("first run,Marlo\nsecond run,", [["Marlo"], []]),
        ("run 1,Marlo\nrun 2,Quillo\nrun 3,", [["Marlo"], ["Quillo"], []]),
        ("#1,Marlo\n#2,", [["Marlo"], []]),
        ("r1,A, Inc.|B\nr2,A, Inc.|C", [["A, Inc.", "B"], ["A, Inc.", "C"]]),
        ("r1,A|B = C", [["A", "B = C"]]),
    ],
)
def test_no_run_is_taken_for_headings_or_a_note(text, expected):
    assert brands(read(text)) == expected


def test_a_file_is_not_pasted_because_of_its_name():
    file = InputFile("Runs", b"engine,run,brands\ne,r1,A\ne,r1,A")
    assert len(Reader().read([file], ReadingSettings.of(Study())).runs) == 1


def test_commas_do_not_part_brands_unless_asked():
    text = "r1,Quillo,Marlo\nr2,Marlo"
    assert brands(read(text))[0] == ["Quillo,Marlo"]
    assert codes(read(text)) == ["list_separator"]
    assert brands(read(text, list_separator=","))[0] == ["Quillo", "Marlo"]


@pytest.mark.parametrize("text", ["r1,A\nr2,B\nr1,A", "engine,run,brands\ne,r1,A\ne,r1,A"])
def test_a_repeated_id_in_the_text_box_names_both_rows(text):
    with pytest.raises(ReadError) as caught:
        Reader().read([InputFile("box", text.encode(), pasted=True)], ReadingSettings.of(Study()))
    (problem,) = caught.value.problems
    assert problem.row == 3
    assert f"row {1 if text.startswith('r1') else 2} " in problem.message


@pytest.mark.parametrize(
    ("text", "code", "row"),
    [
        ("", "no_runs", None),
        ("run_id,brands\n", "no_runs", None),
        ("A|B\nA|C", "quick_row", 1),
        ("r1,A\n,B", "quick_row", 2),
        ("r1,A\nsome words\nr2,B", "quick_row", 2),
        ('r1,"A\nr2,B\nr3,C', "quotes", 1),
        ("p1,Alpha,1,A|B\np2,Alpha,1,A", "missing_column", None),
    ],
)
def test_refusals(text, code, row):
    (problem,) = refusal(text).problems
    assert (problem.code, problem.row) == (code, row)


@pytest.mark.parametrize("start", ["Run {}: ", "{}. ", "r{}) "])
def test_an_id_joined_to_the_first_brand_is_refused(start):
    text = f"{start.format(1)}Quillo, Marlo\n{start.format(2)}Marlo, Quillo"
    assert "id and a brand together" in refusal(text).problems[0].message


def test_lines_without_ids_are_doubted():
    assert "brand_as_id" in codes(read("Quillo\tMarlo\tFernpad\nMarlo\tQuillo\tFernpad"))
