"""The table: the one writer of the game in hand, and the view that it publishes."""
