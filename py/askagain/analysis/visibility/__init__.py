"""How often the target is named and cited, overall and week by week."""
