"""Short ways to read files in tests."""

from pathlib import Path

import pytest

from askagain.ingest.reader import Reader
from askagain.ingest.settings import ReadingSettings
from askagain.model.reading import InputFile, ReadError
from askagain.model.study import FileOptions, Study

SAMPLES = Path(__file__).resolve().parent / "samples"


def sample(name):
    return (SAMPLES / name).read_bytes()


def read(*contents, study=None, **options):
    """Read texts or bytes as files named a, b, c and so on. `options` apply to the last."""
    files = [
        InputFile(name, data.encode() if isinstance(data, str) else data)
        for name, data in zip("abcdefgh", contents, strict=False)
    ]
    study = study or Study(files={files[-1].name: FileOptions(**options)})
    reading = Reader().read(files, ReadingSettings.of(study))
    assert len({run.key for run in reading.runs}) == len(reading.runs)
    for report in reading.reports:
        assert report.rows_read == report.rows_used + sum(report.set_aside.values())
        assert report.rows_used >= 0
    return reading


def refusal(*contents, **options):
    with pytest.raises(ReadError) as caught:
        read(*contents, **options)
    return caught.value


def names(run):
    return None if run.listed is None else [e.name for e in run.listed if not e.absence]


def brands(reading):
    return [names(run) for run in reading.runs]


def placeless(reading):
    return [run._replace(file="", row=0) for run in reading.runs]


def codes(reading):
    return [problem.code for problem in reading.problems]
