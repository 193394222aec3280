"""The roles of columns, their cells, and the shapes of tables."""
