"""With the same dice, a table that says only what it is asked plays `horde` as it would `full`."""

import random

from companion.zombie_risk.events import ZombiesAdded
from tests.companion.zombie_risk.scene import GAME
from tests.every_game import random_options

STYLES = ["cleanser", "warlord", "cleanser", "random", "warlord"]


class Watched(type(GAME)):
    """Notes the board as each turn begins, which may be in the middle of a step."""

    def __init__(self):
        super().__init__()
        self.boards, self.was_capped = {}, False

    def stand_in(self, *arguments):
        return GAME.stand_in(*arguments)

    def is_under_way(self, war):
        """`Game.settle` asks this between any two steps, while a game is closing."""
        if type(step := war.stack[-1]).__name__ == "Turn":
            zombies = {
                name: (each.zombies, each.is_overrun) for name, each in war.territories.items()
            }
            out = {name: (human.out, human.turned) for name, human in war.humans.items()}
            self.boards[war.round, step.player] = zombies, out, war.cap, [*war.fallen]
        return True


def played(tracking, seed, rounds):
    rng, game = random.Random(seed), Watched()
    fixed = {"tracking": tracking, "cap": rng.choice([30, 60, 180]), "deal": "shambler"}
    options = (
        random_options(game, rng, goal="conquest", **fixed) if seed % 3 else {"tracking": tracking}
    )
    setup = game.setup(game.colours[: 2 + seed % 4], options, seed)
    people = game.stand_in(setup, rng.sample(STYLES, len(setup.players)), rng)
    war, log = game.start(setup)
    war.closing, prompt = "ask", game.prompt(war)
    while prompt and war.round <= rounds:
        people.observe(war, log)
        log = []
        prompt = game.play(war, prompt, people.answer(war, prompt), log)
        game.was_capped |= any(event.over_cap for event in log if isinstance(event, ZombiesAdded))
    game.boards = {turn: board for turn, board in game.boards.items() if turn[0] <= rounds}
    game.ending = war.result if war.round <= rounds else None
    return game


def compare(seed, rounds=12):
    """The zombies, the eliminations and the ending. Gives the game in `full`."""
    horde, full = played("horde", seed, rounds), played("full", seed, rounds)
    for turn, board in full.boards.items():
        assert horde.boards.get(turn) == board, turn
    assert (horde.boards.keys(), horde.ending) == (full.boards.keys(), full.ending)
    return full


def test_both_levels_agree_at_the_end_of_every_turn():
    games = [compare(seed) for seed in range(8)]
    assert any(game.was_capped for game in games)
    assert sum(game.ending is not None for game in games) > 3
