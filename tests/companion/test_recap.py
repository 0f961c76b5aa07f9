import random

import pytest

from companion.kit.combat import CLASSIC, clash
from companion.kit.events import BattleEnded
from companion.kit.news import Fall, News
from companion.reports.fairness import fairness, judge
from companion.reports.history import history
from companion.reports.recap import luck, recap, was_close
from tests.toy_game import Raided


def turn(table, throw, colours=None):
    for value in None, {"North": 3}, "attack", 1:
        table.answer(table.view.revision, value)
    return table.answer(table.view.revision, throw, "camera", colours)


def test_luck_is_measured_against_the_exact_odds_of_each_throw():
    ann, bob = luck([clash(CLASSIC, "Ann", "Bob", [6], [1])] * 12)
    assert (ann.side, ann.won, ann.verdict) == ("Ann", 12, "very lucky")
    assert ann.expected == pytest.approx(12 * 15 / 36)
    assert (bob.expected, bob.verdict) == (pytest.approx(12 * 21 / 36), "very unlucky")


def test_the_recap_has_a_point_for_each_round_and_leaves_out_what_was_undone(table):
    table.start("toy", ["Ann"])
    for _ in range(3):
        view = turn(table, [[6, 6], [1, 1]])
    table.undo(view.revision)
    story = recap(table, view.saved_id)
    assert [(p.round, p.strength["Ann"]) for p in story.points] == [(1, 2), (2, 4), (3, 4)]
    assert story.luck[0].throws == 2


@pytest.mark.parametrize(
    ("odds", "won", "losses", "is_close"),
    [
        (0.99, True, (9, 12), False), (0.99, False, (1, 0), False), (0.99, False, (9, 2), True),
        (0.5, True, (2, 3), True), (0.5, False, (0, 0), False),
        (0.05, True, (0, 4), True), (0.05, False, (3, 1), False),
        (None, True, (4, 5), True), (None, True, (1, 9), False),
    ],
)  # fmt: skip
def test_a_rout_is_no_turning_battle_but_an_upset_is(odds, won, losses, is_close):
    assert was_close(BattleEnded("Ann", "Bob", "Peru", won, *losses, odds)) == is_close


def test_the_recap_follows_a_player_through_a_change_of_name(table, monkeypatch):
    toy = table.games["toy"]
    fell = News(fall=Fall("Ann", "Shambler"))
    monkeypatch.setattr(toy, "news", lambda event: fell if isinstance(event, Raided) else News())
    table.start("toy", ["Ann"], colours=["Pink"])
    view = table.change_seat(turn(table, [[6, 6], [1, 1]]).revision, "Ann", rename="Zoe")
    story = recap(table, view.saved_id)
    assert [point.strength for point in story.points] == [{"Zoe": 2}] * 2
    assert [side.side for side in story.luck] == ["Zoe", "Guard"]
    assert [(fall.round, fall.player, fall.to) for fall in story.falls] == [(1, "Zoe", "Shambler")]
    assert story.colours["Zoe"] == "Pink"


def test_history_comes_in_pages_and_keeps_what_can_be_redone(table):
    table.start("toy", ["Ann"])
    for _ in range(24):
        view = turn(table, [[1], [6]])
    table.go_to(view.revision, 50)
    page = history(table, view.saved_id)
    assert (page.entries[0].step, page.step, page.last_step) == (21, 50, 120)
    assert [entry.step for entry in history(table, view.saved_id, 21).entries] == [*range(21)]


def test_only_real_throws_that_stand_are_counted_by_colour(table):
    table.start("toy", ["Ann"])
    turn(table, [[6, 2], [2]], [["green", "green"], ["grey"]])
    turn(table, "shambler")
    turn(table, [[1], [3]])
    table.undo(turn(table, [[5], [5]]).revision)
    assert {each.colour: each.counts for each in fairness(table.store)} == {
        "green": [0, 1, 0, 0, 0, 1],
        "grey": [0, 1, 0, 0, 0, 0],
        "red": [1, 0, 0, 0, 0, 0],
        "white": [0, 0, 1, 0, 0, 0],
    }


def test_the_fairness_test_matches_the_chi_squared_table_and_admits_too_few():
    assert judge("red", [0, 0, 0, 0, 0, 59]).verdict == "too-few"
    assert judge("red", [5, 8, 9, 8, 10, 20]).p == pytest.approx(0.0199, abs=1e-4)  # 13.4 on 5
    assert judge("red", [5, 8, 9, 8, 5, 25]).verdict == "suspect"


def test_fair_dice_are_seldom_called_suspect():
    rng = random.Random(1)
    throws = [rng.choices(range(6), k=120) for _ in range(1000)]
    verdicts = [judge("red", [faces.count(f) for f in range(6)]).verdict for faces in throws]
    assert 2 <= verdicts.count("suspect") <= 20
