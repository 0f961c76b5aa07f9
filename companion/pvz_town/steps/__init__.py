"""The steps of the set-up and of a turn in town."""
