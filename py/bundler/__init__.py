"""Turns the package, the page and their pinned parts into one HTML file."""
