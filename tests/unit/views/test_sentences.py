import pytest

from askagain.model.reading import InputFile
from askagain.model.study import Brand, Study
from askagain.workspace import Workspace
from figures import said


@pytest.mark.parametrize(
    ("answers", "opening"),
    [
        (
            ["Acme is cheap.", "Acme is cheap.", "Acme is slow."],
            "No sentence is repeated more than “Acme is cheap”, in 2 answers.",
        ),
        (["Acme is cheap.", "Acme is slow."], "No sentence about Acme is in more than one answer."),
        (["Birch is cheap."], "No sentence about Acme was found in the text of these answers."),
    ],
)
def test_the_view_opens_with_what_is_said_most(answers, opening):
    rows = "".join(f"p,e,{at},{text}\n" for at, text in enumerate(answers, 1))
    file = InputFile("runs.csv", f"prompt,engine,run,answer\n{rows}".encode())
    space = Workspace().open([file], Study(target="Acme", brands=(Brand("Acme"),)))
    assert said(space.result("sentences").summary) == [opening]


def test_a_rivals_sentences_are_titled_with_the_rival():
    file = InputFile("runs.csv", b"prompt,engine,run,answer\np,e,1,Acme is slow. Birch is cheap.\n")
    space = Workspace().open([file], Study(target="Acme", brands=(Brand("Acme"), Brand("Birch"))))
    title = space.result("sentences", {"brand": "Birch"}).title
    assert "Birch" in title and "Acme" not in title
