"""The buttons on the toy game, whose turn is a notice, troops, a choice, a stake and a roll."""

import pytest

from companion.kit.errors import NotSaved
from firmware.box.model import FAULT_PATIENCE, REACTION
from firmware.box.requests import ShutDown
from firmware.box.screens import Reader
from tests.firmware.box_desk import BACK, MENU, NEXT, OK, PREVIOUS, Desk

NOTICE, TROOPS, CHOICE, STAKE, ROLL = range(5)


def desk_at(table, place, camera=None, **options):
    desk = Desk(table, camera)
    table.start("toy", ["Ann", "Bo"], {"raids": False, **options})
    desk.press(*[OK] * place)
    return desk


def given(table):
    return table.view.recent[-1].given.words.short


def by_phone(table, value):
    table.answer(table.view.revision, value)


class Tray:
    """Records what the buttons ask of the camera."""

    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        return lambda revision, *more: self.calls.append((name, *more))


def lying(*sides, **status):
    dice = [[{"face": abs(face), "sure": face > 0} for face in faces] for faces in sides]
    return {"state": "still", "dice": dice, **status}


# Starting


def test_a_start_shows_the_join_code_and_then_the_games(table):
    desk = Desk(table)
    assert "192.168.1. 23:8080 KXTR" in desk.words
    desk.press(OK)
    assert desk.words.startswith("New game")


def test_a_start_offers_the_unfinished_game_after_the_join_code(table):
    table.start("toy", ["Ann", "Bo"])
    desk = Desk(table)
    desk.press(OK)
    assert "Ann, Bo" in desk.words
    desk.pick("Play on")
    assert "Ann, it is your turn." in desk.words
    assert table.view.step == 0


def test_a_game_is_set_up_with_colours_a_preset_and_house_rules(table):
    desk = Desk(table)
    desk.press(OK)
    desk.pick("Toy Siege", "Yellow", "Red", "Just 2 players", "Quick")
    desk.press(NEXT, OK)
    desk.pick("House rules", "Raids", "Off")
    assert desk.chosen == "Raids Off"
    desk.pick("Done", "Start")

    assert [(p.name, p.colour) for p in table.view.players] == [("Yellow",) * 2, ("Red",) * 2]
    assert (table.view.options.goal, table.view.options.raids) == (4, False)


def test_back_retraces_the_set_up_and_forgets_what_it_passes(table):
    desk = Desk(table)
    desk.press(OK)
    desk.pick("Toy Siege", "Green", "Blue", "Just", "Quick")
    desk.press(BACK, BACK, BACK)
    desk.pick("Pink", "Just", "Standard")
    desk.press(OK, OK)

    assert [player.name for player in table.view.players] == ["Green", "Pink"]
    assert table.view.options.goal == 10


def test_a_preset_shows_what_bots_measured_for_this_many_players(table, monkeypatch):
    toy = table.games["toy"]
    quick = toy.presets[0]
    measured = {1: "Bots: alone, 2 rounds", 2: "Bots: 61%, 4 rounds"}
    preset = type(quick)(quick.id, quick.label, quick.help, quick.options, measured)
    monkeypatch.setattr(type(toy), "presets", (preset,))
    desk = Desk(table)
    desk.press(OK)
    desk.pick("Toy Siege", "Red", "Blue", "Just")
    desk.press(NEXT)
    assert "First to three. Bots: 61%, 4 rounds Standard [Quick]" in desk.words


def test_a_lone_player_is_told_what_can_be_played_tonight(table, monkeypatch):
    monkeypatch.setattr(table.games["toy"], "advice", lambda entered: {1: "Trace the map first."})
    desk = Desk(table)
    desk.press(OK)
    desk.pick("Toy Siege", "Red", "Just")
    assert "Trace the map first." in desk.words


# Answering


def test_ok_takes_each_default(table):
    desk = desk_at(table, NOTICE)
    for taken in ("OK", "North 3", "Attack", "1"):
        desk.press(OK)
        assert given(table) == taken
    assert table.view.recent[-1].given.source == "buttons"


def test_troops_go_to_the_table_as_soon_as_all_are_placed(table):
    desk = desk_at(table, TROOPS)
    desk.pick("South")
    desk.press(PREVIOUS, OK)
    assert "1 left" in desk.words
    desk.pick("North")
    assert table.view.board["troops"] == {"North": 1, "South": 2}


