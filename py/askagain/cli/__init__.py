"""The `askagain` command."""

from askagain.cli.commands import main

__all__ = ["main"]
