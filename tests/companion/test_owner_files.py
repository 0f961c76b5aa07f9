"""The one reader of owners' files: each message has the place, the cause and the cure."""

import builtins
import io
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct, field

from companion.kit.errors import Refused
from companion.kit.owner_files import file_text, one_of, read_file, read_form
from companion.registry import GAMES


class Room(Struct):
    name: Annotated[str, Meta(max_length=12)]
    squares: list[str] = []
    lit: bool = False
    size: Annotated[int, Meta(ge=-1, le=9)] | None = None
    floor: Annotated[str, one_of(["bare-wood", "grey"], gray="grey")] = "grey"
    at: tuple[int, int] | None = None
    guests: dict[str, int] = {}


class House(Struct):
    format: int
    rooms: Annotated[list[Room], Meta(max_length=2)] = []


def read(lines, first="format = 1\n[[rooms]]\n"):
    return read_file(first + lines, "house.toml", 1, House)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("name = “Hall”", "line 3 .*curly quotes"),
        ('name = "Hall”\n', "line 3 .*curly quotes"),
        ("name = ‘Hall’\r\n", "line 3 .*curly quotes"),
        ('name\u00a0= "Hall"', "line 3 .*no-break"),
        ('name = "Hall"\n\u00a0\u00a0lit = true', "line 4 .*no-break"),
        ('name = "Hall"\nlit = True', "line 4 .*small letters"),
        ('name = "Hall"\nsize = –1', "line 4 .*minus"),
        ('# A remark\rname = "Hall"\r', "line 3 .*line ends"),
        ('name = "Hall"\n```', "line 4 .*Take those lines out"),
        ("name = Hall", "line 3 .*Put text in quotes"),
        ('name: "Hall"', "line 3 .*key = value"),
        ('name = "Hall\n', "line 3 .*closing quote"),
        ('name = "Hall"\nname = "Den"\n', "line 4 .*example"),
        ('name = "Hall"\nsquares = ["A1" "A2"]', "line 4 .*lacks a comma"),
        ('name = "Hall"\nsquares = ["A1"', "at its end.*closing quote or bracket"),
        ('name = "Hall"\nsquares = "A1"', r"Room 1 \(Hall\): squares must be a list"),
        ('name = "Hall"\nsquares = [1]', "squares must be text, not 1"),
        ('name = "Hall"\nsqares = []', "cannot have 'sqares'. Did you mean squares"),
        ('name = "Hall"\nsize = "x"', "a whole number from -1 to 9"),
        ('name = "Hall"\nsize = 0x' + "f" * 5000, "so large a number"),
        ('name = "Hall"\nlit = 2020-01-02', "lit cannot be 2020-01-02. Give true or false"),
        ('name = "Hall"\nfloor = "mud"', "Give bare-wood or grey"),
        ('name = "Hall"\nat = [1]', "2 values between"),
        ('name = "Hall"\nguests = { Ann = "x" }', "guests, Ann cannot be 'x'"),
        ('name = "Hall"\nguests = { Ann = 1, " Ann" = 2 }', "same name twice"),
        ("a" + ".a" * 10_000 + " = 1", "line 3 .*at most 3 parts"),
        ('x = """\n"""\n[ "a" . b.\'c\' . "d"]', "line 5 .*at most 3 parts"),
        ('name = "Hall"\nsquares = "A1", "A2"', r"line 4 .*Put \[ and \] round"),
        ('name = "Hall"\nsize = ' + "9" * 5000, "too many digits"),
        ("".join(f"[k{n}.a]\n" for n in range(1501)), "over 3000 headings"),
        ("lit = true", "Room 1 has no name"),
        ("[[rooms]]\n[[rooms]]", "rooms has over 2 entries"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_is_told_in_an_owners_words(lines, message):
    with pytest.raises(Refused, match=f"^house.toml.*{message}"):
        read(lines)


@pytest.mark.parametrize(
    ("first", "message"),
    [("", "must begin with"), ('format = "1"', "without quotes"), ("format = 2", "update")],
)
def test_a_wrong_format_line_is_told_from_a_missing_one(first, message):
    with pytest.raises(Refused, match=message):
        read("", first)


def test_capitals_spaces_and_spellings_make_no_difference_at_any_depth():
    typed = 'Format = 1\nROOMS = [{ Name = " Big\u00a0 hall", Floor = "Bare wood" }, '
    assert read('{ name = "“Zoe\u0308”", floor = "GRAY" }]', typed).rooms == [
        Room("Big hall", floor="bare-wood"),
        Room("“Zoë”"),
    ]


def test_a_number_or_a_truth_means_the_same_in_quotes_and_text_may_hold_any_dots():
    typed = 'name = "a.b.c.d.e" # a.b.c.d.e\nsize = " 3"\nlit = "True"'
    assert read(typed).rooms == [Room("a.b.c.d.e", size=3, lit=True)]


class Panel(Struct):
    kind: Literal["lcd", "oled"] = "oled"
    hertz: Literal[50, 60] = 50
    rest: Annotated[float, Meta(gt=0, le=9)] = 1
    host: Annotated[str, Meta(pattern=r"^\w+$", description="a plain name")] = "a"


class Setup(Struct):
    panel: Panel | None = None
    spare: Panel = field(default_factory=Panel)


def test_a_file_with_no_format_line_has_sections():
    typed = '[Panel]\nkind = " LCD"\nhertz = "60"\nrest = 2'
    assert read_form(typed, "it", Setup).panel == Panel("lcd", 60, 2.0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rest = 2", r"cannot have 'rest'. Put it under \[spare\]"),
        ("panel.rest = nan", "panel: rest cannot be nan. Give a number between 0 and 9"),
        ("panel.hertz = -50", "Give 50 or 60"),
        ("panel.host = 'a b'", "panel: host cannot be 'a b'. It takes a plain name"),
    ],
)
def test_a_mistake_in_a_section_is_told(text, message):
    with pytest.raises(Refused, match=message):
        read_form(text, "it", Setup)


def test_what_is_written_is_read_back():
    house = House(
        1, [Room('"\\ # 🧟', ["A1"], True, 0, "bare-wood", (0, 0), {"A b": 1}), Room("B")]
    )
    assert read(file_text(house, "A house"), "") == house


def test_the_readers_and_their_examples_open_no_file(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(builtins, "open", None)
        patch.setattr(io, "open", None)
        for game in GAMES.values():
            for file in game.files:
                file.check(file.example())
