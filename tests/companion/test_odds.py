import itertools
import json
from fractions import Fraction
from functools import cache

import pytest
from click.testing import CliRunner

from companion.kit.combat import losses
from companion.kit.errors import Refused
from companion.kit.odds import attackers_needed, battle_odds, shown_odds, throw_outcomes, win_chance
from companion.reports.battle_kinds import KINDS, kind_named
from companion.zombie_risk.options import Rules
from firmware.cli import main

HOUSE = Rules(horde_dice=2, horde_stops="below-four", purge_dice=3, reclaim_fallen="each-throw")
STAY_DEAD = Rules(purge_fallen="stay-dead")


def test_three_dice_against_two_is_the_known_count_of_7776():
    assert [round(p * 7776) for _, _, p in throw_outcomes(3, 2, False)] == [2890, 2611, 2275]


@pytest.mark.parametrize(
    ("kind", "a", "d", "win", "clean"),
    [("purge", 10, 3, 0.981, 0.724), ("classic", 5, 3, 0.769, None), ("horde", 10, 10, 0.810, None),
     ("fog", 1, 1, 15 / 36, None)],
)  # fmt: skip
def test_known_battles(kind, a, d, win, clean):
    odds = battle_odds(kind_named(kind), a, d)
    assert (odds.win, odds.clean) == (pytest.approx(win, abs=5e-4), pytest.approx(clean, abs=5e-4))


def test_z11_with_the_fallen_joining_100_armies_seldom_beat_10_zombies():
    assert 0.04 < battle_odds(kind_named("reclaim", HOUSE), 100, 10).win < 0.05


@cache
def by_every_throw(attack_dice, defence_dice, ties):
    faces = [*itertools.product(range(1, 7), repeat=attack_dice + defence_dice)]
    lost = [losses(each[:attack_dice], each[attack_dice:], ties) for each in faces]
    return {each: Fraction(lost.count(each), len(lost)) for each in set(lost)}


@cache
def survivors(combat, a, d):
    """The chance of winning with each number left, in exact fractions, by plain recursion."""
    if d == 0:
        return {a: Fraction(1)}
    if a < combat.fewest_attackers:
        return {}
    found = {}
    dice = min(a, combat.attack_dice), min(d, combat.defence_dice)
    for (lost, killed), p in by_every_throw(*dice, combat.attacker_wins_ties).items():
        for left, q in survivors(combat, a - lost, d - killed + lost * combat.fallen_join).items():
            found[left] = found.get(left, 0) + p * q
    return found


def clean(combat, aftermath, a, d):
    if aftermath is None or not d:
        return sum(survivors(combat, a, d).values())
    after = aftermath if aftermath.rise_again else None
    wins = survivors(combat, a, d).items()
    return sum(p * clean(aftermath.purge, after, left, a - left) for left, p in wins)


@pytest.mark.parametrize("rules", [Rules(), HOUSE, STAY_DEAD], ids=["default", "house", "dead"])
@pytest.mark.parametrize("name", KINDS)
def test_the_fast_tables_agree_with_plain_recursion(name, rules):
    kind = kind_named(name, rules)
    for a, d in itertools.product([1, 2, 3, 4, 7], [1, 2, 3, 6]):
        odds = battle_odds(kind, a, d)
        assert odds.win == pytest.approx(float(sum(survivors(kind.combat, a, d).values())))
        assert win_chance(kind.combat, a, d) == pytest.approx(odds.win)
        assert [sum(odds.attacker_losses), sum(odds.defender_losses)] == pytest.approx([1, 1])
        if kind.against_zombies:
            assert odds.clean == pytest.approx(float(clean(kind.combat, kind.aftermath, a, d)))


def test_the_armies_needed_are_the_fewest_that_reach_the_chance():
    combat = kind_named("reclaim").combat
    needed = attackers_needed(combat, 10, 0.9)
    assert win_chance(combat, needed - 1, 10) < 0.9 <= win_chance(combat, needed, 10)


@pytest.mark.parametrize("count", [0, -1, 1001, 2.5, "3", True])
def test_impossible_counts_are_refused(count):
    with pytest.raises(Refused, match="from 1 to 1,000"):
        battle_odds(kind_named("classic"), 3, count)


def odds(*arguments):
    return CliRunner().invoke(main, ["odds", *arguments])


def test_the_command_prints_json_a_table_or_the_armies_needed():
    assert json.loads(odds("purge", "10", "3", "--json").output)["clean"] == pytest.approx(
        0.72409, 1e-4
    )
    assert "76.9" in odds("classic").output
    assert "It takes 5 attackers." in odds("classic", "3", "--chance", "0.75").output
    assert "clean 98.1%" in odds("PURGE", "10", "3", "-o", "Purge-Fallen = stay-dead").output


@pytest.mark.parametrize(
    "line",
    ["classic 0 3", "classic -2 3", "classic x 3", "classic 3 1001", "classic 3", "siege 3 3",
     "classic 3 --chance 1", "classic 3 --chance nan", "horde 3 3 -o horde_dice=9"],
)  # fmt: skip
def test_the_command_refuses_clearly(line):
    result = odds(*line.split())
    assert (result.exit_code, "Error: " in result.output) == (2, True)


def test_an_uncertain_battle_is_never_shown_as_a_certainty():
    combat = kind_named("horde").combat
    assert (shown_odds(combat, 200, 1), shown_odds(combat, 1, 200)) == (0.9999, 0.0001)
