"""Whether a page change worked: designing, registering and judging a trial."""
