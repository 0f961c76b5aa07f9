"""Zombie Plague, by Brian S. Roe and Scott W. Kilander. Docstrings name its rulings, L1 to L13."""
