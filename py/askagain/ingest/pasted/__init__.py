"""One grammar for text as people paste it: items, answers, lists and sheets."""
