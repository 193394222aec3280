"""Whether a page change worked."""