def test_a_number_wraps_from_its_least_to_its_most(table):
    desk_at(table, STAKE).press(PREVIOUS, OK)
    assert given(table) == "5"


def test_a_roll_shows_its_odds_and_then_the_throw_and_its_verdict(table):
    desk = desk_at(table, ROLL)
    assert desk.words.startswith("Odds for Ann 50%")
    desk.answer([[2, 6], [5, 3]])
    assert desk.look().hands == ((6, 2), (5, 3))
    assert desk.words == "6-2 v 5-3 OK› Ann -1 Guard -1"
    desk.press(OK)
    assert (desk.look().banner, desk.look().hands) == ("Bo", ())


def test_back_takes_back_one_entered_die(table):
    desk = desk_at(table, ROLL)
    desk.press(OK, NEXT, OK, BACK, NEXT, OK, PREVIOUS, OK, OK, PREVIOUS, OK)
    assert given(table) == "3 v 1"


def test_the_end_says_who_won_and_ok_leads_to_a_new_game(table):
    desk = desk_at(table, ROLL, goal=1)
    desk.answer([[6], [1]])
    assert "Ann wins" in desk.read()
    desk.press(OK)
    assert desk.chosen == "Play again"
    desk.press(BACK, BACK, BACK)
    assert table.view.result is None


def test_play_again_starts_the_same_table_and_a_new_game_offers_its_names(table):
    desk = desk_at(table, ROLL, goal=1)
    desk.answer([[6], [1]])
    desk.read()
    desk.press(OK, OK)
    assert (table.view.step, table.view.options.goal) == (0, 1)
    desk.press(MENU)
    desk.pick("Game", "New game", "Toy Siege", "Ann, Bo", "Standard")
    desk.press(OK)
    desk.pick("Bots", "Bo", "Done", "Start")
    assert [(s.name, s.plays) for s in table.view.seats[:2]] == [("Ann", "person"), ("Bo", "bot")]


@pytest.mark.parametrize(
    ("name", "shown"), [("李明", "Red"), ("🧟", "Red"), ("Al 李", "Red"), ("Жанна", "Жанна")]
)
def test_a_name_that_the_font_lacks_gives_way_to_its_colour(table, name, shown):
    desk = Desk(table)
    table.start("toy", [name])
    assert desk.look().title == shown
    assert f"{shown}, it is your turn." in desk.words


# Taking back


@pytest.mark.parametrize(
    ("place", "presses"),
    [(TROOPS, [PREVIOUS, OK, NEXT, OK]), (CHOICE, [NEXT]), (STAKE, [NEXT]), (ROLL, [OK])],
)
def test_back_leaves_a_half_made_answer_and_only_then_undoes(table, place, presses):
    desk = desk_at(table, place)
    fresh = desk.look()
    desk.press(*presses)
    assert desk.look() != fresh
    desk.press(BACK)
    assert (desk.look(), table.view.step) == (fresh, place)
    desk.press(BACK)
    assert table.view.step == place - 1


def test_undo_says_what_it_took_back_and_the_menu_starts_on_redo(table):
    desk = desk_at(table, CHOICE)
    desk.press(BACK)
    assert "Undid: North 3" in desk.words
    desk.press(MENU)
    assert desk.chosen == "Redo: North 3"
    desk.press(OK)
    assert table.view.step == CHOICE


def test_back_at_the_start_says_why_nothing_happens(table):
    desk = desk_at(table, NOTICE)
    desk.press(BACK)
    assert "There is nothing to undo" in desk.words
    desk.press(OK)
    assert "Ann, it is your turn." in desk.words


@pytest.mark.parametrize(
    ("presses", "mended"),
    [
        ([NEXT, OK, NEXT, NEXT, OK], "6-4 v 5-3"),
        ([NEXT, NEXT, OK, NEXT, OK], "6-2-1 v 5-3"),
        ([NEXT, OK, PREVIOUS, PREVIOUS, OK], "6 v 5-3"),
    ],
    ids=["misread", "missed", "imagined"],
)
def test_one_wrong_die_is_mended_in_one_step(table, presses, mended):
    desk = desk_at(table, ROLL)
    by_phone(table, [[2, 6], [3, 5]])
    desk.press(MENU, OK, *presses, OK)
    assert (given(table), table.view.step) == (mended, ROLL + 1)
    assert table.view.recent[-1].given.amended


