"""Whether engines name the same brands."""
