"""Every sentence of Basic Training and Advanced Play."""
