"""The `askagain` command. This module imports little, so that it can catch an early Ctrl-C."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

_STOPPED = "askagain: Stopped."
_STOP_SIGNALS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class _Stopped(KeyboardInterrupt):
    """Its argument is the signal's number."""


def _exit_at_once(number: int, _frame: object) -> NoReturn:
    # An exception inside NumPy's import would come out as an ImportError.
    print(_STOPPED, file=sys.stderr, flush=True)
    os._exit(128 + number)


def _unwind(number: int, _frame: object) -> NoReturn:
    raise _Stopped(number)  # so that a half-written file is removed


@contextmanager
def _on_stop(handler: Callable[[int, object], None]) -> Iterator[None]:
    """Leaves alone a signal that is ignored, as under nohup."""
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [one for one in _STOP_SIGNALS if is_main and signal.getsignal(one) != signal.SIG_IGN]
    before = {one: signal.signal(one, handler) for one in heeded}
    try:
        yield
    finally:
        for one, earlier in before.items():
            signal.signal(one, earlier)


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0, 2 with a message on standard error, or 128 plus the number of a signal."""
    try:
        with _on_stop(_exit_at_once):
            from askagain.cli.commands import run_command
        with _on_stop(_unwind):
            return run_command(argv)
    except KeyboardInterrupt as stop:
        print(_STOPPED, file=sys.stderr)
        return 128 + int(stop.args[0] if isinstance(stop, _Stopped) else signal.SIGINT)
