"""Finding names and numbered lists in answer text."""
