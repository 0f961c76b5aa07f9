"""Which dice make a throw, given what each look at the tray found. No pictures are needed."""

import itertools
import random
from dataclasses import replace

import pytest

from tests.vision.night import battle
from vision.dice import Die
from vision.drawn import BODIES
from vision.likeness import SideColour
from vision.reasons import Reason, Why
from vision.referee import Referee
from vision.sides import Colours, Side
from vision.watching.trail import Change
from vision.watching.unread import UNREAD

SPOTS = itertools.count()


def dice(colour, *faces, sure=True):
    return [Die(face, colour, next(SPOTS), 0, 40, 0, BODIES[colour][::-1], sure) for face in faces]


def risk_box():
    stock = {"red": 3, "white": 2}
    return Colours({word: SideColour(word, BODIES[word][::-1], n) for word, n in stock.items()})


class Roll:
    def __init__(self, sides=None, colours=None):
        self.colours = colours or Colours()
        self.referee = Referee(sides or battle(), self.colours)
        self.lying = []

    def throw(self, thrown, taking=()):
        stayed = {die: die for die in self.lying if die not in taking}
        self.lying = [*stayed, *thrown]
        self.referee.follow(Change(tuple(thrown), stayed))
        return self.faces()

    def ok(self):
        self.referee.use(self.lying)
        return self.faces()

    def faces(self):
        if throw := self.referee.throw():
            self.referee.learn(throw)
        return throw and [[die.face for die in side] for side in throw]

    @property
    def asks(self):
        return self.referee.request()


@pytest.mark.parametrize(
    ("thrown", "faces"),
    [
        (dice("white", 1, 2) + dice("red", 3, 4), [[4, 3], [2, 1]]),
        (dice("white", 1, 2, 6) + dice("red", 3, 4), [[6, 2, 1], [4, 3]]),
    ],
    ids=["the box's colours", "the counts"],
)
def test_a_first_throw_is_shared_out_by(thrown, faces):
    assert Roll().throw(thrown) == faces


def test_strange_colours_in_equal_numbers_are_asked_about_once():
    roll = Roll()
    assert roll.throw(dice("green", 6) + dice("black", 1)) is None
    assert roll.asks == Reason(Why.WHOSE_COLOUR, "Attacker", "black")
    assert roll.ok() == [[1], [6]]
    assert Roll(colours=roll.colours).throw(dice("green", 2) + dice("black", 3)) == [[3], [2]]


def test_one_of_the_box_s_colours_is_only_a_guess_as_it_may_be_a_player_s_own():
    roll = Roll()
    assert roll.throw(dice("black", 5) + dice("red", 2)) is None
    assert roll.asks == Reason(Why.WHOSE_COLOUR, "Attacker", "red")


def test_a_colour_stays_with_its_faction_whoever_attacks():
    plants, zombies = Side("Ann", 1, 3, "green"), Side("Bo", 1, 2, "grey")
    first = Roll([plants, zombies])
    first.throw(dice("blue", 1, 2, 3) + dice("black", 4))
    back = Roll([replace(zombies, most=3), replace(plants, most=2)], first.colours)
    assert back.throw(dice("blue", 1, 2) + dice("black", 5, 6)) == [[6, 5], [2, 1]]


def test_the_defender_may_throw_first():
    roll = Roll(colours=risk_box())
    assert roll.throw(dice("white", 2, 5)) is None
    assert roll.asks == Reason(Why.NEXT_SIDE, "Attacker")
    assert roll.throw(dice("red", 3)) == [[3], [5, 2]]


def test_too_many_of_a_known_colour_are_not_handed_to_the_other_side():
    roll = Roll(battle(defence=1), risk_box())
    white = dice("white", 6, 6)
    assert roll.throw(dice("red", 2) + white) is None
    assert roll.asks == Reason(Why.TOO_MANY_FOR_SIDE, "Defender", numbers=(2, 1))
    assert roll.throw(dice("white", 1), taking=white) == [[2], [1]]


