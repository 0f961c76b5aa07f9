"""How bots play Last stand."""
