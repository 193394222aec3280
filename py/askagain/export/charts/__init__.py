"""Charts as small inline SVG, for the report, which can run no script."""
