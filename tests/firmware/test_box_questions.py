"""Picking things as they lie on the board, a battle's screen, and the gestures."""

import itertools

import pytest
from msgspec.structs import replace
from PIL import ImageOps

from companion.kit.orders import Order
from companion.kit.prompts import (
    LEAVE_TO_SHAMBLER,
    Allocate,
    Choice,
    Dice,
    Grid,
    Item,
    Meter,
    Option,
    Roll,
    Walk,
)
from companion.kit.seats import Seat
from companion.kit.words import Words
from companion.play.view import Entry, Hand, Scene, Throw, View
from companion.saves.records import Given
from firmware.box.drawing import drawn
from firmware.box.menus.looking import Lookups, forecast
from firmware.box.model import Box
from firmware.box.presses import presses, route
from firmware.box.requests import Answer, Next, Undo
from tests.firmware.box_desk import (
    ADDRESS,
    BACK,
    END_TURN,
    MENU,
    NEXT,
    OK,
    PREVIOUS,
    STATUS,
    check_fit,
    squeezed,
)
from tests.firmware.box_glass import LARGE, find

END = Option("done", "End turn", ends_turn=True)
CARD = Option("card", "Play a card", at_hand=True)
CAMERA = {"tray": {"source": "camera", "state": "waiting"}}
THREATS = [Item(f"Horde {n} threatens somebody") for n in range(20)]


class At:
    """A box that is shown one view, in which it has just become Ann's turn if `turn` says so."""

    def __init__(self, prompt, **view):
        look = Lookups({}, list, list, lambda _: THREATS, list, lambda: ADDRESS)
        self.box = Box(View(revision=0, saved_id=1), look)
        view = {"game": "any", "saved_id": 1, "seats": [Seat("1", "Ann", "Red")], **view}
        self.box.see(View(revision=1, serial=1, step=1, prompt=prompt, **view), 0.0)
        self.box.dismiss(self.box.screen, 0.0)

    def press(self, *presses):
        return [self.box.press(press, 1.0) for press in presses][-1]

    @property
    def page(self):
        check_fit([self.box.page()])
        return self.box.page()

    @property
    def words(self):
        return squeezed(self.page.words())


# Steering


def open_ground(points):
    """A figure at 0,0 that faces north, with a car two squares ahead."""
    ahead = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    steps = {}
    for x, y, way in itertools.product(*[range(-points, points + 1)] * 2, range(4)):
        dx, dy = ahead[way]
        steps[f"{x},{y},{way}"] = {
            "forward": f"{x + dx},{y + dy},{way}",
            "back": f"{x - dx},{y - dy},{way}",
            "right": f"{x},{y},{(way + 1) % 4}",
            "left": f"{x},{y},{(way - 1) % 4}",
        }
    reach = {"0,0,0"}
    for _ in range(points):
        reach |= {there for stand in reach for there in steps[stand].values()}
    moves = [Option(stand, stand, places=(stand[:-2],)) for stand in sorted(reach - {"0,0,0"})]
    options = (Option("search", "Search the car", at="0,2,0"), END, *moves)
    walk = Walk("0,0,0", points, steps)
    return Choice(text="Move.", actor="Ann", options=options, default="search", walk=walk)


def test_a_figure_is_steered_with_its_points_in_view_and_the_last_step_answers():
    at = At(open_ground(4))
    assert "4 AP" in at.words
    at.press(OK, NEXT)
    assert (at.page.note, at.box.lit().option) == ("2 AP", "0,1,1")
    assert "0,1,1 [◂ turn" in at.words
    at.press(BACK)
    assert at.page.note == "3 AP"
    assert at.press(PREVIOUS, OK, OK) == Answer("-2,1,3")


def test_the_suggestion_shows_its_way_and_holding_ok_opens_on_it():
    at = At(open_ground(4))
    assert "Tip: Search the car ↑2" in at.words
    assert at.press(MENU, OK) == Answer("search")


def test_news_that_orders_nothing_gives_way_to_the_suggestion():
    news = Scene((), [Words("Bob is near the study window, and is looking out", "")])
    assert "Tip: Search the car" in At(open_ground(4), scenes=[news], turn="Ann").words
    assert "Bob is near" in At(open_ground(4), scenes=[Scene((), [Words("Bob is near", "")])]).words


@pytest.mark.parametrize("is_rare", [False, True])
def test_a_deed_is_offered_where_the_figure_has_got_to(is_rare):
    search, *others = (prompt := open_ground(4)).options
    at = At(replace(prompt, options=(replace(search, rare=is_rare), *others)))
    at.press(OK)
    assert "Search" not in at.words
    at.press(OK)
    assert "Hold OK: Search the car" in at.words
    assert at.press(MENU, OK) == Answer("search")


