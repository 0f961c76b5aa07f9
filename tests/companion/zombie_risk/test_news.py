from companion.kit.news import Fall
from companion.zombie_risk.events import Eliminated
from tests.companion.zombie_risk.scene import GAME, LOSE, WIN, Scene


def test_the_recap_learns_who_fell_and_to_whom():
    assert GAME.news(Eliminated("Bob", "Horde", 360)).fall == Fall("Bob", "Horde")
    assert GAME.news(Eliminated("Bob", "Ann", 180)).fall == Fall("Bob", "Ann")


def big_moments(scene):
    return [
        line.full
        for each in scene.scenes
        if each.big and each.sound and each.bulletin
        for line in each.headline
    ]


def test_a_players_fall_and_the_panic_are_big_moments():
    pieces = {"Argentina": 9, "Peru": "Ann 2", "Siam": "Cy 1"}
    scene = Scene(pieces, turn="Horde", players=("Ann", "Bob", "Cy"), cards={"Ann": 1}).throw(WIN)
    assert "The zombies finish Ann, whose pieces are now spare zombies." in big_moments(scene)
    assert big_moments(scene.give({"wild": 1})) == [
        "Panic! Ann's cards take the horde from 12 to 16."
    ]


def test_a_failed_purge_and_a_stand_against_the_odds_are_big_moments():
    purge = Scene({"Peru": "Ann 2+5", "Siam": "Ann 1"}).to_attack().give("purge:Peru").throw(LOSE)
    assert "The purge fails, and Peru falls." in big_moments(purge)
    stand = Scene({"Argentina": 3, "Peru": "Ann 2", "Siam": "Ann 1"}, turn="Horde").throw(
        LOSE, LOSE
    )
    assert "Peru holds!" in big_moments(stand)


def test_a_horde_that_keeps_winning_is_named_and_followed_until_it_dies():
    scene = Scene({"Argentina": 5, "Iceland": "Ann 1", "Peru": "Bob 2"}, turn="Horde")
    for _ in range(3):
        assert scene.board["named_hordes"] == {}
        while scene.kind != "roll":
            scene.to_attack().end_turn() if scene.kind == "allocate" else scene.give("done")
        scene.throw(WIN)
    ((where, origin),) = scene.board["named_hordes"].items()
    assert origin == "Argentina"
    assert "3 wins in a row: beware the Argentina horde." in scene.said
    while scene.kind != "roll":
        scene.to_attack().end_turn() if scene.kind == "allocate" else scene.give("done")
    assert any(line.startswith("The Argentina horde attacks") for line in scene.said)
    while scene.board["named_hordes"]:
        scene.throw(LOSE)
    assert f"The Argentina horde dies in {where}." in scene.said
