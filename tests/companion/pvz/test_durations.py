"""How long every effect lasts, in all three modes and at both levels."""

import itertools

import pytest

from companion.pvz.card_file import NAME
from tests.companion.pvz_skirmish import scenes as lawn
from tests.companion.pvz_town import scenes as town

EFFECTS = {
    "bonus": {"effect": "bonus"},
    "penalty": {"effect": "bonus", "amount": -1, "whose": "enemy"},
    "more": {"effect": "dice"},
    "fewer": {"effect": "dice", "amount": -1, "whose": "enemy"},
    "change-die": {"effect": "change-die"},
    "re-roll": {"effect": "re-roll"},
}
TIES = [[4, 4, 4], [4, 4]]


class Table:
    """Zombies who invade twice, two throws each time. In a skirmish each throw is an invasion."""

    def __init__(self, mode, entry):
        self.mode, self.is_new, files = mode, True, {NAME: lawn.card_file(entry)}
        if mode == "skirmish":
            fronts = " ".join(f"{lane}3:3z {lane}5:3p" for lane in "ABCD")
            self.scene = lawn.Scene(fronts, cards=[entry])
            self.scene = (self.scene.own("Test") if "cost" in entry else self.scene).give([[5, 5]])
        elif mode == "basic light":
            self.scene = town.invading(files=files)
        elif mode == "advanced light":
            self.scene = town.Scene(town.ADVANCED, files=files)
            self.scene.give(None, None, None, None, "Plants", None, 7, 0, "done")
        else:
            game = town.BASIC if mode == "basic full" else town.ADVANCED
            self.scene = town.deployed(
                {"Peel Hill": 20}, {"Mulch Gate": 20}, files=files, game=game
            )
            self.scene.give("Mulch Gate > Peel Hill")

    def new_invasion(self):
        self.is_new = True
        if self.mode.endswith("full"):
            self.scene.give("done", "Mulch Gate > Peel Hill")

    def card_counts(self):
        """Throws all the dice on offer, answers truthfully, and sees what the card did."""
        scene, asked = self.scene, False
        scene.give([[4] * dice.max for dice in scene.prompt.dice])
        while not (clashes := [e for e in scene.log if type(e).__name__ == "Clash"]):
            if "same" in scene.ids:
                scene.give("new-invasion" if self.is_new else "same")
            elif scene.kind == "roll":
                scene.give([[4] * dice.max for dice in scene.prompt.dice])
            else:
                asked = True
                scene.give(scene.prompt.default, *[4] * (scene.kind == "choice"))
        self.is_new = False
        return asked or [clashes[0].attack, clashes[0].defence] != TIES


MODES = "skirmish", "basic light", "basic full", "advanced light", "advanced full"


@pytest.mark.parametrize("mode", MODES)
def test_a_card_counts_for_its_throw_or_its_invasion_and_no_longer(mode):
    for (name, effect), lasting in itertools.product(EFFECTS.items(), (False, True)):
        entry = {"name": "Test", "faction": "Zombies", "coins": 1, "lasting": lasting, **effect}
        table = Table(mode, entry)
        table.scene.give("play-card", "Zombies: Test")
        counted = [table.card_counts(), table.card_counts()]
        table.new_invasion()
        counted += [table.card_counts(), table.card_counts()]

        lasts = lasting and effect["effect"] in ("bonus", "dice") and mode != "skirmish"
        assert counted == [True, lasts, False, False], (name, lasting)
        assert table.scene.state.in_play == []


def test_an_upgrade_counts_for_one_throw_or_for_good():
    for (name, effect), lasting in itertools.product(EFFECTS.items(), (False, True)):
        entry = {"name": "Test", "faction": "Zombies", "cost": 2, "lasting": lasting, **effect}
        table, works_unasked = Table("skirmish", entry), effect["effect"] in ("bonus", "dice")
        if not (lasting and works_unasked):
            table.scene.give("play-card", "Zombies: Test")

        counted = [table.card_counts() for _ in range(3)]

        assert counted == [True, *[lasting and works_unasked] * 2], (name, lasting)
        assert bool(table.scene.state.in_play) == lasting


def test_in_light_a_die_too_many_is_thrown_again_and_the_right_number_raises_no_question():
    entry = {"name": "Test", "faction": "Zombies", "coins": 1, "lasting": True, **EFFECTS["fewer"]}
    scene = Table("basic light", entry).scene.give("play-card", "Zombies: Test", [[6], [1]])
    assert scene.give([[6, 4, 2], [6]]).checklist == ["Take off 1 zombie"]

    scene.give([[6, 4, 2], [6, 5]], "same")

    assert [(dice.side, dice.max) for dice in scene.prompt.dice] == [("Plants", 1)]
    assert scene.give([[5]]).checklist == ["Take off 1 defender"]
