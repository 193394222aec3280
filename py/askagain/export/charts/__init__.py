"""Charts laid out once, for the page and the report alike, and the report's painter."""
