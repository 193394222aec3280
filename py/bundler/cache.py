"""Doing work once: results are named after a digest of everything that went into them."""

import hashlib
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bundler.paths import CACHE


def files_under(folder: Path) -> list[Path]:
    """A folder's files in a fixed order, without bytecode caches or hidden files."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    )


def digest(*inputs: Path | str | bytes) -> str:
    """A short fingerprint of texts, bytes and the contents of files."""
    total = hashlib.sha256()
    for item in inputs:
        content = item.read_bytes() if isinstance(item, Path) else item
        total.update(
            hashlib.sha256(content.encode() if isinstance(content, str) else content).digest()
        )
    return total.hexdigest()[:16]


def cached_folder(name: str, key: str, fill: Callable[[Path], None]) -> Path:
    """The folder that `fill` made for `key`. Earlier results of the same name are dropped."""
    folder = CACHE / name / key
    if not folder.is_dir():
        shutil.rmtree(folder.parent, ignore_errors=True)
        unfinished = folder.with_name("unfinished")
        unfinished.mkdir(parents=True)
        fill(unfinished)
        unfinished.rename(folder)
    return folder


def once(stamp: Path, key: str, work: Callable[[], None]) -> None:
    """Do `work`, which changes a folder in place, unless `stamp` shows it was done for `key`."""
    if not stamp.is_file() or stamp.read_text(encoding="utf-8") != key:
        work()
        stamp.write_text(key, encoding="utf-8")


@contextmanager
def exclusive() -> Iterator[None]:
    """Keep other builds in this checkout waiting. The system frees the lock if we are killed."""
    CACHE.mkdir(exist_ok=True)
    with (CACHE / "lock").open("a") as lock:
        if not _try_lock(lock.fileno()):
            print("Waiting for another build in this folder ...", flush=True)
            while not _try_lock(lock.fileno()):
                time.sleep(0.2)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
