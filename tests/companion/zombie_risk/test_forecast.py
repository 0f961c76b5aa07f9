import random
import re

import pytest

from companion.zombie_risk.events import HordeAttacks
from tests.companion.zombie_risk.scene import GAME, Scene
from tests.every_game import random_options


def forecast(scene):
    return [item.text for item in GAME.forecast(scene.war)]


def last_fortify(territories):
    return Scene({"Iceland": "Ann 1", "Egypt": "Bob 2"} | territories, turn="Bob").to_attack()


def test_it_lists_every_tied_target_and_changes_nothing():
    for seed in range(4):
        territories = {"Iceland": "Ann 1", "Venezuela": 3, "Brazil": "Bob 2", "Peru": "Bob 2"}
        scene = Scene(territories, seed=seed)
        assert forecast(scene) == [
            "Venezuela grows from 3 to 4",
            "Venezuela may attack Brazil",
            "Venezuela may attack Peru",
        ]
        assert scene["Venezuela"] == 3


def test_it_counts_the_infection_that_is_certain():
    assert forecast(last_fortify({"Japan": "Bob 1+3", "Mongolia": "Bob 2"})) == [
        "Japan falls to the infection",
        "Japan grows from 4 to 5",
        "Japan attacks Mongolia",
    ]


def test_a_later_player_may_yet_save_their_territory():
    scene = Scene({"Iceland": "Ann 1", "Japan": "Bob 1+3", "Mongolia": "Bob 2"})
    assert forecast(scene) == ["Japan may fall to the infection", "Japan may attack Mongolia"]


def test_a_move_that_hangs_on_an_earlier_battle_may_go_to_either_target():
    territories = {"Argentina": 9, "Venezuela": 6, "Brazil": "Bob 4", "Central America": "Bob 3"}
    assert [line for line in forecast(last_fortify(territories)) if "attack" in line] == [
        "Argentina attacks Brazil",
        "Venezuela may attack Brazil",
        "Venezuela may attack Central America",
    ]


def check_a_game(tracking, seed):
    """The forecast before the answer that ends each round, against what the horde then does."""
    rng = random.Random(seed)
    options = random_options(GAME, rng, tracking=tracking, cap=180, goal="conquest")
    setup = GAME.setup(GAME.colours[:4], options, seed)
    people = GAME.stand_in(setup, ["warlord", "cleanser"] * 2, rng)
    war, log = GAME.start(setup)
    prompt, attacks = GAME.prompt(war), 0
    warned, promised, made, due = set(), set(), set(), None
    while prompt and war.round < 10:
        people.observe(war, log)
        value, log = people.answer(war, prompt), []
        is_ending = str(value).startswith("end") or (value, war.phase) == ("done", "fortify")
        if is_ending and war.turn == war.living[-1] and type(war.stack[-1]).__name__ != "Fight":
            items = [item for item in GAME.forecast(war) if re.search(" attacks? ", item.text)]
            warned = {item.places for item in items}
            promised = {item.places for item in items if " attacks " in item.text}
            made, due = set(), war.zombie_turns + 1
        prompt = GAME.play(war, prompt, value, log)
        made |= {(e.source, e.target) for e in log if isinstance(e, HordeAttacks)}
        if war.zombie_turns == due and (war.phase != "horde" or not prompt):
            assert made <= warned
            assert promised <= made or war.result
            attacks, due = attacks + len(made), None
    return attacks


@pytest.mark.parametrize("tracking", ["horde", "full"])
def test_no_territory_is_attacked_without_a_warning_and_what_is_promised_happens(tracking):
    assert sum(check_a_game(tracking, seed) for seed in range(3)) > 20
