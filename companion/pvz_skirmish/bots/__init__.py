"""The bot that takes a seat, and the stand-ins for people in a simulation."""
