"""Shambler's zombies."""

from companion.game import Move
from companion.prompts import LEAVE_TO_SHAMBLER, Notice, Prompt, Roll
from companion.pvz_skirmish.state import Skirmish


def think(state: Skirmish, prompt: Prompt) -> Move:
    if isinstance(prompt, Roll | Notice):
        return Move(LEAVE_TO_SHAMBLER.id)
    return Move(prompt.default)
