"""Providers' raw responses, and other trackers' exports."""
