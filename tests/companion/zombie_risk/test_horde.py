import pytest

from tests.companion.zombie_risk.scene import LOSE, WIN, Scene

AUSTRALIA = {"Eastern Australia": 1, "New Guinea": 1, "Western Australia": 1}


def horde(territories, **options):
    return Scene({"Iceland": "Ann 1", "Irkutsk": "Ann 1"} | territories, turn="Horde", **options)


def test_z4_the_horde_moves_after_the_last_player_and_then_the_first_moves_again():
    scene = (
        Scene({"Iceland": "Ann 1", "Siam": "Ann 1", "Japan": 1}, turn="Bob").to_attack().end_turn()
    )
    assert (scene.checklist, scene.war.turn, scene.war.round) == (
        ["Add 1 zombie to Japan."],
        "Ann",
        2,
    )


def test_a_horde_with_nothing_to_do_asks_nothing():
    assert horde({}).war.turn == "Ann"


def test_z5_a_horde_grows_by_half_its_neighbours_and_at_least_one():
    scene = horde({"Japan": 1, "Peru": 1, "Brazil": 1, "Ukraine": 1})
    assert [scene[name] for name in ("Japan", "Peru", "Brazil", "Ukraine")] == [2, 2, 3, 4]


def test_z5_option_only_human_neighbours_count():
    territories = {"Brazil": 1, "Venezuela": 1, "Ontario": 1, "Quebec": 1}
    scene = horde(territories, growth="human")
    assert (scene["Brazil"], scene["Ontario"]) == (1 + 3 // 2, 1 + 5 // 2)


def test_z6_it_takes_four_zombies_after_growth_to_attack():
    assert horde({"Venezuela": 2}).checklist == ["Add 1 zombie to Venezuela."]
    assert horde({"Venezuela": 3}).dice == [3, 1]


def test_z6_the_horde_attacks_the_most_armies_then_the_infected():
    territories = {
        "Venezuela": 3,
        "Brazil": "Bob 3",
        "Peru": "Bob 3+1",
        "Central America": "Bob 2+4",
    }
    assert "Venezuela attacks Peru." in horde(territories).said
    assert horde(territories | {"Brazil": "Bob 4"}).prompt.places == ("Venezuela", "Brazil")


def test_z6_a_full_tie_is_drawn_from_the_seed():
    targets = [horde({"Venezuela": 3}, seed=seed).prompt.places[1] for seed in [*range(20), 0]]
    assert set(targets) == {"Brazil", "Central America", "Peru"}
    assert targets[0] == targets[-1]


def test_z6_the_largest_goes_first_and_the_next_picks_its_target_afterwards():
    scene = horde({"Venezuela": 4, "Argentina": 9, "Peru": "Bob 3", "Brazil": "Bob 2"})
    assert scene.prompt.places == ("Argentina", "Peru")
    assert scene.throw(WIN).prompt.places == ("Venezuela", "Brazil")


def test_z7_on_a_win_all_but_one_move_in_and_the_new_horde_does_not_attack():
    scene = horde({"Argentina": 7, "Peru": "Bob 3+2"}).throw(WIN)
    assert (scene["Argentina"], scene["Peru"]) == (1, 7 + 3 + 2)
    assert scene.checklist == [
        "Swap 3 armies for 3 zombies.",
        "Slide in from Argentina, leaving 1.",
    ]
    [fall] = scene.scenes[:1]
    assert "Peru falls" in [words.short for words in fall.headline]
    assert [line.places for line in fall.lines] == [("Peru",), ("Argentina", "Peru")]


@pytest.mark.parametrize(("stops", "throws", "left"), [("at-one", 2, 1), ("below-four", 1, 3)])
def test_z7_a_losing_horde_stops_and_cannot_be_called_off(stops, throws, left):
    scene = horde({"Argentina": 5, "Peru": "Bob 3"}, horde_stops=stops)
    assert "done" not in scene.ids
    assert scene.throw(*[LOSE] * throws)["Argentina"] == left


def test_z8_three_pairs_are_compared_and_zombies_win_ties():
    scene = horde({"Argentina": 5, "Peru": "Bob 5+4"})
    assert scene.dice == [3, 3]
    scene.give([[5, 4, 2], [5, 4, 3]])
    assert (scene["Argentina"], scene["Peru"]) == (5, "Bob 3+4")
    assert horde({"Argentina": 5, "Peru": "Bob 5"}, horde_dice=2).dice == [2, 3]


def test_z9_the_fallen_rise_at_the_end_and_those_who_held_may_purge_at_once():
    scene = horde({"Argentina": 3, "Peru": "Bob 5"}).give([[6, 1, 1], [5, 5, 5]])
    assert scene["Peru"] == "Bob 4"
    scene.throw(LOSE)
    assert (scene["Peru"], scene.prompt.actor, scene.dice) == ("Bob 4+1", "Bob", [3, 1])
    assert scene.throw(WIN)["Peru"] == "Bob 4"


def test_z9_they_need_not_purge():
    scene = horde({"Argentina": 3, "Peru": "Bob 5"}).give([[6, 1, 1], [5, 5, 5]]).throw(LOSE)
    assert scene.give("done")["Peru"] == "Bob 4+1"


def test_z14_the_largest_horde_grows_first_and_at_the_cap_the_dead_do_not_rise():
    scene = horde({"Japan": 1, "Brazil": 2, "Ural": "Bob 1+26"}, cap=30)
    assert (scene["Brazil"], scene["Japan"]) == (3, 1)
    full = Scene({"Peru": "Ann 3+30", "Siam": "Ann 1"}, cap=30).to_attack().end_turn()
    assert full["Peru"] == "Ann 2+30"


def test_z15_a_surrounded_horde_sends_all_but_one_towards_the_nearest_humans():
    territories = {
        "Argentina": 5,
        "Peru": 1,
        "Brazil": 1,
        "Venezuela": 1,
        "Central America": "Bob 9",
    }
    scene = horde(territories)
    assert (scene["Argentina"], scene["Brazil"]) == (1, 3 + 5), "North Africa is the nearest"
    assert (scene["Peru"], scene["Venezuela"]) == (1, 2 + 1), "Central America has more armies"


def test_z15_all_moves_happen_at_once():
    territories = AUSTRALIA | {"Eastern Australia": 6, "Indonesia": 1}
    scene = horde(territories)
    assert (scene["Eastern Australia"], scene["Indonesia"]) == (1, 2 + 1 + 1)
    assert sorted([scene["New Guinea"], scene["Western Australia"]]) == [1, 7]


def test_z4_zombies_that_fought_moved_in_or_rose_do_not_migrate():
    territories = {"Peru": 7, "Brazil": 1, "Venezuela": 1, "Argentina": "Bob 2"}
    scene = horde(territories).throw(WIN)
    assert (scene["Peru"], scene["Argentina"]) == (1, 7 + 2 + 2)


def test_z4_zombies_that_only_stood_by_do_migrate():
    territories = {"Peru": 7, "Brazil": 1, "Venezuela": 1, "Argentina": "Bob 2+3"}
    scene = horde(territories).throw(WIN)
    assert (scene["Argentina"], scene["Brazil"]) == (7 + 2 + 2, 3 + 3)


@pytest.mark.parametrize(("where", "last", "largest"), [("last", 6, 9), ("largest", 4, 11)])
def test_z16_a_fallen_continent_pays_its_bonus_in_zombies(where, last, largest):
    territories = AUSTRALIA | {"New Guinea": 9, "Indonesia": "Ann 1+3", "Peru": "Ann 1"}
    scene = Scene(territories, continent_bonus=where).to_attack().end_turn()
    assert (scene["Indonesia"], scene["New Guinea"]) == (last, largest)
    assert scene.war.fallen == ["Australia"]


def test_z16_it_counts_for_nobody_until_it_is_clean_and_pays_only_once():
    scene = Scene({"Japan": "Bob 1"}, rest="Ann")
    whole = scene.prompt.max
    scene.correct(
        continents={"Australia": {"fallen": True}}, territories={"Indonesia": {"zombies": 1}}
    )
    assert scene.prompt.max == whole - 2 - (41 // 3 - 37 // 3)
    assert scene.correct(territories={"Indonesia": {"zombies": 0}}).prompt.max == whole
    lost = {name: {"armies": 0, "zombies": 1} for name in AUSTRALIA}
    scene.correct(territories=lost | {"Indonesia": {"zombies": 3}}).to_attack().end_turn()
    assert (scene["Indonesia"], scene.war.fallen) == (4, ["Australia"])


def test_z16_the_minimum_of_three_armies_still_holds():
    scene = Scene({"Indonesia": "Ann 1+1", "New Guinea": "Ann 1"})
    assert scene.correct(continents={"Australia": {"fallen": True}}).prompt.max == 3


def eaten(**options):
    territories = {"Peru": "Ann 1+1", "Japan": 1, "Ural": 1, "Egypt": "Bob 1+1"}
    scene = Scene(territories, players=("Ann", "Bob", "Cy"), **options)
    scene.correct(
        territories={"Peru": {"armies": 1}, "Siam": {"owner": "Cy"}}, players={"Ann": {"cards": 3}}
    )
    return scene.end_turn()


def test_z17_an_eaten_players_cards_swell_the_horde_and_the_cap_rises():
    scene = eaten()
    assert (scene.war.cap, scene.prompt.min) == (360, 3)
    scene.give({"Japan": 1, "Egypt": 1, "wild": 1})
    assert [scene[name] for name in ("Japan", "Ural", "Peru", "Egypt")] == [7, 3, 4, "Bob 1+3"]
    assert (scene.war.humans["Ann"].cards, scene.war.turn) == (0, "Bob")


def test_z17_option_every_overrun_territory_gains():
    scene = eaten(panic="every").give(0)
    assert [scene[name] for name in ("Japan", "Ural", "Peru", "Egypt")] == [5, 5, 6, "Bob 1+1"]


def test_z17_the_cap_rises_before_the_last_army_does():
    territories = {"Argentina": 30, "Peru": "Ann 2", "Siam": "Cy 1"}
    scene = Scene(territories, turn="Horde", players=("Ann", "Bob", "Cy"), cap=30).throw(WIN)
    assert (scene["Peru"], scene.war.cap) == (29 + 2, 60)


def test_z17_a_failed_purge_eliminates_and_ends_the_turn():
    scene = Scene({"Peru": "Ann 1+9", "Siam": "Cy 1"}, players=("Ann", "Bob", "Cy"))
    scene.give("purge:Peru").throw(LOSE, LOSE)
    assert (scene["Peru"], scene.war.turn, scene.war.cap) == (13, "Bob", 360)
