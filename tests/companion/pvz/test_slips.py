"""What the real board is told after an undo, a mended throw, or a card that reopens a throw."""

import msgspec
import pytest

from companion.kit.chance import Chance
from tests.companion.pvz_skirmish.scenes import GAME, Scene


@pytest.fixture
def give(table):
    def give(*values):
        for value in values:
            table.answer(table.view.revision, value)
        return lines(table.view)

    return give


def lines(view):
    return [line.text for line in view.checklist]


def test_in_light_a_mended_throw_and_an_undone_draw_say_what_they_come_to(table, give):
    table.start("pvz-basic", ["Ann", "Bo"])
    assert give(None, "Plants", 7, 1, [[6, 5, 1], [4, 3]]) == ["Take off 2 defenders"]

    assert {
        "The throw 6-5-1 v 4-3 did not happen. Put back what it cost.",
        "The throw 6-5-1 v 6-3 costs the attacker 1 in all, and the defender 1.",
    } < set(lines(table.amend(table.view.revision, [[6, 5, 1], [6, 3]])))
    give("end-turn")
    undone = lines(table.undo(table.view.revision))
    assert "Ann has not earned that draw. Put back what you drew." in undone


def test_a_card_that_reopens_a_conquest_gives_both_territories_as_they_now_stand(table, give):
    table.start("pvz-basic", ["Ann", "Bo"], {"tracking": "full"})
    give(None, "Plants", {"Peel Hill": 3})
    table.correct(table.view.revision, {"territories": {"Worm Rise": {"units": 1}}})
    assert "Take 1 gnome off Worm Rise" in give("Peel Hill > Worm Rise", [[5, 1], [4]])
    give(3)

    told = give("play-card", "play:Zombies:#Change a die")

    assert "Peel Hill: 6 plants and 1 wagon" in told
    assert any(line.startswith("Worm Rise: 1 gnome") for line in told)
    assert give("1-0", 6) == ["Take 1 plant off Peel Hill"]


def test_setting_a_skirmish_up_again_gives_the_lawn_the_bots_cards_and_the_reserves(table, give):
    table.start("pvz-skirmish", ["Ann"], {"shambler_throws": False})
    give("card-0", "card-1", [[3, 3]], "card-1")

    *lawn, hand, reserves = lines(table.set_up_board(table.view.revision))[:-3]

    assert all("zombie" in line for line in lawn)
    assert hand == "Shambler's cards: a 1-coin card and 2 × 2-coin cards"
    assert reserves == "Have 30 plants and 27 zombies in reserve"


def test_an_open_throw_holds_no_seed_and_asks_the_same_under_any():
    scene = Scene("A3:3z A5:2p").give([[1, 1]], [[6, 5, 1], [5, 4]], "play-card", "Plants: Re-roll")
    opened = Scene("A3:3z A5:2p").give([[1, 1]], [[6, 5, 1], [5, 4]], "play-card")
    assert msgspec.json.encode(opened.state).count(b"%d" % opened.state.chance.seed) == 1

    opened.state.chance = Chance(0, opened.state.chance.draws)

    assert opened.give("Plants: Re-roll").prompt == scene.prompt
    assert GAME.problems(opened.state) == []