def test_a_die_that_lands_late_joins_its_side():
    roll = Roll(colours=risk_box())
    roll.throw(dice("red", 2, 3))
    assert roll.throw(dice("red", 6)) is None
    assert roll.throw(dice("white", 4)) == [[6, 3, 2], [4]]


def test_a_side_that_is_in_cannot_throw_again():
    roll = Roll(colours=risk_box())
    roll.throw(first := dice("red", 1, 1))
    assert roll.throw(dice("red", 6, 6), taking=first) is None
    assert roll.asks == Reason(Why.ALREADY_IN, "Defender")
    assert roll.throw(dice("white", 4)) == [[1, 1], [4]]


def test_a_table_that_shares_one_colour_says_so_once():
    roll = Roll(colours=risk_box())
    roll.throw(first := dice("red", 1, 1))
    roll.throw(dice("red", 6, 6), taking=first)
    assert roll.ok() == [[1, 1], [6, 6]]
    again = Roll(colours=roll.colours)
    again.throw(first := dice("red", 5))
    assert again.throw(dice("red", 2), taking=first) == [[5], [2]]


def test_a_defender_who_needs_three_may_borrow_one_red_die():
    roll = Roll(battle(defence=3), risk_box())
    roll.throw(first := dice("red", 6, 5, 4))
    assert roll.throw(dice("white", 1, 2) + dice("red", 3), first[:1]) == [[6, 5, 4], [3, 2, 1]]


def test_dice_of_one_colour_thrown_all_at_once_are_not_split_by_guessing():
    roll = Roll()
    assert roll.throw(dice("white", 1, 2, 3, 4, 5)) is None
    assert roll.asks == Reason(Why.LOOK_ALIKE, "Attacker")
    assert roll.ok() is None


def test_white_dice_for_both_sides_go_by_order():
    roll = Roll()
    roll.throw(first := dice("white", 6, 1))
    assert roll.asks == Reason(Why.NEXT_SIDE, "Defender")
    assert roll.throw(dice("white", 3, 3), taking=first) == [[6, 1], [3, 3]]


def test_one_side_may_throw_dice_of_any_colours():
    roll = Roll([Side("Ann", 2, 2, "red")], risk_box())
    assert roll.throw(dice("white", 3) + dice("blue", 4)) == [[4, 3]]


def test_both_sides_throwing_again_starts_the_throw_over():
    roll = Roll(colours=risk_box())
    roll.throw(dropped := dice("red", 1))
    assert roll.throw(dice("red", 6, 5, 4) + dice("white", 2), dropped) == [[6, 5, 4], [2]]


class TestADoubtfulDie:
    @pytest.fixture
    def roll(self):
        roll = Roll(colours=risk_box())
        assert roll.throw(dice("red", 4, sure=False) + dice("red", 6) + dice("white", 2)) is None
        return roll

    def test_is_asked_for_alone(self, roll):
        assert roll.asks == Reason(Why.DOUBTFUL_FACE, colour="red", numbers=(4,))
        assert roll.throw(dice("red", 1), taking=roll.lying[:1]) == [[6, 1], [2]]

    def test_is_taken_as_read_on_ok(self, roll):
        assert roll.ok() == [[6, 4], [2]]

    def test_can_be_named(self, roll):
        roll.referee.name_doubt(5)
        assert roll.faces() == [[6, 5], [2]]

    def test_can_be_pushed_flat(self, roll):
        stayed = {die: die for die in roll.lying} | {roll.lying[0]: dice("red", 3)[0]}
        roll.referee.follow(Change(stayed=stayed))
        assert roll.faces() == [[6, 3], [2]]

    def test_can_be_thrown_again_with_its_whole_side(self, roll):
        assert roll.throw(dice("red", 1, 2), taking=roll.lying[:2]) == [[2, 1], [2]]


def test_a_die_that_shows_no_face_holds_up_the_throw_until_it_is_thrown_again():
    roll = Roll(colours=risk_box())
    on_edge = dice("red", UNREAD, sure=False)
    assert roll.throw(on_edge + dice("red", 6) + dice("white", 2)) is None
    assert roll.asks == Reason(Why.NO_FACE)
    assert roll.throw(dice("red", 3), taking=on_edge) == [[6, 3], [2]]


