import pytest

from askagain.coding.citations.urls import domain_of, page_of
from askagain.coding.coder import Coder
from askagain.model.run import Run
from askagain.model.study import Study

VIDEO = "aaaaaaaaaaA"


def pages(**fields):
    cited = Coder().code([Run("p", "e", "1", **fields)], Study()).runs[0].citations
    return cited and [one.page for one in cited]


@pytest.mark.parametrize(
    "url",
    [
        f"https://www.youtube.com/watch?v={VIDEO}&t=42",
        f"https://m.youtube.com/watch?feature=share&amp;v={VIDEO}",
        f"https://youtu.be/{VIDEO}?si=x",
        f"https://www.youtube.com/shorts/{VIDEO}",
        f"https://www.youtube-nocookie.com/embed/{VIDEO}?start=3",
    ],
)
def test_a_video_is_one_page(url):
    assert (page_of(url), domain_of(url)) == (f"youtube.com/watch?v={VIDEO}", "youtube.com")


def test_other_pages_stay_apart():
    assert page_of("https://youtube.com/playlist?list=x") == "youtube.com/playlist?list=x"
    assert page_of("https://a.example/watch?v=1&t=2") == "a.example/watch?t=2&v=1"
    assert page_of("https://de.m.wikipedia.org/wiki/Wren") == "de.wikipedia.org/wiki/Wren"


@pytest.mark.parametrize(
    ("url", "is_source"),
    [
        ("https://www.google.com/search?ibp=oshop&prds=pid:11&q=quillo", False),
        ("https://www.google.co.uk/searchviewer/10?svid=AbC", False),
        ("https://www.google.com/shopping/product/1", False),
        ("https://www.google.com/url?q=https://www.google.com/search?q=x", False),
        ("https://chatgpt.com/?hints=search&q=Quillo", False),
        ("https://www.bing.com/search?q=x", False),
        ("https://developers.google.com/search/docs", True),
        ("https://store.google.com/product/x", True),
        ("https://maps.google.com/?cid=1", True),
        ("https://chatgpt.com/pricing", True),
    ],
)
def test_an_engines_own_links_are_no_source(url, is_source):
    assert len(pages(citations=(url, "https://a.example/x"))) == 1 + is_source


def test_own_links_alone_do_not_make_links_the_citations():
    assert pages(citations=("https://www.google.com/search?q=x",)) == ()
    assert pages(answer="At [a shop](https://chatgpt.com/?hints=search&q=x)") is None


@pytest.mark.parametrize("marker", ["\ue200cite\ue202turn0search0\ue201", "citeturn0search0"])
def test_a_marker_is_no_part_of_an_address(marker):
    assert pages(answer=f"See https://a.example/notes{marker}") == ["a.example/notes"]
