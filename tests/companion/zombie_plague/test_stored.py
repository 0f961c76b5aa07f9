"""A stored game: what format 1 had left to do, and what no imported one may hold."""

import msgspec
import pytest

from companion.zombie_plague.rules.squares import pose_named
from tests.companion.zombie_plague.scene import GAME, Scene


def stored():
    scene = Scene("K14 east", zombies=["V10 north", "X8 west"], horde="shambling")
    return msgspec.json.decode(msgspec.json.encode(scene.state))


def test_what_format_1_had_left_to_do_is_still_listed():
    state = stored()
    del state["seats"], state["to_do"]
    state["zombie_players"], state["chores"] = [], [{"text": "Clear L8/L9"}]
    way = [pose_named(pose) for pose in ("V12 north", "V11 north", "V10 north")]
    state["trails"] = {"1": {"poses": way}, "2": {"poses": [pose_named("X8 west")], "is_new": True}}
    assert [item.text for item in GAME.checklist(GAME.load(msgspec.json.encode(state)))] == [
        "Clear L8/L9",
        "Zombie 1: 2 forward, to V10 north",
        "Zombie 2: put on X8, facing west",
    ]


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
