import json

import pytest
from click.testing import CliRunner

from companion.reports.simulate import Match, interval, play_games, report
from firmware.cli import main


def simulate(line):
    return CliRunner().invoke(main, ["simulate", *line.split()])


def test_the_same_seed_gives_the_same_report_on_any_number_of_cores():
    one, two = (simulate(f"zombie-risk --games 4 --seed 3 --cores {n} --json") for n in (1, 2))
    assert one.output == two.output
    found = json.loads(one.output)
    assert found["games"] == found["finished"] == sum(found["winners"].values()) == 4
    assert found["presses_per_turn"] > found["inputs_per_turn"] > 3
    assert found != json.loads(simulate("zombie-risk --games 4 --seed 4 --cores 1 --json").output)


def test_a_game_that_reaches_the_round_limit_is_not_finished():
    assert "0 of 2 games ended" in simulate("zombie-risk --games 2 --rounds 1 --cores 1").output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--players 9", " to 5"), ("--bots genius", "no bot"), ("--preset hard", "no preset"),
     ("-o cap", "NAME=VALUE"), ("--games 0", "range")],
)  # fmt: skip
def test_it_refuses_clearly(flags, cause):
    result = simulate(f"zombie-risk {flags}")
    assert (result.exit_code, cause in result.output) == (2, True)


def test_the_interval_is_wilsons():
    assert interval(0, 10) == (0, 0.2775)
    assert interval(50, 100) == (0.4038, 0.5962)


def test_a_sensible_bot_beats_a_random_one():
    match = Match(2, {"preset": "balanced", "tracking": "full"}, ["random", "cleanser"])
    winners = report(play_games("zombie-risk", match, 24)).winners
    assert winners["Blue"] >= 5 * max(1, winners.get("Red", 0))
