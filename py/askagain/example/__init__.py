"""Invented studies: one to explore the product with, and large ones to time it."""
