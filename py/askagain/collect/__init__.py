"""Collecting answers by hand: what is owed, what was pasted, and the file that holds the runs."""
