"""Bots, for a seat at the table and for simulations."""
