"""Bytes in, runs and problems out."""
