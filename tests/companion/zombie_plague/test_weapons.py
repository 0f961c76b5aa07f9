"""Rulings L7 to L10, and the eight weapon cards."""

import pytest

from tests.companion.zombie_plague.scene import Scene


def facing_one(weapon=None, **more):
    return Scene("B14 north", zombies=["B13 south"], weapon=weapon, **more).play("attack 1")


def outcome(scene):
    return {"B13 south": "-", "B12 south": "P", None: "K"}[scene.zombies.get(1)]


@pytest.mark.parametrize(
    ("weapon", "two_to_six"),
    [
        ("knife", "---PK"),
        ("bat", "---KK"),
        ("hockey-stick", "---KK"),
        ("chainsaw", "-KKKK"),
        ("pistol", "---PK"),
        ("rifle", "---PK"),
        ("shotgun", "---PK"),
        ("double-barrel", "---PK"),
    ],
)
def test_what_each_face_does_with_each_weapon(weapon, two_to_six):
    assert "".join(outcome(facing_one(weapon).play(face)) for face in range(2, 7)) == two_to_six
    assert facing_one(weapon).prompt.odds == two_to_six.count("K") / 6


def test_the_odds_can_be_hidden():
    assert facing_one("bat", show_odds=False).prompt.odds is None


@pytest.mark.parametrize(
    ("faces", "result"), [((6, 6), "K"), ((5, 5), "P"), ((6, 5), "-"), ((5, 6), "-"), ((6, 1), "-")]
)
def test_l7_bare_hands_need_a_matching_second_roll(faces, result):
    scene = facing_one().play(*faces)
    assert (outcome(scene), scene.state.ap) == (result, 3)


def test_after_a_miss_they_need_only_throw_again():
    scene = facing_one().play(4, 2, 3)
    assert (scene.is_at("Attack"), scene.state.ap) == (True, 1)
    assert scene.play("done").state.ap == 1


@pytest.mark.parametrize("weapon", [None, "knife", "bat", "hockey-stick"])
def test_l8_an_oops_without_a_firearm_ends_the_turn(weapon):
    assert facing_one(weapon).play(1).state.phase == "zombies"


def test_l8_a_chainsaws_oops_is_a_wound():
    scene = facing_one("chainsaw").play(1, 2)
    assert (scene.ann.fate, scene.at(), scene.state.ap) == ("playing", "B14 north", 3)
    assert facing_one("chainsaw").play(1, 1).ann.fate == "turned"


@pytest.mark.parametrize(
    ("weapon", "then"), [("pistol", "hands"), ("rifle", "bat"), ("shotgun", "bat")]
)
def test_l8_an_oops_empties_a_firearm_and_keeps_the_ap(weapon, then):
    scene = facing_one(weapon).play(1)
    assert (scene.ann.weapon, scene.ann.wields, scene.state.ap) == (weapon, then, 3)
    assert scene.board["humans"]["Ann"]["covers"] == ["B13"]


def test_l8_an_empty_rifle_kills_on_a_5_and_fumbles_like_a_bat():
    assert outcome(facing_one("rifle").play(1, 5)) == "K"
    assert facing_one("rifle").play(1, 1).state.phase == "zombies"


def test_l8_a_double_barrel_ignores_its_first_oops_and_ammo_reloads_both_barrels():
    scene = facing_one("double-barrel", items=["ammo"]).play(1)
    assert scene.ann.wields == "double-barrel"
    assert scene.play(1, "keep").ann.wields == "bat"

    scene.play("done", "reload")
    assert (scene.ann.loads, scene.ann.items, scene.state.ap) == (2, [], 2)


def test_l8_ammo_cancels_an_oops():
    scene = facing_one("pistol", items=["ammo"]).play(1, "use")
    assert (scene.ann.wields, scene.ann.items) == ("pistol", [])


def test_l9_a_body_shot_pushes_the_whole_line_and_turns_nobody():
    line = ["B13 south", "B12 east", "B11 north", "B9 south"]
    scene = Scene("B14 north", zombies=line, weapon="knife").play("attack 1", 5)
    assert list(scene.zombies.values()) == ["B12 south", "B11 east", "B10 north", "B9 south"]


@pytest.mark.parametrize(
    ("humans", "line"),
    [
        (["E13 east"], ["F13 west", "G13 west"]),
        (["C8 south"], ["C9 north", "C10 north"]),
        (["B14 north", "B11 north"], ["B13 south", "B12 south"]),
        (["C1 west"], ["B1 east", "A1 east"]),
    ],
    ids=["wall", "obstacle", "human", "edge"],
)
def test_l9_a_line_with_something_behind_it_does_not_move(humans, line):
    scene = Scene(*humans, zombies=line, weapon="knife").play("attack 1", 5)
    assert list(scene.zombies.values()) == line


def covers(*humans, **scene):
    return " ".join(sorted(Scene(*humans, **scene).board["humans"]["Ann"]["covers"]))


def test_a_pistol_reaches_5_squares_and_a_rifle_10():
    assert covers("A8 east", weapon="pistol") == "B8 C8 D8 E8 F8"
    assert covers("A8 east", weapon="rifle") == "B8 C8 D8 E8 F8 G8 H8 I8 J8 K8"


def test_l10_walls_barricades_and_obstacles_stop_a_shot_and_open_windows_do_not():
    assert covers("E13 east", weapon="rifle") == "F13 G13"
    assert covers("E12 east", weapon="rifle") == "F12 G12 H12 I12"
    assert covers("E12 east", weapon="rifle", barricades=["G12/H12"]) == "F12 G12"


def test_l10_a_bullet_stops_at_the_first_figure():
    assert covers("A8 east", weapon="rifle", zombies=["C8 west", "D8 west"]) == "B8 C8"
    assert "attack 1" not in Scene("A8 east", "B8 east", weapon="rifle", zombies=["K8 west"]).ids


def test_l10_each_lane_of_a_shotgun_stops_by_itself_unless_all_15_squares_count():
    assert covers("E13 east", weapon="shotgun") == "F12 F13 F14 G12 G13 G14 H12 H14 I12 I14 J14"
    assert "J13" in covers("E13 east", weapon="shotgun", shotgun="all")
    assert len(covers("V17 north", weapon="shotgun").split()) == 15


def test_l10_a_shotgun_does_not_fire_through_the_wall_alongside():
    assert covers("S10 south", weapon="shotgun") == "S11 S12 S13 T11 T12 T13 T14 T15"


def blasting():
    zombies = ["U12 south", "V15 south", "V14 south"]
    return Scene("V17 north", "W14 north", zombies=zombies, weapon="shotgun").play("attack 2")


def test_l10_a_shotgun_rolls_for_every_figure_nearest_first_for_1_ap():
    scene, order = blasting(), []
    for face in 6, 2, 5, 6:
        order.append(scene.prompt.short)
        scene.play(face)
    assert order == ["May hit Bob!", "Shotgun v Zombie 3", "May hit Bob!", "Shotgun v Zombie 1"]
    assert (scene.zombies, scene.at("Bob"), scene.state.ap) == ({3: "V14 south"}, "W13 north", 3)


def test_l10_a_6_wounds_a_human_in_the_blast():
    assert blasting().play(2, 2, 6, 1).state.human("Bob").fate == "turned"


def test_l10_an_oops_that_empties_a_shotgun_ends_the_blast():
    assert blasting().play(2, 1).is_at("HumanActs")
