"""Defaults for simulating power. Apart from `power.py`, since start-up imports them."""

USUAL_EFFECT = 0.2
USUAL_DRIFT = 0.12
USUAL_SIMULATIONS = 2000
