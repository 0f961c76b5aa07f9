"""A skirmish set up in one line, and played through its prompts."""

import json

from companion.pvz.card_file import NAME
from companion.pvz_skirmish.game import FrontYardSkirmish
from companion.pvz_skirmish.yard import SPOTS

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


class Scene:
    """`lawn` is such as "A3:2z A9:3p". It stands at the roll that opens the turn of `turn`.

    The reserves are empty unless given, so that nothing is deployed.
    """

    def __init__(self, lawn="", turn="Zombies", reserves=(0, 0), alone=False, cards=(), **options):
        files = {NAME: card_file(*cards)} if cards else {}
        state = GAME.copy(GAME.begin(GAME.setup(["Ann", "Bob"][: 2 - alone], options, 1, files)))
        for group in lawn.split():
            where, units = group.split(":")
            side = "Plants" if units.endswith("p") else "Zombies"
            state.put(SPOTS[place(where)], side, int(units[:-1]))
        state.reserves = dict(zip(["Plants", "Zombies"], reserves, strict=True))
        del state.stack[1:]
        state.stack[0].faction, state.chores = turn, []
        self.state, self.log = state, []
        GAME.settle(state, self.log)

    def own(self, *names):
        """Put these upgrades in play, and these faction cards in Shambler's hand."""
        for name in names:
            card = next(card for card in self.state.cards if card.name == name)
            (self.state.in_play if card.is_upgrade else self.state.shambler_hand).append(card)
        return self

    def give(self, *values):
        """Each is an answer or an option's label. Shambler plays on in between."""
        self.log = []
        for value in (None, *values):
            if value is not None:
                ids = {option.label: option.id for option in getattr(self.prompt, "options", ())}
                value = ids.get(value, value) if isinstance(value, str) else value
                self.state, log = GAME.answer(self.state, value)
                self.log += log
            GAME.let_shambler_play(self.state, self.prompt, self.log)
            assert GAME.problems(self.state) == []
        return self

    def correct(self, patch):
        self.state, self.log = GAME.correct(self.state, patch)
        return self

    @property
    def prompt(self):
        return GAME.prompt(self.state)

    @property
    def labels(self):
        return [option.label for option in self.prompt.options]

    @property
    def dice(self):
        return [(dice.side, dice.min, dice.max) for dice in self.prompt.dice]

    @property
    def checklist(self):
        return [item.text for item in self.prompt.checklist]

    @property
    def said(self):
        return [GAME.say(event).full for event in self.log]

    @property
    def lawn(self):
        return " ".join(
            f"{'ABCDE'[lane]}{square}:{abs(count)}{'p' if count > 0 else 'z'}"
            for lane, counts in enumerate(self.state.yard)
            for square, count in enumerate(counts)
            if count
        )
