"""A virtual screen with a clipboard and a home folder of its own, and the keyboard on it."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

# Generous, because nothing here measures speed and the machine may be busy.
TIMEOUT_SECONDS = 120


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    return pytest.fail(f"{names[0]} is not on PATH; see “Browsers” in docs/performance.md.")


class Desktop:
    """Downloads and printed files arrive in `home`."""

    def __init__(self, number, home):
        self.home = home
        own = ("XDG_", "WAYLAND_", "DBUS_")
        outer = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        self.environment = outer | {
            "DISPLAY": f":{number}",
            "HOME": str(home),
            "LC_ALL": "C.UTF-8",
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # slow without a graphics card
            "GTK_PRINT_BACKENDS": "file",  # so that no test can reach a real printer
        }

    def press(self, title, keys):
        """Waits for the window, since WebDriver's own keys reach no dialog or browser shortcut."""
        find = ["search", "--sync", "--onlyvisible", "--limit", "1", "--name", title]
        command = [program("xdotool"), *find, "windowfocus", "--sync"]
        for arguments in (command, [command[0], "key", *keys.split()]):
            subprocess.run(arguments, env=self.environment, timeout=TIMEOUT_SECONDS, check=True)


@contextmanager
def virtual_desktop(home):
    command = [program("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield Desktop(screen.stdout.readline().strip(), home)
        finally:
            screen.terminate()
