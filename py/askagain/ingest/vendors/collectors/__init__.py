"""Answers collected from consumer products: by scraping services, or in a data export."""