def test_something_that_may_be_a_die_matters_only_if_a_side_could_have_thrown_one_more():
    thrown = Change(tuple(dice("red", 6, 5) + dice("white", 2, 1)), may_be_more=True)
    full, short = Roll(battle(attack=2)), Roll(battle(attack=3))
    full.referee.follow(thrown)
    short.referee.follow(thrown)
    assert (full.faces(), short.faces()) == ([[6, 5], [2, 1]], None)
    assert short.asks == Reason(Why.IS_THAT_ALL)
    assert short.ok() == [[6, 5], [2, 1]]


@pytest.mark.parametrize(("colour", "faces"), [("red", [[6, 4, 4], [3]]), ("blue", None)])
def test_a_die_that_is_thrown_for_one_that_may_be_missing_is_never_dropped(colour, faces):
    roll = Roll()
    roll.lying = dice("red", 4, 4) + dice("white", 3)
    roll.referee.follow(Change(tuple(roll.lying), may_be_more=True))
    assert roll.throw(dice(colour, 6)) == faces


def test_a_cocked_die_that_is_read_twice_does_not_cost_its_side_the_others():
    roll = Roll(colours=risk_box())
    both_faces = dice("red", 3, 5, sure=False)
    assert roll.throw(both_faces + dice("red", 2, 2) + dice("white", 5)) is None
    assert roll.throw(dice("red", 4), taking=both_faces) == [[4, 2, 2], [5]]


def test_ok_on_an_empty_tray_says_so():
    roll = Roll()
    assert roll.ok() is None
    assert roll.asks == Reason(Why.NO_DICE)


def test_ok_overrules_the_known_colours_and_they_are_learned_anew():
    roll = Roll(colours=risk_box())
    assert roll.throw(dice("white", 4, 5, 6) + dice("red", 1, 2)) is None
    assert roll.ok() == [[6, 5, 4], [2, 1]]
    assert roll.colours.of["red"].colour == "white"


def test_a_late_die_among_dice_that_look_alike_is_given_to_nobody_unasked():
    roll = Roll()
    roll.throw(dice("white", 6, 1))
    assert roll.throw(dice("white", 4)) is None
    assert roll.asks == Reason(Why.ALREADY_IN, "Defender")
    assert roll.ok() == [[6, 1], [4]]


def test_a_numeral_is_never_taken_as_read():
    roll = Roll(colours=risk_box())
    numeral = replace(dice("red", 1, sure=False)[0], is_symbol=True)
    assert roll.throw([numeral, *dice("white", 2)]) is None
    assert roll.ok() is None
    assert roll.asks == Reason(Why.SYMBOL, colour="red")
    roll.referee.name_doubt(5)
    assert roll.faces() == [[5], [2]]


def tinted(rgb, *faces, word="white", colour_sure=True):
    return [
        replace(d, colour=word, rgb=rgb, colour_sure=colour_sure) for d in dice("white", *faces)
    ]


IVORY, WHITE = (230, 222, 190), BODIES["white"][::-1]


def test_five_dice_of_one_word_part_into_three_and_two_by_their_tint_and_are_then_known():
    roll = Roll()
    assert roll.throw(tinted(IVORY, 1, 2, 3) + tinted(WHITE, 5, 6)) is None
    assert roll.asks.why == Why.WHOSE_COLOUR
    assert roll.ok() == [[3, 2, 1], [6, 5]]

    in_turn = Roll(colours=roll.colours)
    assert in_turn.throw(tinted(WHITE, 4)) is None
    assert in_turn.throw(tinted(IVORY, 2)) == [[2], [4]]


