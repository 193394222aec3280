"""Build, test and measure askagain. `python build.py --help` lists the commands."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what an older Python gets to run
        sys.exit("Building askagain needs Python 3.11 or later. Install it and run this again.")
    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from bundler.commands import main

    sys.exit(main(sys.argv[1:]))