def test_a_boxed_in_figure_destroys_nothing_by_stray_presses():
    wreck = Option("wreck", "Take it down", drastic=True)
    walk = Walk("here", 4, {})
    at = At(Choice(text="Move.", actor="Ann", options=(wreck, END), default="wreck", walk=walk))
    assert [at.press(OK) for _ in range(3)] == [None] * 3
    assert at.press(NEXT, OK) == Answer("wreck")


def test_back_takes_back_a_first_step_backwards():
    at = At(open_ground(4))
    at.press(MENU, NEXT, OK)
    assert at.box.lit().option == "0,-1,0"
    assert at.press(BACK) is None
    assert at.page.note == "4 AP"


def test_one_who_backs_away_is_offered_another_step_back_before_a_deed():
    prompt = open_ground(4)
    at = At(replace(prompt, options=(*prompt.options, Option("nail", "Nail", at="0,-1,0"))))
    at.press(MENU, NEXT, OK, MENU)
    assert "Nail [Step back]" in at.words


def test_back_retraces_the_steps_and_only_then_undoes():
    at = At(open_ground(4))
    fresh = at.page
    assert at.press(NEXT, OK, BACK, BACK) is None
    assert at.page == fresh
    assert at.press(BACK) == Undo()


def test_every_move_is_given_by_the_presses_counted():
    prompt = open_ground(3)
    for option in prompt.options:
        assert At(prompt).press(*route(prompt, option.id)) == Answer(option.id)


def test_ending_the_turn_in_mid_move_stops_the_figure_where_it_is():
    """The gesture's first button is a press of its own."""
    at = At(open_ground(4))
    assert at.press(OK, PREVIOUS, NEXT, END_TURN) == Answer("0,1,3", then_ends_turn=True)
    assert At(open_ground(4)).press(NEXT, END_TURN) == Answer("done")


# A grid


def lawn(columns):
    rows = tuple(tuple(f"{lane}{n}" for n in range(9, 0, -1)) for lane in "ABCDE")
    free = [place for row in rows for place in row[:columns] if place != "B8"]
    options = tuple(Option(place, place, places=(place,), max=3) for place in free)
    grid = Grid(rows, {"A8": 1}, {"B8": 2})
    ask = {"text": "Deploy 6.", "actor": "Ann", "default": {"A9": 3, "B9": 3}}
    return Allocate(**ask, options=options, min=6, max=6, grid=grid)


def test_pieces_are_placed_on_a_drawing_and_back_takes_one_off():
    at = At(lawn(9))
    at.press(NEXT, OK, OK, OK, OK, NEXT, OK, PREVIOUS, PREVIOUS, PREVIOUS, PREVIOUS, OK)
    assert at.page.big.rows[:2] == ("32·······", "·x·······")
    assert (at.page.note, at.box.lit().counts) == ("2 left", {"A9": 3, "A8": 1})
    assert at.press(BACK, PREVIOUS, PREVIOUS, PREVIOUS, OK, OK, OK) == Answer({"A9": 3, "C8": 3})


def test_six_pieces_on_three_squares_of_a_column_take_eleven_presses_at_most():
    spreads = itertools.combinations("ABCDE", 3)
    assert max(presses(lawn(9), {f"{lane}9": 2 for lane in lanes}) for lanes in spreads) == 11


# One of several, and its number

NEIGHBOURS = "Afghanistan", "East Africa", "Egypt", "India", "Southern Europe", "Ukraine"
TARGET = Allocate(
    text="Most armies by Iran?",
    actor="Everyone",
    options=tuple(Option(name, name, max=999) for name in NEIGHBOURS),
    min=1,
    max=999,
    default={"Egypt": 1},
    level=True,
    suggests=False,
)


def test_six_neighbours_are_seen_together_and_none_is_lit():
    at = At(TARGET)
    assert at.words == f"Most armies by Iran? {' '.join(NEIGHBOURS)}"
    assert find(ImageOps.expand(drawn(at.page), 4), "Ukr")
    assert at.press(OK, OK, OK) is None


def test_any_neighbour_with_up_to_twenty_armies_takes_nine_presses_at_most():
    answers = [{name: count} for name in NEIGHBOURS for count in range(2, 21)]
    assert max(presses(TARGET, answer) for answer in answers) == 9
    for answer in *answers[::7], {"India": 4, "Egypt": 4}, {"India": 40}:
        assert At(TARGET).press(*route(TARGET, answer)) == Answer(answer)


@pytest.mark.parametrize("count", range(2, 7))
def test_one_row_says_that_all_have_one(count):
    target = replace(TARGET, options=TARGET.options[:count], default={"Afghanistan": 1})
    way = [PREVIOUS, OK] if count < len(NEIGHBOURS) else [PREVIOUS, NEXT, OK]
    assert At(target).press(*way) == Answer(dict.fromkeys(NEIGHBOURS[:count], 1))


