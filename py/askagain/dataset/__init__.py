"""Coded runs in order, with their cells, versions and windows."""
