import sys

import pytest

from askagain.decode.text import Undecodable, decode


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", ["r1,Café", "r1,Müller|Søren\r\n" * 500, "r1,“€™”|§±¶"], ids=len)
def test_the_encoding_is_found(text, encoding):
    found = decode(text.encode(encoding))
    assert (found.read(), found.encoding) == (text, encoding)
    assert (found.guessed_at is not None) == (encoding == "cp1252")


def test_a_declared_encoding_is_used_or_refused():
    assert decode("Łódź".encode("cp1250"), "cp1250").read() == "Łódź"
    with pytest.raises(Undecodable) as caught:
        decode(b"caf\xe9!", "utf-8")
    assert caught.value.offset == 3


def test_utf16_that_is_cut_short_is_not_taken_for_windows_1252():
    with pytest.raises(Undecodable) as caught:
        decode("r1,Quillo\nr2,Marlo".encode("utf-16")[:-1])
    assert caught.value.encoding.startswith("utf-16")


def test_utf8_does_not_load_the_detector(monkeypatch):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    assert decode("r1,Café|小米".encode("utf-8-sig")).read() == "r1,Café|小米"