# Others at the table


def test_a_half_made_answer_survives_all_that_leaves_the_prompt_alone(table):
    desk = desk_at(table, STAKE)
    desk.press(NEXT, NEXT)
    table.set_status("tray", {"state": "idle"})
    desk.press(MENU, BACK)
    table.correct(table.view.revision, {"troops": {"South": 7}})
    desk.press(OK, after=2)
    assert given(table) == "3"


def test_a_half_made_answer_goes_when_somebody_else_answers(table):
    desk = desk_at(table, CHOICE)
    desk.press(NEXT)
    by_phone(table, "attack")
    desk.press(OK)
    assert given(table) == "1"


@pytest.mark.parametrize("press", [OK, BACK])
def test_a_press_just_after_somebody_else_answered_was_meant_for_the_old_prompt(table, press):
    desk = desk_at(table, CHOICE)
    by_phone(table, "attack")
    desk.press(press, after=REACTION / 2)
    assert table.view.step == STAKE
    desk.press(press, after=REACTION)
    assert table.view.step != STAKE


def test_at_a_run_of_like_questions_a_press_750_ms_after_a_phone_s_is_dropped(table):
    desk = desk_at(table, CHOICE)
    table.correct(table.view.revision, {"troops": {"South": 7}})
    desk.press(OK, after=0.75)
    assert desk.asked[-1].value != "attack"
    desk.press(OK)
    assert desk.asked[-1].value == "attack"


def test_a_press_that_waited_while_the_table_worked_is_dropped_but_a_quick_one_counts(table):
    desk = desk_at(table, CHOICE)
    assert desk.box.press(OK, desk.now - 0.001) is None
    desk.press(OK, after=0.01)
    assert table.view.step == STAKE


def test_a_press_that_loses_the_race_says_so_and_answers_nothing(table):
    desk = desk_at(table, CHOICE)
    by_phone(table, "attack")
    desk.press(OK, looking=False)
    assert "The table has moved on." in desk.words
    assert table.view.step == STAKE


def test_a_half_made_correction_outlasts_a_phones_answer(table):
    desk = desk_at(table, CHOICE)
    desk.press(MENU)
    desk.pick("Correct", "South")
    desk.press(NEXT, NEXT)
    by_phone(table, "attack")
    desk.press(OK, NEXT, OK)
    assert (table.view.board["troops"]["South"], table.view.prompt.text) == (2, "What stake?")


def test_undo_says_what_to_check_before_it_asks_again(table):
    desk = desk_at(table, CHOICE)
    desk.press(BACK)
    assert desk.words == "Check the board OK› Undid: North 3 North: 0 troops"
    desk.press(OK)
    assert "Place 3 troops." in desk.words


def test_back_straight_after_next_brings_that_page_back_and_undoes_no_step(table):
    desk = desk_at(table, CHOICE)
    desk.press(BACK, OK)
    assert (table.view.checklist, table.view.step) == ((), TROOPS)
    desk.press(BACK)
    assert "Skip what you have done North: 0 troops" in desk.words
    assert table.view.step == TROOPS


def test_a_next_on_a_phone_turns_the_oled_s_page_too(table):
    desk = desk_at(table, CHOICE)
    desk.press(BACK)
    table.next(table.view.revision, 0)
    assert "Place 3 troops." in desk.words


def test_two_wrong_dice_are_mended_in_one_visit_that_says_what_changed(table):
    desk = desk_at(table, ROLL)
    by_phone(table, [[6, 5, 1], [4, 3]])
    desk.press(MENU, OK, OK, PREVIOUS, PREVIOUS, OK, PREVIOUS, OK, NEXT, NEXT, OK, OK)
    assert (given(table), table.view.step) == ("5-4-1 v 5-4", ROLL + 1)
    assert "6-5-1 v 4-3 is now 5-4-1 v 5-4" in desk.read()


# Seats and rules


def test_a_seat_goes_to_a_bot_and_is_renamed_from_the_menu(table):
    desk = desk_at(table, CHOICE)
    desk.press(MENU)
    desk.pick("Game", "Players", "Bo", "A bot plays")
    desk.press(MENU)
    desk.pick("Game", "Players", "Ann", "Rename", "E", "X")
    desk.press(BACK)
    desk.pick("V", "E", "Done")
    assert [(s.name, s.plays) for s in table.view.seats[:2]] == [("Eve", "person"), ("Bo", "bot")]


