"""What -o may replace, and what is left when writing fails."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import xlsxwriter

from askagain.cli import commands, main

RUNS = "prompt,engine,run,date,brands\n" + "".join(
    f"p,e,{run},2026-03-0{run},Quillo|Marlo\n" for run in (1, 2, 3)
)
needs_posix = pytest.mark.skipif(sys.platform not in ("linux", "darwin"), reason="links and modes")


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("w2.csv").write_text(RUNS)


def workbook():
    written = io.BytesIO()
    with xlsxwriter.Workbook(written, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for at, line in enumerate(RUNS.splitlines()):
            sheet.write_row(at, 0, line.split(","))
    return written.getvalue()


@pytest.mark.parametrize(
    "held",
    [
        RUNS.encode(),
        RUNS.encode("utf-8-sig"),
        RUNS.encode("utf-16"),
        b"r1,A|B\nr2,A\n",
        b"Frage,Dienst,Wann,Ergebnis\nq,e,03/04/2026,A\n",
        json.dumps([{"prompt": "p", "engine": "e", "answer": "Quillo"}], indent=2).encode(),
        workbook(),
    ],
    ids=["csv", "marked", "utf-16", "rows", "unmapped", "json", "xlsx"],
)
def test_runs_are_replaced_only_by_force(held, capsys):
    Path("w1.csv").write_bytes(held)
    assert main(["stability", "-o", "w1.csv", "w2.csv"]) == 2
    assert "--force" in capsys.readouterr().err
    assert Path("w1.csv").read_bytes() == held
    assert main(["stability", "-o", "w1.csv", "w2.csv", "--force"]) == 0
    assert b"Jaccard" in Path("w1.csv").read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        *(f"check --format {kind}" for kind in ("text", "json", "csv", "xlsx", "html")),
        *(f"check --table runs --format {kind}" for kind in ("text", "json", "csv", "xlsx")),
        *(f"export {kind}" for kind in ("project", "study", "long-form", "audit", "public")),
        "lock",
    ],
)
def test_a_command_can_be_run_again_over_its_own_output(command):
    words = [*command.split(), "w2.csv", "--target", "Quillo", "-o", "out"]
    assert [main(words), main(words)] == [0, 0]
    assert sorted(path.name for path in Path().iterdir()) == ["out", "w2.csv"]


@pytest.mark.parametrize("held", ["", "old", "{}", "An earlier note.\n"])
def test_a_file_without_runs_is_replaced(held):
    Path("out.txt").write_text(held)
    assert main(["stability", "w2.csv", "-o", "out.txt"]) == 0


def test_only_a_project_replaces_a_project():
    assert main(["export", "project", "w2.csv", "-o", "w1.zip"]) == 0
    assert main(["stability", "-o", "w1.zip", "w2.csv"]) == 2


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        (OSError(errno.ENOSPC, "No space left"), 2, "Make room"),
        (KeyboardInterrupt(), 130, "Stopped"),
    ],
)
def test_a_write_that_fails_leaves_the_old_file_whole(fault, status, words, monkeypatch, capsys):
    def fail(_):
        raise fault

    Path("out.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    assert main(["stability", "w2.csv", "-o", "out.txt"]) == status
    [line] = capsys.readouterr().err.splitlines()
    assert words in line
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "out.txt": "old",
        "w2.csv": RUNS,
    }


def test_an_interrupted_calculation_writes_nothing(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(commands, "_run", interrupt)
    assert main(["stability", "w2.csv", "-o", "out.txt"]) == 130
    assert not Path("out.txt").exists()


@needs_posix
def test_a_link_and_a_private_mode_are_kept():
    real = Path("real.txt")
    real.touch(0o600)
    Path("link.txt").symlink_to(real)
    assert main(["stability", "w2.csv", "-o", "link.txt"]) == 0
    assert Path("link.txt").is_symlink() and "Jaccard" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o600


@needs_posix
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert main(["stability", "w2.csv", "--table", "cells", "-o", "pipe"]) == 0
    assert b"Jaccard" in os.read(reader, 65_536) and Path("pipe").is_fifo()
    os.close(reader)


def stopped(prelude):
    """The exit code and standard error of the command, run after `prelude` in a new process."""
    script = f"import os, signal, sys\n{prelude}\nfrom askagain.cli import main\nsys.exit(main())"
    command = [sys.executable, "-c", script, "stability", "w2.csv", "-o", "out.txt"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


@needs_posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
@pytest.mark.parametrize(
    "prelude",
    [
        "sys.addaudithook(lambda event, of: event == 'import' and of[0] == 'numpy' and {stop})",
        "os.fsync = lambda _: {stop}",
    ],
    ids=["importing", "writing"],
)
def test_a_signal_leaves_no_traceback_and_no_file(prelude, name, status):
    heeded = "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a job may ignore it
    stop = f"signal.raise_signal(signal.{name})"
    assert stopped(heeded + prelude.format(stop=stop)) == (status, "askagain: Stopped.\n")
    assert [path.name for path in Path().iterdir()] == ["w2.csv"]
