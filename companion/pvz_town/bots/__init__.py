"""Shambler's zombies, and the bots that stand in for people."""
