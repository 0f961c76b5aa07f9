"""The real gpiozero, over a fake lgpio and over its own mock pins."""

import contextlib
import queue
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.drivers import buttons, gestures
from firmware.drivers.buzzer import Sound
from firmware.drivers.gestures import Switch
from firmware.drivers.hardware import Hardware
from firmware.parts import Press
from firmware.settings import BuzzerSettings, Settings
from tests.firmware.fakes.pi import eventually

PREVIOUS, NEXT, OK, BACK, BUZZER = 5, 6, 17, 27, 22


@pytest.fixture
def presses():
    return queue.SimpleQueue()


@pytest.fixture
def open_hardware(presses):
    with contextlib.ExitStack() as stack:
        yield lambda deliver=presses.put, **sections: stack.enter_context(
            contextlib.closing(Hardware(Settings(**sections), deliver))
        )


def meant(press, flips, until=30):
    """The presses from a switch that flips at each of these seconds, starting open."""
    switch, flips, presses = Switch(press), list(flips), []
    while (now := min([switch.due(), *flips[:1]])) < until:
        if flips and now == flips[0]:
            switch.closed = not switch.closed
            flips.pop(0)
        presses.append(switch.advance(now))
    return [press for press in presses if press]


def test_next_repeats_ten_times_a_second_once_held():
    assert meant(Press.NEXT, [0, 0.3]) == [Press.NEXT]
    assert meant(Press.NEXT, [0, 1.35]) == [Press.NEXT] * 11


def test_holding_back_opens_the_status_and_does_not_undo():
    assert meant(Press.BACK, [0, 0.2]) == [Press.BACK]
    assert meant(Press.BACK, [0, 5]) == [Press.STATUS]


def test_holding_ok_opens_the_menu_and_does_not_answer():
    assert meant(Press.OK, [0, 0.2]) == [Press.OK]
    assert meant(Press.OK, [0, 2]) == [Press.MENU]


def test_a_stuck_button_falls_silent():
    assert meant(Press.NEXT, [0], until=600) == meant(Press.NEXT, [0], until=16)
    assert meant(Press.OK, [0, 20, 21, 21.1]) == [Press.MENU, Press.OK]


chatter = st.lists(st.floats(0.0001, 0.005), max_size=8).map(lambda gaps: gaps[len(gaps) % 2 :])
"""Up to 40 ms of it."""


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from(list(buttons.LABELS)), st.lists(st.tuples(chatter, chatter), max_size=4))
def test_however_a_button_bounces_each_tap_counts_once(press, taps):
    flips = [
        tap * 0.2 + edge * 0.1 + sum(gaps[:count])
        for tap, edges in enumerate(taps)
        for edge, gaps in enumerate(edges)
        for count in range(len(gaps) + 1)
    ]

    assert meant(press, flips) == [press] * len(taps)


@pytest.mark.parametrize("press", list(buttons.LABELS))
def test_thirty_taps_that_chatter_for_40_ms_are_thirty_presses(press):
    edges = [tap * 0.3 + half * 0.15 for tap in range(30) for half in (0, 1)]
    flips = [edge + after for edge in edges for after in (0, 0.01, 0.015, 0.019, 0.04)]

    assert meant(press, flips) == [press] * 30


def test_previous_and_next_together_end_the_turn_and_neither_repeats(pi, open_hardware, presses):
    open_hardware()
    pi.gpio.ground(PREVIOUS)
    pi.gpio.ground(NEXT)
    pi.gpio.await_reads(NEXT, 35)

    assert [presses.get(timeout=5) for _ in range(2)][1] is Press.END_TURN
    assert presses.empty()


def test_the_header_is_found_by_its_label_and_each_button_by_its_pin(pi, open_hardware, presses):
    hardware = open_hardware()
    for pin in (PREVIOUS, NEXT, OK, BACK):
        pi.gpio.tap(pin)

    assert [presses.get(timeout=5) for _ in range(4)] == list(buttons.LABELS)
    assert pi.gpio.open_chips == [13]
    assert hardware.faults() == {}


def test_off_a_pi_a_page_presses_the_mock_pins(open_hardware, presses):
    hardware = open_hardware()
    hardware.buttons.tap(Press.OK)
    hardware.buttons.tap(Press.OK)
    hardware.buttons.tap(Press.MENU)
    hardware.buttons.tap(Press.END_TURN)

    assert not hardware.real
    assert [presses.get(timeout=5) for _ in range(5)] == [
        *(Press.OK, Press.OK, Press.MENU, Press.PREVIOUS, Press.END_TURN)
    ]


