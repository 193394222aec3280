"""Clauses for a range of figures over several engines."""

SENTENCES = {
    "range": "{low:share}[ to {high:share}]",
    "varies": "depending on the engine",
    "unnamed": "an unnamed engine",
}
