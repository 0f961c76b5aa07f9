import threading

import pytest

from companion.play.table import Table
from firmware.box import loop, model
from firmware.box.requests import Call
from firmware.box.screens import Reader
from firmware.parts import Press
from tests.firmware.box_pins import served
from tests.toy_game import TOY, Toy


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(model, "REACTION", 0)


def test_back_takes_back_the_press_that_set_shambler_thinking(tmp_path):
    thought = threading.Event()

    class Slow(Toy):
        def think(self, state, prompt):
            thought.wait(20)
            return TOY.think(state, prompt)

    def wait_until(table, is_so):
        while not is_so(view := table.view):
            assert table.wait(view.serial, 20).serial > view.serial

    with Table(tmp_path, {"toy": Slow()}) as table:
        table.start("toy", ["Ann"])
        for value in None, {"North": 3}:
            before = table.answer(table.view.revision, value)
        with served(table) as box:
            for press in Press.OK, Press.OK, Press.NEXT:  # The join code, Play on, End turn.
                box.loop.deliver(press)
            box.loop.deliver(Press.OK)
            wait_until(table, lambda view: view.thinking)
            box.loop.deliver(Press.BACK)
            wait_until(table, lambda view: not view.thinking)
            thought.set()
            box.loop.settle()
            assert (table.view.step, table.view.prompt) == (before.step, before.prompt)
            assert "Attack?" in box.loop.page.words()


def test_phones_are_told_the_row_that_is_lit_and_that_is_no_step(table):
    table.start("toy", ["Ann"])
    before = table.answer(table.view.revision, None)
    with served(table) as box:

        def after(*presses):
            for press in presses:
                box.loop.deliver(press)
                box.loop.settle()
            return table.view.status.get("lit")

        assert after(Press.OK, Press.OK) is None
        assert after(Press.PREVIOUS)["option"] == "South"
        lit = after(Press.OK, Press.PREVIOUS)
        assert (lit["option"], lit["number"], lit["revision"]) == ("South", 2, before.revision)
        assert after(Press.OK)["counts"] == {"South": 2}
        assert after(Press.MENU) is None
        assert (table.view.revision, table.view.step) == (before.revision, before.step)


def test_a_press_that_hangs_makes_the_loop_unhealthy(table):
    hanging, release = threading.Event(), threading.Event()
    with served(table) as box:
        assert box.loop.is_healthy()
        hang = Call(lambda: (hanging.set(), release.wait(20)))
        box.loop.show(Reader("Wait", (), lambda: hang))
        box.loop.deliver(Press.OK)
        assert hanging.wait(20)
        box.loop._pressed_at -= loop.STUCK_SECONDS
        box.loop._thought_at -= loop.STUCK_SECONDS
        assert not box.loop.is_healthy()
        release.set()
        box.loop.settle()
        assert box.loop.is_healthy()
