"""The screens that answer a prompt."""
