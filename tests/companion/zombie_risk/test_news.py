from companion.kit.news import Fall
from companion.zombie_risk.events import Eliminated
from tests.companion.zombie_risk.scene import GAME


def test_the_headline_says_that_the_zone_falls_beside_the_verdict(table):
    view = table.start(GAME.id, ["Ann", "Bob"], {"tracking": "light"}, seed=1)
    answers = [None, *["done"] * 6, {"Ural": 9}, "Siberia", {"armies": 1}, [[6, 6, 6], [1]]]
    for value in answers:
        view = table.answer(view.revision, value)
    assert [line.short for line in view.headline] == ["Humans -1", "Siberia falls"]
    assert "Siberia" in view.recent[-1].bulletin[-1]
    assert view.recent[-1].sound == "loss"


def test_the_recap_learns_who_fell_and_to_whom():
    assert GAME.news(Eliminated("Bob", "Horde", 360)).fall == Fall("Bob", "Horde")
    assert GAME.news(Eliminated("Bob", "Ann", 180)).fall == Fall("Bob", "Ann")
