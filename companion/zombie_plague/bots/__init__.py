"""How Shambler chooses: for the zombies, for a bot, and when it advises a person."""
