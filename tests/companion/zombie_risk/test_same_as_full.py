"""A stand-in table that answers truthfully gives the `horde` level the zombies of `full`."""

import random

import pytest

from companion.zombie_risk.events import TurnBegan, ZombiesAdded
from tests.companion.zombie_risk.scene import GAME
from tests.every_game import random_options

STYLES = ["cleanser", "warlord", "cleanser", "random", "warlord"]


def zombies_by_round(tracking, seed, rounds=12):
    """Also how the game ended, and whether the cap kept any zombie out."""
    rng = random.Random(seed)
    fixed = {"tracking": tracking, "cap": rng.choice([30, 60, 180]), "deal": "shambler"}
    options = random_options(GAME, rng, **fixed)
    options.pop("goal", None)
    setup = GAME.setup(GAME.colours[: 2 + seed % 4], options, seed)
    people = GAME.stand_in(setup, rng.sample(STYLES, len(setup.players)), rng)
    war, log = GAME.start(setup)
    prompt, boards, was_capped = GAME.prompt(war), {}, False
    while prompt and war.round <= rounds:
        people.observe(war, log)
        log = []
        prompt = GAME.play(war, prompt, people.answer(war, prompt), log)
        was_capped |= any(event.over_cap for event in log if isinstance(event, ZombiesAdded))
        if war.phase != "horde" and any(isinstance(e, TurnBegan) for e in log):
            zombies = {
                name: (territory.zombies, territory.is_overrun)
                for name, territory in war.territories.items()
            }
            boards[war.round, war.turn] = zombies, war.cap, [*war.fallen]
    return boards, war.result and war.result.winners, was_capped


def compare(seed):
    """Whether the game reached the cap. `full` can play a forced turn without a pause."""
    boards, winners, was_capped = zombies_by_round("horde", seed)
    full_boards, full_winners, _ = zombies_by_round("full", seed)
    assert {turn: boards.get(turn) for turn in full_boards} == full_boards
    assert len(full_boards) > 2
    assert winners == full_winners
    return was_capped


@pytest.mark.parametrize("seeds", [range(5), range(5, 10)])
def test_horde_has_the_same_zombies_as_full_at_every_turn_and_at_the_cap(seeds):
    assert sum(compare(seed) for seed in seeds) >= 1
