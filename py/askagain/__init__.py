"""Repeated AI search answers, and what they support."""

__version__ = "0.1.0"
