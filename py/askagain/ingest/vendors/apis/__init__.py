"""The makers' own APIs."""
