"""Searching, ruling L12, and the ten cards that are not weapons."""

import pytest

from companion.zombie_plague.rules.cards import CARDS, WEAPONS
from tests.companion.zombie_plague.scene import Scene


def drawn(*answers, **scene):
    return Scene("M14 south", **scene).play("search M15", *answers)


def test_each_human_searches_each_square_once_for_1_ap():
    scene = Scene("M14 south", "L14 east").play("search M15", "ammo")
    assert scene.state.ap == 3
    assert "search M15" not in scene.ids
    assert "search M15" in scene.play("M13 south", "done").ids


def test_nobody_searches_through_a_wall():
    assert "search T3" not in Scene("U3 west").ids
    assert Scene("N15 west").play("N15 north").state.ap == 3
    assert "search M15" not in Scene("N15 west", zombies=["N14 east"]).ids


@pytest.mark.parametrize("sheets", [1, 3])
def test_l12_a_sheet_has_18_cards_and_only_those_left_are_offered(sheets):
    scene = drawn("eureka", sheets=sheets)
    assert sum(scene.state.deck.values()) == 18 * sheets - 1
    assert ("eureka" in scene.ids) == (sheets > 1)


def test_l12_shambler_can_draw():
    cards = set()
    for seed in range(12):
        scene = drawn(cards="shambler", seed=seed)
        assert not scene.is_at("Draw")
        cards |= {card for card, left in scene.state.deck.items() if not left}
    assert len(cards) > 6


def test_l12_an_empty_deck_gives_nothing_and_the_search_counts():
    scene = Scene("M14 south").correct(deck=dict.fromkeys(CARDS, 0)).play("search M15")
    assert "finds nothing" in scene.told
    assert "M15" not in scene.board["to_win"]["search"]


@pytest.mark.parametrize("card", [card for card in CARDS if card in WEAPONS])
def test_a_weapon_comes_loaded_into_empty_hands(card):
    assert drawn(card).ann.wields == card


def test_a_human_holds_one_weapon_and_the_other_is_gone():
    scene = drawn("shotgun", weapon="pistol")
    assert (scene.ids, scene.prompt.default) == (["shotgun", "pistol"], "shotgun")
    assert (scene.play("pistol").ann.weapon, scene.state.deck["shotgun"]) == ("pistol", 0)


@pytest.mark.parametrize("card", ["ammo", "med-pak", "power-drink", "car-keys"])
def test_items_are_held_until_needed(card):
    assert drawn(card, items=["ammo"]).next_round().ann.items == ["ammo", card]


def test_ammo_is_not_offered_for_a_full_gun():
    assert "reload" not in Scene("A1 east", weapon="rifle", items=["ammo"]).ids


def test_a_med_pak_is_offered_before_the_wound_roll():
    def wounded():
        scene = Scene("B10 north", zombies=["A10 east"], items=["med-pak"])
        return scene.to_zombies().play("1 A10 east", (3, 3))

    scene = wounded().play("use")
    assert (scene.is_at("ZombiesAct"), scene.ann.items) == (True, [])
    assert wounded().play("keep").is_at("WoundRoll")


def test_a_power_drink_gives_8_ap_for_one_turn_and_only_at_its_start():
    scene = Scene("A1 east", items=["power-drink"]).play("drink", "I1 east")
    assert (scene.at(), scene.next_round().state.ap) == ("I1 east", 4)
    assert "drink" not in Scene("A1 east", items=["power-drink"]).play("B1 east").ids


def test_only_car_keys_open_the_car():
    assert "car G2" not in Scene("G2 south").ids
    assert Scene("G2 south", items=["car-keys"]).play("car G2").state.result.winners == ["Ann"]


def test_surprise_appears_as_near_the_search_square_as_it_can_without_passing_a_wall():
    scene = drawn("surprise", zombies=["L14 east"])
    assert scene.prompt.actor == "Zed"
    assert {option.split()[0] for option in scene.ids} == {"M13", "N14"}
    assert scene.play("M13 south").board["zombies"]["2"]["kind"] == "surprise"


def test_l12_whoever_kills_the_surprise_zombie_draws_a_card():
    scene = Scene("M14 south", "M12 south").play("search M15", "surprise", "M13 south", "done")
    scene.play("attack 1", 6, 6)
    assert (scene.is_at("Draw"), scene.prompt.actor) == (True, "Bob")
    assert scene.play("bat").state.human("Bob").weapon == "bat"


def test_the_card_for_a_surprise_zombie_waits_for_the_end_of_the_blast():
    scene = Scene("V17 north", zombies=["V15 south", "V14 south"], weapon="shotgun")
    scene.correct(zombies={"1": {"kind": "surprise"}}).play("attack 1", 6)
    assert scene.is_at("Blast")
    assert scene.play(2).is_at("Draw")


def test_stench_of_fear_doubles_the_zombies_ap_for_their_next_turn_only():
    scene = drawn("stench", zombies=["V18 north"]).to_zombies()
    assert "1 V14 north" in scene.ids
    scene.play("done").to_zombies()
    assert "1 V16 north" in scene.ids
    assert "1 V15 north" not in scene.ids


def test_a_dead_resident_wakes_in_a_room_with_no_figure_in_it():
    scene = drawn("dead-resident", zombies=["P16 east"])
    assert {option.group for option in scene.prompt.options} == {"Kitchen", "Bedroom", "Bathroom"}
    assert scene.play("O11 south").board["zombies"]["2"]["kind"] == "bonus"


def test_a_dead_resident_does_not_come_if_every_room_is_occupied():
    scene = drawn("dead-resident", zombies=["P16 east", "O11 east", "N18 east", "I17 east"])
    assert (len(scene.zombies), scene.is_at("HumanActs")) == (4, True)


def test_smash_destroys_one_barricade_of_the_zombie_players_choice():
    scene = drawn("smash", barricades=["G11/H11", "G12/H12"])
    assert scene.prompt.actor == "Zed"
    assert scene.play("G12/H12").barricades == {"G11/H11"}
    assert drawn("smash").is_at("HumanActs")


def test_lucky_coincidence_builds_a_free_barricade_anywhere_but_the_garage_door():
    scene = drawn("lucky", barricades=["L8/L9"])
    assert not {"N4/O4", "L8/L9"} & set(scene.ids)
    assert (scene.play("R16/S16").barricades, scene.state.ap) == ({"L8/L9", "R16/S16"}, 3)


def test_l12_eureka_draws_two_more_and_each_resolves_before_the_next():
    scene = drawn("eureka", "lucky", "L8/L9", "smash", "L8/L9")
    assert (scene.barricades, scene.is_at("HumanActs")) == (set(), True)
