"""Which pages the engines cite, and which of them are worth pursuing."""
