"""The client report: the views' records, worded and set for a reader who is no analyst."""
