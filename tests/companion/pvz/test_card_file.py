import pytest

from companion.kit.errors import Refused
from companion.pvz.card_file import EXAMPLE, read_cards, written
from companion.pvz.cards import Card
from companion.pvz.texts.names import power
from tests.companion.pvz_skirmish.scenes import card_file

FORMAT_1 = """\
format = 1

[[card]]
name = "Sample"
faction = "Plants"
coins = 2
effect = "re-roll"
amount = 2
when = "defence"
whose = "enemy"

[[upgrade]]
name = "Sample"
faction = "Zombies"
cost = 4
effect = "move"
amount = 3
reach = 2
lasting = true
note = "Off they go"
"""
ENTRY = {"name": "Sample", "faction": "Plants", "coins": 1}


def test_a_file_of_format_1_is_read_for_ever():
    card, upgrade = read_cards(FORMAT_1)

    assert card == Card("Sample", "Plants", 2, 0, "re-roll", 2, when="defence", whose="enemy")
    assert upgrade == Card("Sample", "Zombies", 0, 4, "move", 3, True, reach=2, note="Off they go")
    assert power(card) == "Re-roll up to 2 of the enemy's dice. Only when defending."
    assert power(upgrade) == "Off they go"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "  \r\n\r\n"),
        ('"Plants"', '" plant"'),
        ('"re-roll"', "'Reroll'"),
        ('"defence"', '"DEFENSE"'),
        ("[[card]]\nname", "[[ Card ]]\n\tName"),
        ('"Off they go"', '" Off  they\u00a0go "'),
    ],
)
def test_a_file_as_people_type_it_gives_the_same_cards(clean, typed):
    assert read_cards(FORMAT_1.replace(clean, typed)) == read_cards(FORMAT_1)


def test_cards_come_back_from_their_file_unchanged():
    cards = [Card('A "b" \\ # 🧟', "Zombies", 1), *read_cards(FORMAT_1)]
    assert read_cards(written(cards)) == cards


def test_p10_the_example_says_that_it_is_not_the_boxs():
    assert "not the box's" in EXAMPLE
    assert [card.name for card in read_cards(EXAMPLE)] == ["Made-up card", "Made-up upgrade"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"coins": 3}, r"Card 2 \(Other\): coins cannot be 3. Give a whole number from 1 to 2"),
        ({"coins": True}, "coins cannot be true"),
        ({"faction": "Gnomes"}, "Give Plants or Zombies"),
        ({"effect": "explode"}, "effect cannot be 'explode'. Give none, bonus"),
        ({"effect": "add", "amount": -1}, "Give 1 or more"),
        ({"effect": "bonus", "amount": 0}, "other than 0"),
        ({"effect": "dice", "whose": "either"}, "Set whose to own or enemy"),
        ({"effect": "extra-units"}, "Only an upgrade"),
        ({"lasting": "yes"}, "true or false"),
        ({"colour": "red"}, "cannot have 'colour'"),
        ({"name": " "}, "has no name"),
        ({"name": 7}, "must be text"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "a\x00b"}, "cannot be shown"),
        ({"name": "SAMPLE"}, "two entries called SAMPLE"),
        ({"Coins": 2}, "spells 'coins' in two ways"),
    ],
)
def test_a_bad_entry_is_refused_with_its_place_and_the_cure(change, message):
    with pytest.raises(Refused, match=message):
        read_cards(card_file(ENTRY, {**ENTRY, "name": "Other", **change}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must begin with the line format = 1"),
        ("format = 2", "update Shambler"),
        ("format = 1\n[[card]]\nname = Sample", "line 3"),
        ("format = 1\n[card]", r"write it as \[\[card\]\]"),
        ("format = 1\ncard = [1]", "Card 1 is not an entry"),
        ("format = 1\n[[upgrade]]\nname = 'A'\nfaction = 'Plants'", r"Upgrade 1 \(A\) has no cost"),
        ("format = 1\n" + "[[card]]\n" * 151, "over 150 entries"),
        ("format = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        read_cards(text)
