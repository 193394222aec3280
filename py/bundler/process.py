"""Running other programs, and telling the person what is going on."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from bundler.paths import ROOT

Command = Sequence[str | Path]


class BuildError(Exception):
    """Something the person building can put right; shown without a traceback."""


@contextmanager
def step(title: str) -> Iterator[None]:
    """Announce a piece of work, then how long it took."""
    print(f"{title} ...", end=" ", flush=True)
    started = time.monotonic()
    try:
        yield
    except BaseException:
        print("failed", flush=True)
        raise
    print(f"{time.monotonic() - started:.1f} s", flush=True)


def run_quietly(
    command: Command, *, failure: str, cwd: Path = ROOT, env: Mapping[str, str] | None = None
) -> str:
    """Return a program's output, or raise `failure` with all that the program said."""
    result = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        raise BuildError(f"{failure}\n\n{result.stdout}{result.stderr}".rstrip())
    return result.stdout


def run_aloud(command: Command, *, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> bool:
    """Run a program on the terminal and say whether it succeeded."""
    environment = {**os.environ, **(env or {})}
    return subprocess.run(command, cwd=cwd, env=environment, check=False).returncode == 0


def node_program(name: str) -> str:
    """Find `node` or `npm`. The full path lets Windows start `npm.cmd` without a shell."""
    found = shutil.which(name)
    if found is None:
        raise BuildError(
            f"`{name}` is not on PATH. Install Node.js 20 or later, with npm, and run this again."
        )
    return found
