"""Scripts that run inside Pyodide, under Node, rather than on the host Python."""
