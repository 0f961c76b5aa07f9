"""The rules of the yard, as functions that ask nothing."""
