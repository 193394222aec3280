"""Cited addresses, their pages and their domains."""
