"""Stand-ins for the people at a skirmish."""

import random
from collections.abc import Sequence

from companion.kit.answers import random_answer, random_throw
from companion.kit.events import Log
from companion.kit.prompts import Allocate, Choice, Notice, Prompt, Roll, Value
from companion.pvz.factions import FACTIONS
from companion.pvz.steps.hand import DrawForShambler, ShowHand
from companion.pvz.texts.questions import PLAY_A_CARD
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.turn import ShareDice

STYLES = ("sensible", "scatter", "random")
"""sensible takes every default. scatter acts as sensibly, but shares its dice and fills lanes at
random. random gives any legal answer, and plays no card.
"""


class Bots:
    def __init__(self, styles: Sequence[str], rng: random.Random) -> None:
        self.styles = dict(zip(FACTIONS, styles, strict=False))
        self.rng = rng

    def answer(self, state: Skirmish, prompt: Prompt) -> Value:
        step, style = state.stack[-1], self.styles.get(state.faction, "sensible")
        if isinstance(step, DrawForShambler | ShowHand) and isinstance(prompt, Choice):
            style = "random"
        if style == "scatter" and isinstance(prompt, Allocate):
            return self._scattered(prompt)
        if style == "random" or (style == "scatter" and isinstance(step, ShareDice)):
            while (value := random_answer(prompt, self.rng)) == PLAY_A_CARD.id:
                pass
            return value
        if isinstance(prompt, Roll):
            return random_throw(prompt, self.rng)
        return None if isinstance(prompt, Notice) else prompt.default

    def observe(self, state: Skirmish, events: Log) -> None:
        pass

    def _scattered(self, prompt: Allocate) -> dict[str, int]:
        """Fill one place after another, in a random order."""
        left, placed = prompt.max, {}
        for option in self.rng.sample(prompt.options, len(prompt.options)):
            placed[option.id] = min(left, option.max or 0)
            left -= placed[option.id]
        return {place: units for place, units in placed.items() if units}
