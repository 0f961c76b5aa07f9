"""A bot's plants."""

from companion.kit.game import Move
from companion.kit.prompts import Allocate, Choice, Prompt
from companion.pvz_skirmish.state import Skirmish


def think(state: Skirmish, prompt: Prompt) -> Move:
    assert isinstance(prompt, Allocate | Choice)
    return Move(prompt.default)
