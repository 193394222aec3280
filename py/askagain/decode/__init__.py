"""Bytes to text, JSON values and zip members, under limits. Studies and inputs share it."""
