import pytest

from companion.kit.errors import Refused
from companion.reports.simulate import Match, play_game
from companion.zombie_plague.board import house_board
from companion.zombie_plague.board_file import FILE_NAME, authors_board, check_new_board, read_plan
from tests.companion.zombie_plague.scene import GAME, OUTER, SEARCHES, Scene
from tests.every_game import random_play

COTTAGE = '''
format = 1
name = "Cottage"
squares = """
........
........
..X.....
........
.....#..
........
........
"""
rooms = [{ name = "Parlour", squares = ["C3-F5"] }]
doors = ["D5/D6"]
windows = ["F3/G3"]
'''


def test_the_authors_board_has_its_searches_and_openings():
    board = Scene("A1 east").board
    assert sorted(board["to_win"]["search"]) == sorted(SEARCHES)
    assert sorted(board["to_win"]["barricade"]) == sorted(OUTER)
    house = board["house"]
    assert (len(house["squares"]), len(house["squares"][0])) == (20, 24)
    sizes = {room: len(squares) for room, squares in house["rooms"].items()}
    assert sizes == {"Living room": 39, "Kitchen": 24, "Bedroom": 25, "Study": 24, "Bathroom": 9}
    # The house's 44 edges less 8 openings, the garage's 22 less 4, and 25 inside.
    assert len(house["walls"]) == 36 + 18 + 25


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n\n\t"),
        lambda text: text.replace("X", "x").replace("G14/H14", " h14 / g14 "),
        lambda text: text.replace("H9-M19", "M19 – H9").replace(" to ", " TO "),
        lambda text: text.replace("{ name", "{ Name").replace("doors", "Doors"),
        lambda text: text.replace("....", ". . . ."),
        lambda text: text.replace("...", "…"),
        lambda text: text.replace("H9-M19", "H9:M19").replace(
            '"G14/H14", "L8/L9"', '"G14/H14, L8/L9"'
        ),
    ],
)
def test_a_file_as_people_type_it_is_the_same_board(retype):
    clean = house_board(read_plan(authors_board()).house)
    assert house_board(read_plan(retype(authors_board())).house) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format = 1"),
        ("format = 1", "format = = 1", "line 8"),
        ("walls =", "wals =", "cannot have 'wals'. Did you mean walls"),
        ('name = "Study"', "name = 7", "Room 3: name must be text"),
        (" 8 ........................", " 8 .......", "Row 8 of squares has 7 squares"),
        (" 8 ....", " 8 ..?.", r"C8 is '\?'"),
        ("#...X", "#..#X", "Nobody can reach the search square T3"),
        ('"N13/N14", "N14/O14"', '"N13/N14", "Y14/Z14"', "'Y14' in doors is no square"),
        ('"L8/L9"', '"L8/L10"', "'L8/L10' in doors is no edge"),
        ('"L8/L9"', '"L8-L9"', "'L8-L9' in doors is no edge.*with a slash"),
        ('["N9-R13"]', '"N9-R13"', r"Room 2 \(Bedroom\): squares must be a list"),
        ('"L8/L9"', '"K8/K9"', "The opening K8/K9 is blocked by K9"),
        ('"L8/L9"', '"R16/S16"', "R16/S16 is in doors and windows"),
        ("to M13/N13", "to N13/O13", "in walls is not a straight run"),
        ('"N11/N12",', '"N11/N12", "N14/N15",', "Nobody can reach N15"),
        ('["G2", "G6"]', '["G1"]', "G1 in car_doors"),
        ('car_doors = ["G2", "G6"]', "", "no car_doors"),
        ("E3-I5", "E3-J5", "The car stands on J3"),
        ('[{ name = "Garage", squares = ["O2-T6"] }]', '{ name = "G" }', r"Put \[ and \] round"),
        ("O2-T6", "O2-T9", "O9 is in both"),
        (" 1 ........................", " 1 " + "#" * 24, "The north edge is too full"),
        ("walls = [", "walls = " + "[" * 5000, "too deeply"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, message):
    assert old in authors_board()
    with pytest.raises(Refused, match=f"^{FILE_NAME}.*{message}"):
        read_plan(authors_board().replace(old, new))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "format = 1"),
        (COTTAGE.replace("X", "."), "0 search squares"),
        (COTTAGE.replace("........\n", "........\n" * 9), "Give it 6 to 26 columns and 6 to 40"),
        (COTTAGE.split("doors")[0], "No door or window leads into the house"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        read_plan(text)


@pytest.mark.parametrize("edge", ["A1/B1", "D4/E4"])
def test_a_new_board_is_refused_for_a_door_on_no_wall_but_one_in_use_is_still_read(edge):
    text = COTTAGE.replace('"D5/D6"', f'"D5/D6", "{edge}"')
    with pytest.raises(Refused, match=f"The opening {edge} is on no wall"):
        check_new_board(text)
    assert len(read_plan(text).house.openings) == 3


def test_a_door_may_be_on_a_listed_wall_or_fill_a_gap_in_one():
    check_new_board(authors_board())
    for wall in "D4/E4", "D3/E3":
        check_new_board(COTTAGE.replace('"D5/D6"', '"D5/D6", "D4/E4"') + f'walls = ["{wall}"]')


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" 8 ........................\n", "", "Row 8 of squares is numbered 9"),
        ('["I9-K9"]', '["I9-L9"]', "L9 in furniture is free"),
        ('edges = ["P6/P7"]', 'edges = ["A1/B1"]', "A1/B1 in opening_names is in neither"),
    ],
)
def test_a_new_board_is_refused_for_what_was_hardly_meant(old, new, message):
    with pytest.raises(Refused, match=message):
        check_new_board(authors_board().replace(old, new))


@pytest.mark.parametrize(("room", "sides"), [("C3-H5", 4), ("C1-H7", 3)])
def test_a_room_on_the_boards_edge_has_a_wall_there(table, room, sides):
    text = COTTAGE.replace("C3-F5", room).replace("D5/D6", "B5/C5").replace("F3/G3", "B4/C4")
    table.shelf.write(FILE_NAME, text.encode())
    view = table.start(GAME.id, ["Ann"])
    assert len(view.prompt.options) == sides + 1
    while view.phase == "setup":
        view = table.answer(view.revision, view.prompt.default)
    assert view.board["zombies"]["1"]["square"]
    assert view.board["to_win"]["kill"] == []


def test_a_game_keeps_the_owners_board_after_the_file_is_gone(table):
    table.shelf.write(FILE_NAME, COTTAGE.encode())
    view = table.start(GAME.id, ["Ann"])
    table.shelf.remove(FILE_NAME)
    assert table.answer(view.revision, "north").board["house"]["name"] == "Cottage"


def test_whole_games_are_played_on_a_small_board_with_no_car():
    files = {FILE_NAME: COTTAGE}
    for seed in range(4):
        assert list(random_play(GAME, seed, steps=60, files=files))
    for horde in "shambling", "cunning":
        assert play_game(GAME, Match(2, {"horde": horde}, files=files)).state.result
