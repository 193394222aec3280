"""Keeping each of a reviewer's decisions on the answer that it was made on."""
