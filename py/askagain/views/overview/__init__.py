"""Where the target stands, where it loses, and what to do. `picture.py` holds all the facts."""
