"""What a table is, where its headings do not say: its columns, its shape, and the doubts left."""
