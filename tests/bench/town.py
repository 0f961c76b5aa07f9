"""Bot matches of Basic Training and Advanced Play: `python -m tests.bench.town [GAMES]`."""

import sys

from companion.pvz_town.game import AdvancedPlay, BasicTraining
from companion.reports.simulate import Match, interval, outcome_of, play_game, report
from tests.companion.pvz.thinking import Stopwatch, plants_win_between_bots
from tests.targets import show

SEED = 1
TARGET = 0.95
MOST_ANSWERS = 5
SET_UPS = {
    "Scenario 1": (BasicTraining, {"scenario": 1}),
    "Scenario 2": (BasicTraining, {"scenario": 2}),
    "Advanced": (AdvancedPlay, {}),
    "Total Domination": (AdvancedPlay, {"goal": "domination"}),
}


def played(game, options, bots, games):
    match = Match(len(bots), options, bots, SEED)
    return report(outcome_of(play_game(game, match, number)) for number in range(games))


def share(count, games):
    low, high = interval(count, games)
    return f"{count / games:.0%} ({low:.0%}-{high:.0%})"


def show_share(what, count, games):
    show(what, share(count, games), f"{TARGET:.0%}", count >= TARGET * games)


def main(games=100):
    print(f"Shambler against a random player, {games} games each, with 95% intervals")
    stopwatch = Stopwatch()
    for label, (kind, options) in SET_UPS.items():
        game, wins = stopwatch.watch(kind()), 0
        for number in range(games):
            result = play_game(game, Match(1, options, ["random"], SEED), number).state.result
            wins += result is not None and result.winners == ["Shambler"]
        show_share(f"  {label}: it wins", wins, games)
        plants_win_between_bots(game, max(1, games // 10), **options)
    stopwatch.show()

    games = max(1, games // 2)
    print(f"Two sensible bots, {games} games each")
    for label, (kind, options) in SET_UPS.items():
        for tracking in "light", "full":
            match = played(kind(), options | {"tracking": tracking}, ["sensible"] * 2, games)
            show_share(f"  {label}, {tracking}: games that end", match.finished, games)
            print(
                f"    Plants win {share(match.winners.get('Plants', 0), games)}; "
                f"{match.rounds} rounds, {match.inputs_per_turn} inputs a turn"
            )
            if tracking == "light":
                answers = match.inputs_per_turn
                show("    Answers a turn", answers, MOST_ANSWERS, answers <= MOST_ANSWERS)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
