"""A dataset to a result. `registry.py` lists the views."""