def test_phones_are_told_of_every_neighbour_that_is_ticked():
    at = At(replace(TARGET, options=TARGET.options[:3]))
    at.press(PREVIOUS)
    assert [*at.box.lit().counts] == [*NEIGHBOURS[:3]]
    at.press(NEXT, OK, OK, NEXT)
    assert (at.box.lit().option, [*at.box.lit().counts]) == ("East Africa", ["Afghanistan"])


def test_that_row_is_left_out_where_one_is_known_to_have_more():
    at = At(replace(TARGET, options=TARGET.options[:3], min=2, default={"Egypt": 2}))
    assert at.words.endswith("Egypt Several tie ›")


def test_a_question_of_two_sentences_leaves_room_for_five_neighbours():
    at = At(replace(TARGET, text="W. Europe attacks. Most armies?"))
    assert at.page.title == "W. Europe attacks."
    assert at.words.endswith(f"Most armies? {' '.join(NEIGHBOURS[:5])}")
    at.press(PREVIOUS)
    assert at.words == f"W. Europe attacks. {' '.join(NEIGHBOURS[:5])} [Ukraine]"


def test_one_army_in_the_only_neighbour_takes_two_presses_and_any_other_count_can_be_given():
    alone = replace(TARGET, options=TARGET.options[2:3])
    assert presses(alone, {"Egypt": 1}) == 2
    for count in range(1, 25):
        assert At(alone).press(*route(alone, {"Egypt": count})) == Answer({"Egypt": count})


# A battle

SIDES = Dice("Ann", 1, 3), Dice("Horde", 1, 2)
ROLL = Roll(text="Ann attacks Peru.", actor="Ann", dice=SIDES, odds=0.59)


def after_a_throw(prompt=ROLL, *owed, earlier=(), **view):
    verdict = Words("Ann -1, Horde -1", "")
    hands = [Hand("Ann", [6, 3, 1], [], 1, 7), Hand("Horde", [5, 4], [], 1, 2)]
    throw, dice = Throw(hands, [0, 1], verdict), [("red", face) for face in (6, 3, 1, 5, 4)]
    given = Given("answer", "camera", verdict, dice=dice)
    losses = Item("Take off 1 each", scene=0, orders=(Order("remove", "army", verdict=True),))
    scene = Scene((losses, *owed), [verdict], throw)
    view = {"status": CAMERA, "amend": ROLL, "scenes": [scene], "checklist": scene.lines, **view}
    recent = [Entry(1, 1, given, [], throw)]
    return At(prompt, recent=recent, headline=[*earlier, verdict], **view)


def test_a_battle_shows_its_dice_its_losses_large_and_what_is_left_on_one_page():
    at = after_a_throw()
    assert at.words == "6-3-1 v 5-4 Ann -1 7 left Horde -1 2 left Odds for Ann 59% Throw 3 v 2"
    assert len(find(drawn(at.page), "-1", LARGE)) == 2


def test_it_stands_while_the_next_dice_roll_and_while_other_ways_are_looked_through():
    at = after_a_throw()
    at.box.see(replace(at.box.view, serial=2, status={"tray": {"state": "moving"}}), 0.0)
    assert "Horde -1" in at.words
    at.press(PREVIOUS)
    assert "Horde -1" in at.words
    assert "[Enter the dice]" in at.words


def test_a_card_is_one_press_from_a_throw():
    at = after_a_throw(replace(ROLL, options=(END, LEAVE_TO_SHAMBLER, CARD), default=END.id))
    assert at.press(OK) == Answer("card")


def test_one_ok_at_a_verdict_calls_nothing_off():
    at = after_a_throw(replace(ROLL, options=(Option("done", "End attacks"),), default="done"))
    assert "End attacks" not in at.words
    assert at.press(OK) is None
    assert at.words.endswith("[End attacks]")
    assert "Horde -1" in at.words
    assert at.press(OK) == Answer("done")


def test_news_from_before_a_throw_does_not_hide_the_call_for_the_next():
    roll = replace(ROLL, options=(CARD,))
    at = after_a_throw(roll, earlier=[Words("3 plants deployed", "")])
    assert at.words.endswith("Throw 3 v 2 [Play a card]")


def test_orders_that_dice_must_wait_for_are_followed_by_next():
    at = after_a_throw(ROLL, Item("Move in", scene=0), dice_wait=True)
    assert "Move in" in at.words
    assert at.press(OK) == Next(0)


def test_the_horde_s_chance_is_headed_by_the_horde():
    attack = Roll(text="Peru.", actor="Red", defender="Red", dice=SIDES[::-1], odds=0.59)
    assert At(attack).words.startswith("Odds for Horde 59%")


# Gestures

TURN = Choice(text="What now?", actor="Ann", options=(END, CARD), default="card")


