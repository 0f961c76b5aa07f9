"""Risk: Plants vs. Zombies, Front Yard Skirmish."""
