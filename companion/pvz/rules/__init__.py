"""The rules of cards, as functions that ask nothing."""
