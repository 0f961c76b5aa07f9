"""The steps of a skirmish turn."""
