"""Every sentence of the game that a player reads or hears."""
