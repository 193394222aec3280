"""What the clipboard holds, as the answer that is saved and as its coding."""

import pytest

from askagain.coding.coder import Coder
from askagain.collect.rich_text import pasted_answer
from askagain.model.problem import InputError
from askagain.model.run import Run
from askagain.model.study import Brand, Study

STUDY = Study(brands=(Brand("Quillo"), Brand("Fernpad"), Brand("Wren")))


def coded(html):
    return Coder().code([Run("p", "e", "1", answer=pasted_answer(html, "plain"))], STUDY).runs[0]


def test_lists_and_links_survive():
    html = (
        "<meta charset='utf-8'><h3>Picks</h3><ol><li><p><strong>Fernpad</strong> is&nbsp;cheap</p>"
        "</li><li><a href='https://quillo.example/a_(b)' title='Wren'>Quillo</a> &amp; co</li></ol>"
    )
    assert pasted_answer(html, "Picks") == (
        "### Picks\n\n1. **Fernpad** is cheap\n2. [Quillo](https://quillo.example/a_%28b%29) & co"
    )
    assert coded(html).ranking == (("Fernpad",), ("Quillo",))


@pytest.mark.parametrize(
    "chip",
    [
        '<span data-testid="webpage-citation-pill"><a href="https://wren.com/x"><span>Wren</span>'
        "<span>+2</span></a></span>",
        '<a class="citation inline" href="https://wren.com/x"><span>Wren</span></a>',
        '<sup><a href="https://wren.com/x">1</a></sup>',
        '<a href="https://wren.com/x"><img alt="Wren" src="https://icons.example/w.png"></a>',
        '<a href="https://wren.com/x">Wren+2</a>',
    ],
)
def test_a_chip_is_a_citation_and_no_mention(chip):
    run = coded(f"<p>Quillo suits most small teams{chip} and so does Fernpad.</p>")
    assert run.brands == ("Quillo", "Fernpad")
    assert [one.url for one in run.citations] == ["https://wren.com/x"]


@pytest.mark.parametrize(
    "unread",
    [
        "<script>Wren</script>",
        "<style>.Wren {}</style>",
        "<span style='display: none'>Wren</span>",
        "<span hidden>Wren</span>",
        "<source-inline-chip><button>Wren</button></source-inline-chip>",
        "<!-- Wren -->",
        "<a href='javascript:Wren()'></a>",
    ],
)
def test_what_a_reader_does_not_see_is_nothing(unread):
    assert pasted_answer(f"<ul><li>Quillo{unread}</li></ul>", "") == "- Quillo"


def test_markdown_copied_from_an_editor_is_kept_as_typed():
    html = "<div><span style='color:red'>1. **Quillo**</span></div><div>   - cheap</div>"
    assert pasted_answer(html, "1. **Quillo**\r\n   - cheap\r\n") == "1. **Quillo**\n   - cheap"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("html", "plain", "answer"),
    [
        (
            "<p>Try Fern \nPad \nor \n<b>Wren</b></p>",
            "Try Fern Pad or Wren",
            "Try Fern Pad or **Wren**",
        ),
        (
            "<p>\n  Try&nbsp;Fern\n  Pad <b>now</b>\n</p>",
            "Try Fern Pad now",
            "Try Fern Pad **now**",
        ),
        (
            "1. Fern\n2. <b>Wren</b>\n3. Pad",
            "1. Fern\n2. Wren\n3. Pad",
            "1. Fern\n2. **Wren**\n3. Pad",
        ),
        ("<b>Fern</b>\n<b>Wren</b>", "Fern\nWren", "**Fern**\n**Wren**"),
        ("<b>Fern</b> is\ncheap", "", "**Fern** is\ncheap"),
        ("<b>Fern</b><!-- Fern\n -->", "Fern", "**Fern**"),
    ],
)
def test_a_line_breaks_only_where_the_reader_saw_it_break(html, plain, answer, ending):
    assert pasted_answer(html.replace("\n", ending), plain.replace("\n", ending)) == answer


def test_a_whole_page_is_refused():
    with pytest.raises(InputError, match="more than one answer"):
        pasted_answer("<p>" * 2_000_000, "")
