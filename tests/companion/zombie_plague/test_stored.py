"""A stored game: what format 1 had left to do, and what no imported one may hold."""

import itertools

import msgspec
import pytest

from companion.kit.chance import Chance
from companion.zombie_plague.rules.squares import pose_named
from tests import scene
from tests.companion.zombie_plague.scene import GAME, Scene, suggested_play


def stored():
    game = Scene("K14 east", zombies=["V10 north", "X8 west"], horde="shambling")
    return msgspec.json.decode(msgspec.json.encode(game.state))


def upgraded(version, state):
    state, events = GAME.upgraded(version, msgspec.json.encode(state), b"[]")
    return scene.Scene(GAME, GAME.load(state), GAME.load_events(events))


def test_what_format_1_had_left_to_do_is_checked_and_its_figures_stay_on_the_board():
    state = stored()
    del state["seats"], state["rules"]["pieces"], state["plan"]["furniture"]
    state["zombie_players"], state["chores"] = [], [{"text": "Clear L8/L9"}]
    way = [pose_named(pose) for pose in ("V12 north", "V11 north", "V10 north")]
    state["trails"] = {"1": {"poses": way}, "2": {"poses": [pose_named("X8 west")], "is_new": True}}
    opened = upgraded(1, state)
    assert opened.checklist == [
        "Clear L8/L9",
        "Nobody stands on V12",
        "Zombie 1 stands on V10, facing north",
        "Zombie 2 stands on X8, facing west",
    ]
    assert (opened.state.rules.pieces, opened.board["house"]["labels"]["N11"]) == ("all", "Closet")


def test_no_question_depends_on_the_seed():
    for state in itertools.islice(suggested_play(2, seed=2, zombie_players=1), 40):
        other = GAME.copy(state)
        other.chance = Chance(0)
        assert GAME.prompt(other) == GAME.prompt(state)


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        (("zombies", 0, "number"), 900_000, "number is not from 1 to"),
        (("zombies", 0, "pose"), -4, "Zombie 1 is not on a free square"),
        (("zombies", 0, "ap"), 900, "more AP"),
        (("zombies", 0, "player"), "Zed", "not playing"),
        (("turn",), "Zed", "not playing"),
        (("zombie_players",), [], "the zombies' seat"),
        (("humans", 0, "name"), "Zed", "each a different player"),
        (("humans", 0, "weapon"), "spoon", "no sheet has"),
        (("humans", 0, "items"), ["spoon"], "no sheet has"),
        (("humans", 0, "searched"), [7], "no search square"),
        (("deck", "spoon"), 1, "cards of a sheet"),
        (("deck", "ammo"), 900_000, "more of a card"),
        (("barricades",), [7], "not on a door or window"),
        (("side",), 4, "no edge"),
        (("plan", "doors"), ["Z99/Z98"], "cannot be played on"),
        (("stack", 0), {"step": "Wake"}, "no round follows"),
        (("stack", 1), {"step": "HumanTurn", "name": "Zed"}, "no human"),
        (("stack", 1), {"step": "Draw", "name": "Ann", "square": 7}, "off the board"),
        (("stack", 1), {"step": "ChooseWeapon", "name": "Ann", "drawn": "spoon"}, "no sheet has"),
        (("stack", 1), {"step": "PlaceZombie", "arrival": "edge", "side": 9}, "no edge"),
    ],
)
def test_nonsense_is_named_before_anything_is_worked_out_from_it(path, value, problem):
    part = state = stored()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    assert problem in GAME.problems(GAME.load(msgspec.json.encode(state)))[0]
