"""Turning runs into coded runs: brand names, mentions, order and citations."""
