import os
import re
import subprocess
import sys

import pytest

from bundler.paths import PINS, ROOT, SITE


def build(*arguments, **environment):
    return subprocess.run(
        [sys.executable, ROOT / "build.py", *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_missing_node_is_explained_without_a_traceback(tmp_path):
    result = build(PATH=str(tmp_path))
    assert result.returncode == 1
    assert "Install Node.js 20 or later" in result.stderr
    assert "Traceback" not in result.stderr


def test_an_unknown_command_lists_the_known_ones():
    result = build("tset")
    assert result.returncode == 2
    assert "test --only" in result.stderr


@pytest.mark.parametrize("pins", sorted(PINS.iterdir()), ids=lambda path: path.name)
def test_every_python_pin_has_a_version_and_a_hash_and_no_address(pins):
    for requirement in pins.read_text(encoding="utf-8").replace("\\\n", "").splitlines():
        assert re.fullmatch(r"[\w.-]+==\S+ [^/]*--hash=sha256:\w{64}", requirement)


def test_the_npm_lock_file_names_no_registry():
    assert '"resolved"' not in (SITE / "package-lock.json").read_text(encoding="utf-8")
