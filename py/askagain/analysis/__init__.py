"""Coded runs to results."""
