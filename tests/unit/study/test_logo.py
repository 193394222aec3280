import base64

import pytest

from askagain.model.problem import InputError
from askagain.study.file import study_from_json
from askagain.study.logo import logo_address

PNG = b"\x89PNG\r\n\x1a\n....IEND...."


def address(image):
    return f"data:image/png;base64,{base64.b64encode(image).decode()}"


def test_a_picture_is_known_by_its_bytes():
    assert logo_address(PNG) == address(PNG)
    assert logo_address(b"\xff\xd8\xff\xe0\xff\xd9") == "data:image/jpeg;base64,/9j/4P/Z"


@pytest.mark.parametrize(
    ("logo", "words"),
    [
        (address(b"<svg onload='x'/>"), "not a PNG or JPEG"),
        (address(PNG + bytes(400_000)), "takes 401 kB, and 300 kB is the most"),
        (address(PNG[:10]), "cut short"),
        (address(PNG) + '"><b>', "not a picture held in the study"),
        ("https://elsewhere.example/logo.png", "not a picture held in the study"),
        ("data:image/png;base64,é", "not a picture held in the study"),
    ],
    ids=["svg", "large", "cut", "markup", "address", "letters"],
)
def test_any_other_logo_is_refused(logo, words):
    with pytest.raises(InputError, match=words) as caught:
        study_from_json({"report": {"logo": logo}})
    assert caught.value.problems[0].column == "report.logo"
