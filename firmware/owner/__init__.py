"""What an owner changes with no terminal: the settings, the Wi-Fi and the table code."""
