"""Light tracking's shortcuts, and what it calls things."""

from companion.reports.simulate import Match, outcome_of, play_game, report
from tests.companion.pvz_town.scenes import ADVANCED, BASIC, Scene, invading, light


def test_a_throw_ends_the_deployment_and_end_turn_skips_the_rest():
    long_way = light().give(7, 0, "done", [[6], [1]], "done", "card", None)
    short_way = light().give(7, 0, [[6], [1]], "end-turn")

    assert (short_way.board, short_way.state.stack) == (long_way.board, long_way.state.stack)
    assert short_way.checklist == ["Zombies: draw a card if you conquered"]


def test_a_turn_takes_at_most_five_answers():
    games = (outcome_of(play_game(BASIC, Match(), number)) for number in range(3))

    assert report(games).inputs_per_turn <= 5


def test_a_collected_objective_is_named_and_a_correction_gives_it_back():
    scene = invading().give("claim", "Control Town Dump")
    assert "Zombies collect objective 1 of 3: Control Town Dump." in scene.said
    assert "Control Town Dump" not in scene.give(7, 0, "claim").labels

    assert "Control Town Dump" in scene.correct(factions={"Zombies": {"objectives": 0}}).labels


def test_advanced_play_says_who_places_first_and_who_starts():
    scene = Scene(ADVANCED).give(None, None, None, None, "Plants")

    assert scene.said[-1] == "The Plants place first. The Zombies take the first turn."
