"""Pure mathematics, which knows nothing of runs or studies."""
