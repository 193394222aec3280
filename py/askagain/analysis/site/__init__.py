"""Evidence from the site itself, and whether each page is allowed, fetched and indexed."""
