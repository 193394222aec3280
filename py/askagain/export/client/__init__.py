"""The client report: the views' results, worded and laid out for a reader who is not an analyst."""
