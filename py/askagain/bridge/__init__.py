"""Answers the page's JSON requests. The page owns the files and the study, and sends them along."""

from askagain.bridge.requests import handle

__all__ = ["handle"]
