"""The steps of a game: each asks what it needs, and plays the answer."""