def test_a_rule_is_changed_and_the_night_is_called_from_the_menu(table):
    desk = desk_at(table, CHOICE)
    desk.press(MENU)
    desk.pick("Game", "Change the rules", "Raids", "On")
    assert table.view.options.raids
    desk.press(MENU)
    desk.pick("Game", "Call it a night")
    assert "Ann wins" in desk.read()
    desk.pick("End")
    assert table.view.result.winners == ["Ann", "Bo"]


# The tray


def test_back_is_not_dropped_when_the_trays_row_changes(table):
    desk = desk_at(table, ROLL, Tray())
    table.set_status("tray", {"state": "waiting", "usable": True})
    desk.press(BACK, after=REACTION / 2)
    assert table.view.step == STAKE


def test_the_roll_screen_follows_the_tray(table):
    desk = desk_at(table, ROLL)
    table.set_status("tray", {"state": "waiting"})
    assert "Throw 3 v 2" in desk.words
    table.set_status("tray", {"state": "moving"})
    assert "Rolling..." in desk.words
    table.set_status("tray", lying([6, 4], [], text="Now Guard."))
    assert "6-4 v" in desk.words
    assert "Now Guard." in desk.words


def test_ok_uses_the_dice_that_lie_there_and_back_drops_half_a_throw(table):
    tray = Tray()
    desk = desk_at(table, ROLL, tray)
    table.set_status("tray", lying([6], [], usable=True))
    desk.press(OK, after=REACTION / 2)
    assert tray.calls == []
    desk.press(OK, BACK)
    assert tray.calls == [("use_lying", False), ("restart_throw",)]
    assert table.view.step == ROLL


def test_a_doubtful_die_is_confirmed_or_named(table):
    tray = Tray()
    desk = desk_at(table, ROLL, tray)
    table.set_status("tray", lying([6, -4], [2], text="Is that red die a 4?", doubt=True))
    assert desk.chosen == "Yes, a 4"
    desk.press(OK, NEXT, OK, NEXT, OK)
    assert tray.calls == [("name_doubt", 4), ("name_doubt", 5)]


def test_a_die_with_a_symbol_is_named_with_no_guess(table):
    tray = Tray()
    desk = desk_at(table, ROLL, tray)
    dice = [[{"face": 6, "sure": True}, {"face": 1, "sure": False, "symbol": True}], []]
    table.set_status("tray", {"state": "still", "dice": dice, "text": "What is that one?"})
    assert "6-?" in desk.words
    desk.press(OK, OK, OK)
    assert tray.calls == []
    desk.press(PREVIOUS, OK)
    assert tray.calls == [("name_doubt", 6)]


def test_a_late_die_is_told_and_leads_to_fixing_the_throw(table):
    desk = desk_at(table, ROLL)
    by_phone(table, [[6], [1]])
    table.set_status("tray", {"state": "idle", "reason": "late-die", "text": "A die came late."})
    assert "A die came late." in desk.words
    desk.press(OK)
    assert "Which die is wrong?" in desk.words


def test_one_press_adds_a_late_die_that_was_read(table):
    desk = desk_at(table, ROLL)
    by_phone(table, [[6], [1]])
    late = {"reason": "late-die", "text": "A 4 came late.", "mended": [[6, 4], [1]]}
    table.set_status("tray", late)
    assert "A 4 came late." in desk.words
    desk.press(OK)
    assert [hand.faces for hand in table.view.last_throw.hands] == [[6, 4], [1]]


def test_a_photo_s_dice_are_shown_while_the_camera_has_a_fault(table):
    desk = desk_at(table, ROLL)
    table.set_fault("camera", "Unplugged.")
    desk.press(OK)
    table.set_status("tray", lying([6, 4], [], text="Now Guard.", photo=True))
    assert "6-4 v" in desk.words


# The menu


