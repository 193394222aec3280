from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parent
PUBLIC_DATA = TESTS.parent.parent / "shared" / "data"


@pytest.fixture(scope="session")
def public_data():
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return PUBLIC_DATA
