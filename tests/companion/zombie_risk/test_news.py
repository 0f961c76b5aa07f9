from companion.kit.news import Fall
from companion.zombie_risk.events import Eliminated
from tests.companion.zombie_risk.scene import GAME


def test_the_recap_learns_who_fell_and_to_whom():
    assert GAME.news(Eliminated("Bob", "Horde", 360)).fall == Fall("Bob", "Horde")
    assert GAME.news(Eliminated("Bob", "Ann", 180)).fall == Fall("Bob", "Ann")