def test_a_turn_starts_with_the_name_in_large_type():
    at = At(TURN, turn="Ann")
    assert find(ImageOps.expand(drawn(at.page), 4), "Ann", LARGE)
    assert at.press(OK) == Answer("card")


def test_the_name_stands_over_the_last_order_of_the_turn_before():
    card = Scene((Item("Bob draws a card", scene=0),))
    view = {"turn": "Ann", "status": CAMERA, "dice_wait": True}
    at = At(ROLL, scenes=[card], checklist=card.lines, **view)
    assert at.words == "Ann OK› Bob draws a card"
    assert at.page.banner
    assert at.box.is_handing_over
    assert at.press(OK) == Next(0)


def test_nobody_is_called_on_while_shambler_s_own_scenes_are_told():
    owed = [Scene(tuple(Item(f"Order {s}{n}", scene=s) for n in range(5))) for s in range(2)]
    at = At(TURN, turn="Ann", scenes=owed, checklist=(*owed[0].lines, *owed[1].lines))
    assert not at.page.banner
    assert not at.box.is_handing_over


def test_news_that_orders_nothing_takes_no_page_of_its_own():
    moves = Scene(tuple(Item(f"Order {n}", scene=1) for n in range(5)))
    at = At(TURN, scenes=[Scene((), [Words("6 deployed", "")]), moves], checklist=moves.lines)
    assert at.press(OK) == Next(1)


@pytest.mark.parametrize("first", [[], [NEXT], [PREVIOUS]])
def test_one_gesture_ends_the_turn_from_any_row_and_is_named_only_where_it_works(first):
    at = At(TURN)
    assert "◂+▸" in at.page.legend
    assert at.press(*first, END_TURN) == Answer("done")
    at = At(TARGET)
    assert "◂+▸" not in at.page.legend
    assert at.press(*first, END_TURN) is None


def test_only_ok_leaves_the_orders_and_the_turn_cannot_end_before_that():
    owed = [Scene(tuple(Item(f"Order {s}{n}", scene=s) for n in range(7))) for s in range(2)]
    at = At(TURN, scenes=owed, checklist=(*owed[0].lines, *owed[1].lines))
    assert at.press(NEXT, NEXT, NEXT, END_TURN) is None
    assert at.words == "On the board 2/2 OK› Order 13 Order 14 Order 15 Order 16"
    assert at.press(BACK, BACK) is None
    assert at.press(BACK) == Undo()
    assert at.press(OK, OK, OK) == Next(1)


def test_a_long_question_gives_way_to_its_list_at_the_first_press():
    at = At(
        replace(TURN, text="Blow the dam, and the flood will wash the dead down to Siam at last.")
    )
    assert "End turn" not in at.words
    at.press(NEXT)
    assert at.words == "Ann Play a card [End turn ◂+▸]"


def test_a_choice_of_two_with_no_suggestion_says_what_the_lit_one_leads_to():
    ways = Option("blow", "Blow it", detail="Lose 2 armies. 6 zombies drown."), Option("no", "No")
    at = At(Choice(text="The dam?", actor="Ann", options=ways, default="no", suggests=False))
    at.press(NEXT)
    assert at.words == "Ann Lose 2 armies. 6 zombies drown. [Blow it] No"


def test_previous_in_an_unlit_list_lights_the_last_of_its_own_answers():
    ways = Option("a", "This one"), Option("b", "That one"), CARD, END
    at = At(Choice(text="Which?", actor="Ann", options=ways, default="a", suggests=False))
    assert at.press(PREVIOUS, OK) == Answer("b")


def test_a_headline_is_not_parted_from_its_first_order():
    first = Scene(tuple(Item(f"Order {n}", scene=0) for n in range(4)))
    second = Scene(tuple(Item(f"Add {n}", scene=1) for n in range(6)), [Words("It grows", "")])
    at = At(TURN, scenes=[first, second], checklist=(*first.lines, *second.lines))
    assert at.words.endswith("Order 3")


def test_the_status_has_the_round_the_goal_ones_own_things_and_three_threats():
    at = At(
        TURN, round=3, meters=[Meter("Cure", 5, 10)], belongings=["Shotgun, 2 loads"], turn="Ann"
    )
    assert "status" in at.page.legend
    at.press(STATUS)
    seen = at.words
    assert seen.startswith("Round 3")
    while at.press(OK) is None and "What now?" not in at.words:
        seen += at.words
    assert "Cure 5/10 ███░░░ Ann Shotgun, 2 loads" in seen
    assert [item for item in THREATS if item.text in seen] == THREATS[:3]


def test_the_forecast_takes_three_pages_and_counts_what_it_leaves_out():
    pages = forecast(THREATS).pages
    assert len(pages) == 3
    assert pages[-1][-1].text == f"And {len(THREATS) - sum(map(len, pages)) + 1} lesser threats."
