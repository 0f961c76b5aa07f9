"""The rules of the town, as functions that ask nothing."""
