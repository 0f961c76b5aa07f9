import random

import pytest

from companion.zombie_risk.events import HordeAttacks, Migrated
from companion.zombie_risk.rules.horde import human_neighbours
from tests.companion.zombie_risk.scene import GAME, WIN, Scene
from tests.every_game import random_options


def forecast(scene):
    return [item.text for item in GAME.forecast(scene.war)]


def about(scene, place):
    return [item.text for item in GAME.forecast_at(scene.war, place)]


def test_a_horde_has_one_line_with_every_tied_target_and_nothing_changes():
    for seed in range(4):
        pieces = {"Iceland": "Ann 1", "Venezuela": 3, "Brazil": "Bob 2", "Peru": "Bob 2"}
        scene = Scene(pieces, seed=seed)
        assert forecast(scene) == ["4 zombies in Venezuela attack Brazil or Peru."]
        assert scene["Venezuela"] == 3


def test_it_counts_the_infection_of_those_who_have_yet_to_play():
    scene = Scene({"Iceland": "Ann 1", "Japan": "Bob 1+3", "Mongolia": "Bob 2"})
    assert forecast(scene) == ["5 zombies in Japan attack Mongolia."]


def test_where_armies_are_not_counted_the_infected_territories_share_a_line():
    scene = Scene({"Japan": "Bob 1+3", "Peru": "Ann 4+1"}, tracking="horde")
    assert forecast(scene) == [
        "Peru and Japan fall first if they are down to 1 army, and their zombies may attack."
    ]


def test_the_worst_comes_first_and_a_later_horde_may_find_its_target_gone():
    pieces = {
        "Iceland": "Ann 1",
        "Argentina": 9,
        "Venezuela": 6,
        "Brazil": "Bob 4",
        "Central America": "Bob 3",
    }
    assert forecast(Scene(pieces)) == [
        "10 zombies in Argentina attack Brazil.",
        "7 zombies in Venezuela attack Brazil or Central America.",
    ]


def test_it_covers_marches():
    pieces = {
        "Iceland": "Ann 1",
        "Argentina": 8,
        "Peru": 1,
        "Brazil": 1,
        "Venezuela": 1,
        "North Africa": "Bob 2",
    }
    assert forecast(Scene(pieces)) == [
        "8 zombies march from Argentina to Brazil.",
        "1 other horde may march.",
    ]


def test_in_the_hordes_turn_it_gives_what_is_still_to_come():
    pieces = {"Iceland": "Ann 1", "Japan": 9, "Mongolia": "Bob 2", "Argentina": 5, "Peru": "Bob 2"}
    scene = Scene(pieces, turn="Horde")
    assert len(forecast(scene)) == 2
    assert forecast(scene.throw(WIN)) == ["6 zombies in Argentina attack Peru."]


def test_a_territory_says_what_would_hold_it_and_what_would_draw_the_attack_away():
    pieces = {"Argentina": 5, "Peru": "Ann 3", "Brazil": "Ann 1"}
    assert GAME.forecast_places(Scene(pieces).war) == ["Brazil", "Peru"]
    assert about(Scene(pieces), "Peru") == [
        "Argentina attacks with 6. You need 12 armies to hold 3 times in 4.",
        "With 4 armies in Brazil, it goes there instead.",
    ]
    assert about(Scene(pieces), "Brazil")[1] == "Peru has enough armies to draw it away."
    assert (
        about(Scene(pieces, tracking="horde"), "Peru")[1]
        == "It goes for Brazil instead, if that has 1 army more than Peru."
    )


def check_a_game(tracking, seed):
    """The forecast before the answer that ends each round, against what the horde then does."""
    rng = random.Random(seed)
    options = random_options(GAME, rng, tracking=tracking, cap=180, goal="conquest")
    setup = GAME.setup(GAME.colours[:4], options, seed)
    people = GAME.stand_in(setup, ["warlord", "cleanser"] * 2, rng)
    war, log = GAME.start(setup)
    prompt, moves, lines = GAME.prompt(war), 0, None
    while prompt and war.round < 8:
        people.observe(war, log)
        value, log = people.answer(war, prompt), []
        is_ending = value == "end" or (value, war.phase) == ("done", "fortify")
        if is_ending and war.turn == war.living[-1] and type(war.stack[-1]).__name__ != "Fight":
            lines, living, round_ = GAME.forecast(war), war.living, war.round
            walled_in = [
                name for name in war.overrun_territories() if not human_neighbours(war, name)
            ]
            sources = [line.places[0] for line in lines if line.places]
            assert len(set(sources)) == len(sources)
        prompt = GAME.play(war, prompt, value, log)
        for event in log if lines is not None and war.living == living else ():
            if isinstance(event, HordeAttacks):
                assert any(
                    event.source in line.text
                    and (event.target in line.text or " first " in line.text)
                    for line in lines
                )
            elif isinstance(event, Migrated) and event.source in walled_in:
                assert event.source in sources or any("may march" in line.text for line in lines)
            moves += isinstance(event, HordeAttacks | Migrated)
        if lines is not None and war.round > round_:
            lines = None
    return moves


@pytest.mark.parametrize("tracking", ["horde", "full"])
def test_no_attack_or_march_comes_without_a_warning(tracking):
    assert sum(check_a_game(tracking, seed) for seed in range(3)) > 20
