"""Loaded files, the study and cached results: what the page and the command line both call."""

from askagain.workspace.state import Workspace

__all__ = ["Workspace"]
