"""Light tracking's shortcuts, and what it calls things."""

from companion.kit.changes import take_down
from companion.reports.simulate import Match, outcome_of, play_game, report
from tests.companion.pvz_town.scenes import ADVANCED, BASIC, Scene, examples_map, invading, light


def test_a_throw_ends_the_deployment_and_end_turn_skips_the_rest():
    long_way = light().give(7, 0, "done", [[6], [1]], "done", "card", None)
    short_way = light().give(7, 0, [[6], [1]], "end-turn")

    assert (short_way.board, short_way.state.stack) == (long_way.board, long_way.state.stack)
    assert short_way.checklist == [
        "Take off 1 defender",
        "Bo: draw a card if you conquered a territory",
    ]


def test_a_turn_takes_at_most_five_answers():
    games = (outcome_of(play_game(BASIC, Match(), number)) for number in range(3))

    assert report(games).inputs_per_turn <= 5


def test_a_collected_objective_is_named_and_a_correction_gives_it_back():
    scene = invading().give("claim", "Control Town Dump")
    assert "Zombies collect objective 1 of 3: Control Town Dump." in scene.said
    assert "Control Town Dump" not in scene.give(7, 0, "claim").labels

    assert "Control Town Dump" in scene.correct(factions={"Zombies": {"objectives": 0}}).labels


def test_whoever_holds_so_much_that_a_region_is_whole_is_asked_for_its_bonus():
    scene = light().give(26, 2)
    assert (scene.prompt.min, scene.prompt.suggests) == (1, False)
    assert scene.give(7).prompt.text.startswith("Deploy 16 zombies")
    assert light().give(15, 2).prompt.min == 0
    assert light().give(14, 2).kind == "roll"


def test_counts_that_do_not_fit_the_board_are_queried_and_either_can_be_mended():
    def queried():
        return light().give(10, 6, "end-turn", 29)

    assert queried().labels[:2] == ["Plants 29", "Zombies 10"]
    assert queried().give("Plants", 19, 3).labels[:2] == ["Plants 3", "Zombies 6"]
    assert queried().give("Zombies").board["factions"]["Zombies"]["territories"] == 1


def test_with_a_map_the_board_is_taken_down_and_known_until_play_goes_on():
    assert "Take a photo" in BASIC.packing(invading().state).text
    assert not BASIC.packing(invading().state).can_take_down
    scene = invading(files={"pvz-map.toml": examples_map()}).change(take_down)
    scene.give({"Peel Hill": 1}, {"Sock Marsh": 1}, *[4] * 30)
    scene.give(dict.fromkeys(scene.ids[:8], 1))

    assert BASIC.pieces(scene.state)["Peel Hill"] == {"plants": 4, "wagons": 1}
    assert (scene.state.rules.tracking, scene.kind) == ("light", "roll")
    assert BASIC.pieces(scene.give([[6], [1]]).state) == {}


def test_advanced_play_says_who_places_first_and_who_starts():
    scene = Scene(ADVANCED).give(None, None, None, None, "Plants")

    assert scene.said[-1] == "The Plants place first. The Zombies take the first turn."