def test_the_board_is_corrected_from_the_menu(table):
    desk = desk_at(table, CHOICE)
    desk.press(MENU)
    desk.pick("Correct", "North")
    desk.press(NEXT, NEXT, OK)
    desk.pick("South")
    desk.press(NEXT, OK)
    desk.pick("Save 2 changes")
    assert (table.view.board["troops"], table.view.step) == ({"North": 5, "South": 1}, CHOICE + 1)
    assert "north, troops: 5 south, troops: 1" in desk.words.lower()


@pytest.mark.parametrize(("row", "north"), [("Save 1 change", 4), ("Change nothing", 3)])
def test_leaving_a_correction_that_is_not_saved_asks_what_to_do(table, row, north):
    desk = desk_at(table, CHOICE)
    desk.press(MENU)
    desk.pick("Correct", "North")
    desk.press(NEXT, OK, BACK)
    desk.pick(row)
    assert table.view.board["troops"]["North"] == north
    assert "Attack?" in desk.words


def test_an_older_game_is_resumed_from_the_menu(table):
    first = table.start("toy", ["Cy"]).saved_id
    desk = desk_at(table, CHOICE)
    desk.press(MENU)
    desk.pick("Game", "Resume")
    assert "Cy" in desk.words
    desk.press(OK)
    assert table.view.saved_id == first
    assert "Set up the board" in desk.words


def test_the_menu_explains_the_step_and_tells_what_happened(table):
    desk = desk_at(table, ROLL)
    desk.answer([[6], [1]])
    desk.press(MENU)
    desk.pick("Help", "What just happened")
    assert "6 against 1" in desk.words
    desk.press(BACK)
    desk.pick("Explain")
    desk.press(NEXT)
    assert "scores your stake" in desk.words


def test_shutting_down_is_asked_twice_and_then_takes_no_press(table):
    desk = desk_at(table, CHOICE)
    desk.press(MENU, PREVIOUS, OK, PREVIOUS, OK)
    assert ShutDown() not in desk.asked
    desk.press(OK, OK)
    assert desk.asked[-1] == ShutDown()
    assert desk.words.startswith("Shutting down")


# Faults


def test_a_fault_is_told_in_words_and_the_answer_goes_on(table):
    desk = desk_at(table, STAKE)
    desk.press(NEXT)
    table.set_fault("camera", "No camera answers. Check its cable.")
    assert "What is wrong OK› No camera answers. Check its cable." in desk.words
    desk.press(OK, OK)
    assert given(table) == "2"
    assert desk.look().note == "!50%"
    desk.press(MENU)
    desk.pick("The box", "What is wrong")
    assert "Check its cable." in desk.words


def test_a_fault_goes_when_it_is_mended_and_one_that_flickers_does_not_nag(table):
    desk = desk_at(table, STAKE)

    def interrupts(message, after):
        desk.now += after
        table.set_fault("camera", message)
        return desk.words.startswith("What is wrong")

    assert interrupts("Unplugged.", 1)
    assert not interrupts(None, 1)
    assert not interrupts("Unplugged.", 1)
    assert not interrupts(None, FAULT_PATIENCE * 2)
    assert interrupts("Unplugged.", FAULT_PATIENCE + 1)


def test_a_fault_does_not_cover_a_verdict(table):
    desk = desk_at(table, ROLL)
    by_phone(table, [[6], [1]])
    table.set_fault("camera", "No camera answers.")
    assert "Guard -1" in desk.words
    desk.press(OK)
    assert "No camera answers." in desk.words


def test_a_fault_at_the_start_waits_behind_the_join_code(table):
    desk = Desk(table)
    table.set_fault("camera", "No camera answers.")
    assert "KXTR" in desk.words
    desk.press(OK)
    assert "No camera answers." in desk.words


def test_a_step_that_cannot_be_saved_is_refused_and_can_be_given_again(table, monkeypatch):
    def full(*_):
        raise NotSaved("The disk is full.")

    desk = desk_at(table, ROLL)
    with monkeypatch.context() as patch:
        patch.setattr(table.store, "write", full)
        desk.answer([[6, 5, 4], [3, 2]])
    assert "The disk is full." in desk.words
    desk.press(OK, OK)
    assert given(table) == "6-5-4 v 3-2"


def test_a_question_of_the_box_itself_outlasts_a_new_game(table):
    desk = desk_at(table, CHOICE)
    desk.box.show(Reader("Join Home?", ()), desk.now)
    table.start("toy", ["Cy"])
    desk.press(MENU)
    assert "Join Home?" in desk.words
