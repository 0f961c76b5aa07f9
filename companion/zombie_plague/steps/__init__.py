"""The steps of a game: each asks one question, and plays its answer."""
