"""Every sentence of the skirmish."""
