"""How often the target is named and cited."""
