"""What the three modes of Risk: Plants vs. Zombies share: factions, cards and throws."""
