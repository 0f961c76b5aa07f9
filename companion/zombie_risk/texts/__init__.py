"""Every sentence that players see or hear."""
