"""A skirmish set up in one line, and played through its prompts."""

import json

from companion.pvz.card_file import NAME
from companion.pvz_skirmish.game import FrontYardSkirmish
from companion.pvz_skirmish.rules.yard import SPOTS
from tests import scene

GAME = FrontYardSkirmish()


def card_file(*entries):
    """An entry with a cost is an upgrade."""
    lines = ["format = 1"]
    for entry in entries:
        lines.append("[[upgrade]]" if "cost" in entry else "[[card]]")
        lines += [f"{key} = {json.dumps(value)}" for key, value in entry.items()]
    return "\n".join(lines)


def place(short):
    """ "A0" is Sidewalk A."""
    return f"Sidewalk {short[0]}" if short[1:] == "0" else short


class Scene(scene.Scene):
    """`lawn` is such as "A3:2z A9:3p". It stands at the roll that opens the turn of `turn`.

    The reserves are empty unless given, so that nothing is deployed.
    """

    def __init__(
        self, lawn="", turn="Zombies", reserves=(0, 0), alone=False, cards=(), bots=(), **options
    ):
        files = {NAME: card_file(*cards)} if cards else {}
        options = {"bots_draw": False} | options
        state = GAME.copy(
            GAME.begin(GAME.setup(["Ann", "Bob"][: 2 - alone], options, 1, files, bots=bots))
        )
        for group in lawn.split():
            where, units = group.split(":")
            side = "Plants" if units.endswith("p") else "Zombies"
            state.put(SPOTS[place(where)], side, int(units[:-1]))
        state.reserves = dict(zip(["Plants", "Zombies"], reserves, strict=True))
        del state.stack[1:]
        state.stack[0].faction = turn
        super().__init__(GAME, state)

    def own(self, *names):
        """Put these upgrades in play, and these faction cards in Shambler's hand."""
        for name in names:
            card = next(card for card in self.state.cards if card.name == name)
            (self.state.in_play if card.is_upgrade else self.state.shambler_hand).append(card)
        return self

    @property
    def dice(self):
        return [(dice.side, dice.min, dice.max) for dice in self.prompt.dice]

    @property
    def lawn(self):
        return " ".join(
            f"{'ABCDE'[lane]}{square}:{abs(count)}{'p' if count > 0 else 'z'}"
            for lane, counts in enumerate(self.state.yard)
            for square, count in enumerate(counts)
            if count
        )
