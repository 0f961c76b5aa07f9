import pytest

from vision.reading.colours import colour_groups
from vision.reading.pips import Pips

WHITE, BLACK, RED = (230, 230, 225), (25, 25, 28), (190, 30, 35)
DICE = {
    "red": (RED, WHITE),
    "white": (WHITE, BLACK),
    "black": (BLACK, WHITE),
    "grey": ((120, 120, 122), WHITE),
    "green": ((30, 150, 60), WHITE),
    "blue": ((25, 50, 170), WHITE),
    "yellow": ((230, 200, 40), BLACK),
    "purple": ((110, 20, 120), WHITE),
}


def colour_words(dice):
    return [colour.word for colour in colour_groups(dice)]


def seen(body, paint, light=(1, 1, 1)):
    lit = (tuple(round(a * b) for a, b in zip(rgb, light, strict=True)) for rgb in (body, paint))
    return Pips(1, *lit)


@pytest.mark.parametrize("light", [(1, 1, 1), (0.3, 0.3, 0.3), (1, 0.8, 0.5), (0.7, 0.85, 1)])
def test_colours_keep_their_names_in_dim_and_tinted_light(light):
    assert colour_words([seen(*die, light) for die in DICE.values()]) == list(DICE)


@pytest.mark.parametrize("word", DICE)
def test_a_die_in_shadow_shares_the_word_of_its_fellow(word):
    assert colour_words([seen(*DICE[word]), seen(*DICE[word], (0.4, 0.4, 0.45))]) == [word, word]


def test_alike_dice_on_either_side_of_a_border_between_hues_share_a_word():
    bluer, greener = seen((20, 140, 100), WHITE), seen((20, 140, 84), WHITE)

    assert colour_words([bluer]) != colour_words([greener])
    assert len(set(colour_words([bluer, greener]))) == 1


def test_a_white_die_is_white_whatever_its_pips():
    dice = [seen(WHITE, paint) for paint in (BLACK, (240, 20, 20), (20, 40, 235))]

    assert colour_words(dice) == ["white"] * 3


@pytest.mark.parametrize("light", [(1, 1, 1), (0.4, 0.4, 0.4), (1, 0.85, 0.55), (0.7, 0.85, 1)])
@pytest.mark.parametrize(
    "dice",
    [
        [(WHITE, BLACK), ((228, 216, 176), BLACK)],
        [(WHITE, BLACK), ((205, 165, 110), BLACK)],
        [(RED, WHITE), ((225, 95, 25), WHITE)],
        [((70, 130, 80), WHITE), ((110, 112, 112), WHITE)],
        [(BLACK, WHITE), ((110, 112, 112), WHITE)],
    ],
    ids=["ivory", "wood", "red and orange", "green and grey", "black and grey"],
)
def test_near_colours_part_in_any_light(dice, light):
    assert len(set(colour_words([seen(*die, light) for die in dice]))) == 2


@pytest.mark.parametrize("word", ["red", "green", "blue", "purple"])
def test_a_die_under_glare_stays_with_its_fellow(word):
    body, paint = DICE[word]
    glared = tuple(round(level + 0.35 * (235 - level)) for level in body)

    assert colour_groups([seen(body, paint), seen(glared, paint)]) == [(word, True)] * 2
