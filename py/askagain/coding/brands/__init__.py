"""The declared brands, and which of them each run names."""
