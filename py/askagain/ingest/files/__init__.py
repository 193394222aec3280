"""Bytes to grids and records."""