def test_colours_that_may_be_one_are_asked_about_unless_the_counts_or_earlier_throws_settle_it():
    def near(red, orange):
        oranges = tinted((200, 70, 38), *orange, word="orange", colour_sure=False)
        return oranges + tinted(BODIES["red"][::-1], *red, word="red", colour_sure=False)

    roll = Roll()
    assert roll.throw(near([6, 5], [1])) is None
    assert roll.asks.why == Why.WHOSE_COLOUR
    assert (roll := Roll()).throw(near([6, 5, 4], [2, 1])) == [[6, 5, 4], [2, 1]]
    assert Roll(colours=roll.colours).throw(near([3], [5, 5])) == [[3], [5, 5]]


def test_a_die_that_glare_has_given_another_word_stays_with_its_side():
    glared = tinted((205, 56, 52), 4, word="orange")
    thrown = dice("red", 6, 2) + glared + dice("white", 3)
    assert Roll(colours=risk_box()).throw(thrown) == [[6, 4, 2], [3]]


def attack(attacker, defender):
    return [Side(attacker, 1, 3, "red"), Side(defender, 1, 2, "white")]


class TestOnceAPlayerChangesRoles:
    """Ann has attacked Bob, red against white. Now he attacks her."""

    @pytest.fixture
    def roll(self):
        first = Roll(attack("Ann", "Bob"))
        first.throw(dice("red", 1, 2, 3) + dice("white", 4, 5))
        return Roll(attack("Bob", "Ann"), first.colours)

    def later(self, roll):
        """What red 1 and white 6 come to, unasked, when Ann attacks and then when Bob does."""
        rolls = (Roll(attack(*names), roll.colours) for names in (("Ann", "Bob"), ("Bob", "Ann")))
        return [each.throw(dice("red", 1) + dice("white", 6)) for each in rolls]

    def test_the_tray_asks_once_whether_the_dice_stay_with_the_roles(self, roll):
        assert roll.throw(dice("white", 6, 6) + dice("red", 1, 1)) is None
        assert roll.asks == Reason(Why.WHOSE_COLOUR, "Bob", "red")
        assert roll.ok() == [[1, 1], [6, 6]]
        assert self.later(roll) == [[[1], [6]], [[1], [6]]]

    def test_a_throw_in_turn_then_shows_that_each_has_their_own(self, roll):
        roll.throw(dice("white", 6, 6) + dice("red", 1, 1))
        assert roll.throw(dice("white", 5), taking=roll.lying) is None
        assert roll.throw(dice("red", 2)) == [[5], [2]]
        assert self.later(roll) == [[[1], [6]], [[6], [1]]]

    def test_the_first_side_to_throw_alone_is_asked_about(self, roll):
        assert roll.throw(dice("white", 5)) is None
        assert roll.asks == Reason(Why.WHOSE_COLOUR, "Bob", "white")
        assert roll.ok() is None
        assert roll.throw(dice("red", 2)) == [[5], [2]]

    @pytest.mark.parametrize(
        ("three", "one", "bobs"), [("red", "white", [[1], [6]]), ("white", "red", [[6], [1]])]
    )
    def test_the_counts_settle_it_with_no_question(self, roll, three, one, bobs):
        assert roll.throw(dice(three, 1, 2, 3) + dice(one, 4)) == [[3, 2, 1], [4]]
        assert self.later(roll) == [[[1], [6]], bobs]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("has_own", [False, True])
def test_no_throw_of_a_night_goes_to_the_wrong_side_and_few_are_asked_about(seed, has_own):
    chance, colours, asked = random.Random(seed), Colours(), 0
    own = {"Ann": "red", "Bob": "blue", "Cy": "green", "Di": "black"}
    for _ in range(15):
        names = chance.sample(sorted(own), 2)
        words = [own[name] for name in names] if has_own else ["red", "white"]
        faces = [[6] * chance.randint(1, 3), [1] * chance.randint(1, 2)]
        first, second = (dice(word, *each) for word, each in zip(words, faces, strict=True))
        roll = Roll(attack(*names), colours)
        if (taken := roll.throw(first + second)) is None:
            asked += 1
            is_right = roll.asks.colour == words[0]
            taken = roll.ok() if is_right else roll.throw(first, roll.lying) or roll.throw(second)
        assert taken == faces
    assert asked <= (3 if has_own else 1)
