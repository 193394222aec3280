"""Putting files together: joining, merging, and what next week's file inherits."""
