"""Seeded simulations of how often the product's intervals cover the truth."""
