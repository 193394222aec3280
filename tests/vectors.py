"""Numeric cases with expected values from SciPy, statsmodels and the RBO authors' program."""

import json
from pathlib import Path

import pytest


def _read(name):
    return json.loads(Path(__file__).with_name(name).read_text("utf-8"))["cases"]


CASES = _read("vectors.json") + _read("vectors-tracking.json")


def cases(family):
    found = [pytest.param(case, id=case["id"]) for case in CASES if case["family"] == family]
    assert found, family
    return found


def close(expected):
    return pytest.approx(expected, rel=1e-12, abs=1e-12)
