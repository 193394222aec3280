"""Putting files together: joining side tables and merging runs."""
