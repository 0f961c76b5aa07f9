"""When a bot plays its cards."""