def test_a_callback_that_raises_costs_one_press_and_no_more(pi, open_hardware, presses):
    def deliver(press):
        if press is Press.BACK:
            raise OSError("the screen failed")
        presses.put(press)

    open_hardware(deliver)
    pi.gpio.tap(BACK)
    pi.gpio.ground(NEXT)

    assert [presses.get(timeout=5) for _ in range(2)] == [Press.NEXT] * 2


def test_idle_buttons_never_set_lgpio_polling(pi, open_hardware):
    open_hardware()
    pi.gpio.await_reads(OK, 4)

    assert pi.gpio.wakes == 0


def test_a_spike_on_a_wire_is_no_press(pi, open_hardware, presses):
    open_hardware()
    pi.gpio.spikes.add(BACK)
    pi.gpio.await_reads(BACK, 4)
    pi.gpio.tap(OK)

    assert presses.get(timeout=5) is Press.OK


def test_pins_that_fail_in_play_are_read_again(pi, open_hardware, presses):
    hardware = open_hardware()
    pi.gpio.busy.add(OK)
    eventually(hardware.faults)

    pi.gpio.busy.clear()
    eventually(lambda: not hardware.faults())
    pi.gpio.tap(NEXT)
    assert presses.get(timeout=5) is Press.NEXT


def test_a_stuck_button_is_named_and_the_others_work(pi, open_hardware, presses, monkeypatch):
    monkeypatch.setattr(gestures, "STUCK_AFTER", 0.3)
    hardware = open_hardware()
    pi.gpio.ground(NEXT)

    assert "Next button is stuck" in eventually(lambda: hardware.buttons.fault)
    pi.gpio.tap(BACK)
    assert [presses.get(timeout=5) for _ in range(2)] == [Press.NEXT, Press.BACK]
    pi.gpio.ground(NEXT, closed=False)
    eventually(lambda: not hardware.faults())


def test_a_button_that_is_down_at_the_start_is_stuck_and_not_a_press(pi, open_hardware, presses):
    pi.gpio.ground(OK)
    hardware = open_hardware()
    assert "GPIO 17" in hardware.buttons.fault

    pi.gpio.ground(OK, closed=False)
    eventually(lambda: not hardware.faults())
    assert presses.empty()


def test_a_pin_that_another_program_has_is_taken_once_free(pi, open_hardware, presses, monkeypatch):
    monkeypatch.setattr(buttons, "RETRY", 0.01)
    pi.gpio.busy.add(OK)
    hardware = open_hardware()
    assert "change buttons.ok" in hardware.faults()["buttons"]

    pi.gpio.busy.clear()
    eventually(lambda: not hardware.faults())
    pi.gpio.tap(OK)
    assert presses.get(timeout=5) is Press.OK


def test_pins_that_cannot_be_had_name_the_cure(pi, open_hardware, monkeypatch):
    pi.gpio.labels[13] = "something-else"
    assert "label" in open_hardware().buttons.fault
    pi.gpio.barred = True
    assert "gpio group" in open_hardware().buttons.fault
    monkeypatch.setitem(sys.modules, "lgpio", sys)
    assert "pip's lgpio is empty" in open_hardware().buttons.fault
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "apt install python3-lgpio" in open_hardware().buttons.fault


def test_an_active_buzzer_beeps_twice_for_a_doubtful_die(pi, open_hardware):
    hardware = open_hardware(buzzer=BuzzerSettings("active"))
    pi.gpio.outputs.clear()

    hardware.buzzer.play(Sound.DOUBT)

    eventually(lambda: pi.gpio.outputs == [(BUZZER, 1), (BUZZER, 0)] * 2)


def test_a_passive_buzzer_plays_a_note_and_leaves_its_pin_low(pi, open_hardware):
    open_hardware(buzzer=BuzzerSettings("passive")).buzzer.play(Sound.TAKEN)

    eventually(lambda: (BUZZER, 880, 50) in pi.gpio.outputs and pi.gpio.levels[BUZZER] == 0)


def test_a_buzzer_whose_pin_is_busy_says_so_and_recovers(pi, open_hardware):
    pi.gpio.busy.add(BUZZER)
    hardware = open_hardware(buzzer=BuzzerSettings("active"))
    assert list(hardware.faults()) == ["buzzer"]

    pi.gpio.busy.clear()
    hardware.buzzer.play()

    eventually(lambda: not hardware.faults())
