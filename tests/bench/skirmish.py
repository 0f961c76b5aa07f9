"""The skirmish's bots against simpler ones: `python -m tests.bench.skirmish [GAMES]`."""

import sys

from companion.pvz_skirmish.game import FrontYardSkirmish
from companion.reports.simulate import Match, interval, outcome_of, play_game, report
from tests.companion.pvz.thinking import Stopwatch, plants_win_between_bots

SEED = 1


def zombie_wins(game, label, bots, games, **options):
    """With one bot, Shambler plays the Zombies. Returns the interval of their share of wins."""
    outcomes = []
    for number in range(games):
        match = Match(players=len(bots), options=options, bots=bots, seed=SEED)
        outcomes.append(outcome_of(play_game(game, match, number)))
    played = report(outcomes)
    wins = played.finished - played.winners.get("Plants", 0)
    low, high = interval(wins, games)
    ended = f"{played.finished / games:.0%} ended (target 95%)"
    print(
        f"{label:<24} win {wins / games:.1%} ({low:.1%} to {high:.1%}), {played.rounds} rounds, "
        f"{played.inputs_per_turn} inputs a turn, {ended}{verdict(played.finished >= 0.95 * games)}"
    )
    return low, high


def verdict(met):
    return "" if met else "  MISS"


def main(games=400):
    stopwatch = Stopwatch()
    game = stopwatch.watch(FrontYardSkirmish())
    print(f"Zombies against the sensible plant bot, {games} games each, with 95% intervals")
    scatter = zombie_wins(game, "Lanes at random", ["sensible", "scatter"], games)
    zombie_wins(game, "Lanes with fewest plants", ["sensible", "sensible"], games)
    shambler = zombie_wins(game, "Shambler", ["sensible"], games)
    zombie_wins(game, "Shambler, preset Even", ["sensible"], games, preset="even")
    gap = shambler[0] - scatter[1]
    print(f"Gap between its interval and random's: {gap:.1%} (target above 0){verdict(gap > 0)}")
    for preset in "as-written", "even":
        wins = plants_win_between_bots(game, games // 4, preset=preset)
        low, high = interval(wins, games // 4)
        share = f"{wins} of {games // 4} ({low:.0%} to {high:.0%})"
        print(f"A bot's Plants against Shambler, {preset}: win {share}")
    stopwatch.show()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
