import threading

from companion.play.table import Table
from firmware.box import loop
from firmware.parts import Press
from tests.firmware.box_pins import served
from tests.toy_game import TOY, Toy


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
            for press in Press.OK, Press.OK, Press.NEXT:  # The join code, Carry on, End turn.
                box.loop.deliver(press)
            box.loop.deliver(Press.OK)
            wait_until(table, lambda view: view.thinking)
            box.loop.deliver(Press.BACK)
            wait_until(table, lambda view: not view.thinking)
            thought.set()
            box.loop.settle()
            assert (table.view.step, table.view.prompt) == (before.step, before.prompt)
            assert "Attack?" in box.loop.page.words()


def test_long_news_takes_turns_on_the_glass(table, monkeypatch):
    monkeypatch.setattr(loop, "PAGE_SECONDS", 0.05)
    with served(table) as box:
        table.start("toy", ["Wolfeschlegelsteinhausen"], seed=1)
        for value in None, {"North": 3}, "attack", 1, [[6, 1], [2, 2]]:
            table.answer(table.view.revision, value)
        page = None
        for words in "Guard -1", "North raided", "Guard -1":
            pages = (page := box.loop.next_page(page, 10) for _ in range(20))
            assert any(words in each.words() for each in pages)
