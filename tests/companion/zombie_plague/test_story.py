"""Places by their names, warnings, and the big moments."""

import pytest

from companion.zombie_plague.board_file import read_plan
from companion.zombie_plague.rules.squares import edge_named, square_named
from companion.zombie_plague.texts.places import in_words
from tests.companion.zombie_plague.scene import GAME, SEARCHES, Scene
from tests.companion.zombie_plague.test_board_file import COTTAGE


def big_moments(scene):
    return [GAME.say(event).full for event in scene.log if GAME.news(event).big]


def test_a_search_names_the_furniture_and_the_last_is_a_big_moment():
    assert Scene("D4 east").play("search E4").said == ["Ann searches the car."]
    scene = Scene("O11 west", searched=[square for square in SEARCHES if square != "N11"])
    assert big_moments(scene.play("search N11")) == ["Ann searches the closet: the last search!"]


def test_only_the_first_zombie_at_a_window_is_a_big_moment():
    scene = Scene("K18 west", zombies=["E17 east", "C18 east"], horde="shambling")
    assert big_moments(scene.play("done")) == ["They are at the kitchen window!"]
    assert big_moments(scene.play("done")) == []


def test_a_bite_is_a_big_moment():
    scene = Scene("B10 north", zombies=["A10 east"], horde="shambling")
    assert big_moments(scene.play("done", (4, 4))) == ["Zombie 1 bites Ann!"]


@pytest.mark.parametrize(
    ("names", "search", "door"),
    [
        ("", "the X in the Parlour", "the door of the Parlour"),
        (
            'furniture = [{ name = "Old chest", squares = ["C3"] }]\n'
            """opening_names = [{ name = "Jo's door", edges = ["D5/D6"] }]""",
            "the Old chest",
            "Jo's door",
        ),
    ],
)
def test_an_owner_may_name_things_and_need_not(names, search, door):
    house = read_plan(COTTAGE + names).house
    assert in_words(house.search_spot(square_named("C3"))) == search
    assert in_words(house.opening_spot(edge_named("D5/D6"))) == door


def test_a_shot_that_could_hit_a_friend_says_so_before_any_throw():
    scene = Scene("B14 north", "A11 north", zombies=["B12 south"], weapon="shotgun")
    (shot,) = (option for option in scene.prompt.options if option.id == "attack 1")
    assert (shot.label, shot.drastic) == ("Shoot: may hit Bob!", True)
    assert scene.play("attack 1").prompt.text.startswith("Careful: this shot may hit Bob!")
    assert scene.play("done").state.ap == 4


def test_what_the_zombies_next_turn_holds_stays_in_view():
    scene = Scene("M14 south").play("search M15", "stench")
    assert scene.prompt.text == "The zombies will have 4 AP! Ann, you have 3 AP."
    assert GAME.goal(scene.state) == "Left to win: 5 searches and 8 barricades"
    assert [(m.value, m.most) for m in GAME.meters(scene.state)] == [(1, 14)]

    mob = ["G14 east", "F14 east", "F13 east", "E13 east"]
    scene = Scene("Q16 east", zombies=mob, barricades=["G14/H14"]).next_round()
    assert "breaking in at the front door" in scene.prompt.text


def test_a_car_that_starts_on_a_6_warns_of_four_zombies_before_anybody_gets_in():
    scene = Scene("G6 north", items=["car-keys"], car="stalls")
    assert "four zombies" in scene.prompt.options[0].detail
    assert "four zombies" in scene.play("car G6").prompt.text


def test_a_car_that_is_ready_stays_so_through_a_fight_and_leaves_when_all_have_come():
    scene = Scene(
        "G6 east", "C6 east", zombies=["H6 west"], items=["car-keys"], weapon="bat", car="together"
    )
    scene.play("car G6").next_round().play("attack 1", 6, "done", "E6 east")
    assert scene.state.result.winners == ["Ann", "Bob"]


def test_a_driver_who_breaks_off_is_told_that_the_4_ap_start_again():
    scene = Scene("F6 east", zombies=["H6 west"], items=["car-keys"], weapon="bat")
    scene.play("car G6").next_round().play("attack 1", 2)
    assert "Ann must start again at the car: it takes 4 AP in a row." in scene.said


@pytest.mark.parametrize("options", [{}, {"goal": "nightfall", "car": "stalls"}])
def test_a_newcomer_is_taught_the_game_before_the_first_move(table, options):
    view = table.start(GAME.id, ["Ann"], options, seed=1)
    asked = set(view.prompt.topics)
    while view.phase == "setup":
        view = table.answer(view.revision, view.prompt.default)
        asked.update(view.prompt.topics)
    assert {"game", "figures", "moving"} <= asked
    assert asked <= {topic.id for topic in GAME.topics(GAME.setup(["Ann"], options).rules)}
