"""The rules that look at a position and ask nothing."""
