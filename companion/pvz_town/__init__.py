"""Risk: Plants vs. Zombies on the town side of the board: Basic Training and Advanced Play."""
