import json
from collections import Counter

import pytest

from companion.kit.errors import Refused
from companion.zombie_risk.texts.names import PLACES
from companion.zombie_risk.world import classic_world
from tests.companion.zombie_risk.scene import GAME
from tests.photos import PHOTOS

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
REFERENCE = PHOTOS.parent / "reference" / "classic-risk.json"


def start(players, **options):
    return GAME.start(GAME.setup(NAMES[:players], options, seed=3))[0]


def by_default(war):
    return GAME.answer(war, getattr(GAME.prompt(war), "default", None))[0]


def test_the_world_has_42_territories_and_83_borders():
    world = classic_world()
    assert len(world.neighbours) == 42
    assert sum(map(len, world.neighbours.values())) == 2 * 83
    assert [region.bonus for region in world.regions.values()] == [5, 2, 5, 3, 7, 2]


def test_every_place_has_a_name_to_translate():
    assert {*PLACES} == {*classic_world().regions, *classic_world().neighbours}


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference boards are not in ../shared")
def test_the_world_is_the_reference_board():
    known = json.loads(REFERENCE.read_text())["territories"]
    assert classic_world().neighbours == {name: t["neighbours"] for name, t in known.items()}
    assert classic_world().region_of() == {name: t["continent"] for name, t in known.items()}


@pytest.mark.parametrize("players", [1, 6])
def test_z1_it_is_for_two_to_five(players):
    with pytest.raises(Refused, match=r"[12] to 5 players"):
        start(players)


@pytest.mark.parametrize(("players", "armies"), [(2, 40), (3, 35), (4, 30), (5, 25)])
def test_z1_all_territories_are_dealt_with_no_neutral_army(players, armies):
    war = start(players, tracking="full")
    while war.phase == "setup":
        war = by_default(war)
    shares = Counter(territory.owner for territory in war.territories.values())
    assert set(shares) == set(NAMES[:players])
    assert max(shares.values()) - min(shares.values()) <= 1
    assert GAME.strength(war) == dict.fromkeys(NAMES[:players], armies) | {"Horde": 6 * players}
    assert (war.turn, war.phase) == ("Ann", "reinforce")


def test_z2_the_outbreak_comes_before_the_other_armies_and_has_no_wilds():
    war = start(2, tracking="full")
    prompt = GAME.prompt(war)
    assert (prompt.min, prompt.max, len(prompt.options)) == (4, 4, 42)
    war, _ = GAME.answer(war, {"Peru": 1, "Siam": 1, "Egypt": 1, "Ural": 1})
    assert (war.territories["Peru"].armies, war.territories["Peru"].zombies) == (1, 3)
    assert GAME.prompt(war).max == 40 - 21


def test_a_table_enters_its_own_deal_and_the_last_player_is_not_asked():
    war = start(4, tracking="full", deal="table")
    names = [*war.territories]
    with pytest.raises(Refused, match="deal is not finished"):
        GAME.correct(war, {"sets_traded": 1})
    assert (GAME.prompt(war).min, GAME.prompt(war).max) == (10, 11)
    war, _ = GAME.answer(war, dict.fromkeys(names[:10], 1))
    war, _ = GAME.answer(war, dict.fromkeys(names[10:20], 1))
    assert GAME.prompt(war).min == 11
    war, _ = GAME.answer(war, dict.fromkeys(names[20:31], 1))
    assert war.held_by("Di") == names[31:]


def test_the_level_light_is_refused_with_the_name_of_horde():
    with pytest.raises(Refused, match="Give 'horde'"):
        start(3, tracking="light")


def test_z21_balanced_changes_two_rules_and_an_option_overrides_it():
    written, balanced = start(2, preset="as-written").rules, start(2, preset="balanced").rules
    assert written == start(2).rules
    assert (balanced.horde_dice, balanced.purge_fallen) == (2, "stay-dead")
    assert start(2, preset="balanced", horde_dice=3).rules.horde_dice == 3
