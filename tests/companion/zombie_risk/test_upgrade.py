import msgspec

from companion.zombie_risk.events import CardsEarned, HordeAttacks, WildsShown, ZombiesAdded
from companion.zombie_risk.spread import WildPanic
from tests.companion.zombie_risk.scene import GAME, Scene


def from_format_1(war, *chores):
    stored = msgspec.to_builtins(war) | {"chores": msgspec.to_builtins(chores)}
    del stored["seats"], stored["to_do"]
    return GAME.load(msgspec.json.encode(stored))


def test_what_the_table_had_yet_to_do_becomes_tasks():
    war = Scene({"Siam": "Ann 1", "Ural": "Ann 1", "Peru": "Bob 2+1", "Brazil": 4}).war
    chores = CardsEarned("Ann", True, False), HordeAttacks("Brazil", "Peru", 3, False, False)
    assert [item.text for item in GAME.checklist(from_format_1(war, *chores))] == [
        "Ann draws 1 card",
        "Brazil: make it 4 zombies",
        "Peru: make it Bob's 2 armies, 1 zombie",
    ]


def test_in_light_the_zombies_for_untracked_zones_are_not_lost():
    war = Scene({}, tracking="light").war
    war.push(WildPanic())
    prompt = GAME.prompt(from_format_1(war, ZombiesAdded("Peru", 3, "outbreak"), WildsShown(2)))
    assert prompt.text == "Wild cards: add 2 zombies to every infected zone now."
    assert [item.text for item in prompt.checklist] == ["Peru: put on 3 zombies"]
