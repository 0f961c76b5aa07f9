"""Steering a figure step by step, to where it stops or does something."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, takewhile

from companion.kit.language import say, say_count
from companion.kit.prompts import Choice, Option, Stride, Walk
from firmware.box.layout import Line, Sheet
from firmware.box.questions.folding import choice, choices, folded, lights, suggested
from firmware.box.questions.ways import ways_from
from firmware.box.requests import Answer
from firmware.box.screens import UNLIT, Leave, Lit, Menu, Outcome, Row, Screen

STEP_BACK = ("step back",)
ARROWS: dict[Stride, str] = {"forward": "↑", "right": "↷", "back": "↓", "left": "↶"}


def shortest_ways(walk: Walk) -> dict[str, tuple[Stride, ...]]:
    """To each stand in reach."""
    ways = ways_from(walk.start, lambda stand: walk.steps.get(stand, {}))
    return dict(takewhile(lambda found: len(found[1]) <= walk.points, ways))


def _in_short(way: Sequence[Stride]) -> str:
    """Such as "↑3 ↷ ↑"."""
    runs = ((ARROWS[stride], len([*run])) for stride, run in groupby(way))
    return " ".join(f"{arrow}{count}" if count > 1 else arrow for arrow, count in runs)


class Steering(Screen):
    """Previous and Next turn the figure, OK steps forward, and Back takes back either.

    Holding OK lists what else can be done: from the start, the suggestion and every deed in reach.
    A step that spends the last point is the answer.
    """

    def __init__(self, prompt: Choice, walk: Walk, heading: Sheet) -> None:
        self._walk, self._heading = walk, heading
        self._options = {option.id: option for option in prompt.options}
        self._ways = shortest_ways(walk)
        self.suggestion = suggested(prompt)
        self.trail = [walk.start]
        """Each stand so far."""
        self._before_turning: str | None = None

    # The ground

    def stand_of(self, option_id: str) -> str:
        """Where the figure is when this option is given."""
        return (
            option_id
            if option_id in self._ways
            else self._options[option_id].at or self._walk.start
        )

    def left_at(self, stand: str) -> int:
        return self._walk.points - len(self._ways[stand])

    def after(self, stand: str, stride: Stride) -> str | None:
        there = self._walk.steps.get(stand, {}).get(stride)
        is_spent = stride in ("forward", "back") and not self.left_at(stand)
        return there if there in self._ways and not is_spent else None

    def _deeds_at(self, stand: str) -> list[Option]:
        """From the start, all that are in reach."""
        deeds = (option for option in self._options.values() if option.id not in self._ways)
        return [deed for deed in deeds if stand in (self._walk.start, deed.at)]

    def is_final(self, stand: str) -> bool:
        """Nothing is left to do there but stop."""
        return not self.left_at(stand) and stand in self._options and not self._deeds_at(stand)

    def stopping_at(self) -> str | None:
        """Where the figure stops if the turn is ended now, unless that is where it began.

        The first button of that gesture has already turned it, which does not count.
        """
        stand = self._before_turning or self.trail[-1]
        return stand if stand in self._options else None

    # The screen

    def sheet(self) -> Sheet:
        stand = self.trail[-1]
        asked = [line for line in self._heading.text if line.style != "aside"]
        asides = [line for line in self._heading.text if line.style == "aside"]
        if stand in self._options:
            asked = [Line(self._options[stand].label, "news")]
        if first := self._first_at(stand):
            deed = f"{first.label} {self._way(stand, first.id)}".strip()
            is_tip = stand == self._walk.start
            hint = say("Tip: {deed}", deed=deed) if is_tip else say("Hold OK: {deed}", deed=deed)
            asides.insert(0, Line(hint, "aside"))
        text = *asked, Line(self._keys(stand), "chosen"), *asides
        return replace(self._heading, note=self._points(stand), text=text)

    def _points(self, stand: str) -> str:
        return say_count("{count} AP", "{count} AP", self.left_at(stand))

    def _keys(self, stand: str) -> str:
        if self.after(stand, "forward"):
            return say("◂ turn ▸     OK: step")
        return (
            say("◂ turn ▸     OK: stop") if self.is_final(stand) else say("◂ turn ▸     OK: more")
        )

    def _way(self, stand: str, option_id: str) -> str:
        """Only from the start is anything offered that is not at hand."""
        return _in_short(self._ways[self.stand_of(option_id)]) if stand == self._walk.start else ""

    def _first_at(self, stand: str) -> Option | None:
        """What heads the list there."""
        if stand == self._walk.start:
            return self.suggestion
        safe = (deed for deed in self._deeds_at(stand) if not deed.drastic)
        return min(safe, key=lambda deed: deed.rare, default=None)

    def move(self, steps: int) -> None:
        self._before_turning = self.trail[-1]
        if there := self.after(self.trail[-1], "right" if steps > 0 else "left"):
            self.trail.append(there)

    def ok(self) -> Outcome:
        self._before_turning, stand = None, self.trail[-1]
        if there := self.after(stand, "forward"):
            return self._step(there)
        return Answer(stand) if self.is_final(stand) else self.held()

    def _step(self, there: str) -> Answer | None:
        if self.is_final(there):
            return Answer(there)
        self.trail.append(there)
        return None

    @property
    def has_a_list(self) -> bool:
        return True

    def held(self) -> Outcome:
        stand = self.trail[-1]
        first = self._first_at(stand)
        rows = [choice(first)] if first else []
        if behind := self.after(stand, "back"):
            rows.append(Row(STEP_BACK, say("Step back"), partial(self._step_back_to, behind)))
        if stand in self._options:
            rows.append(choice(self._options[stand])._replace(label=say("Stop here")))
        is_backing = stand in (self.after(last, "back") for last in self.trail[-2:-1])
        start = STEP_BACK if is_backing else None if rows else UNLIT
        rows += choices(folded([deed for deed in self._deeds_at(stand) if deed is not first]))
        rows = [
            row._replace(note=f"{self._way(stand, str(row.key))} {row.note}".strip())
            if row.key in self._options
            else row
            for row in rows
        ]
        heading = Sheet(self._heading.title, self._points(stand))
        return Menu(heading, rows, start) if rows else None

    def _step_back_to(self, there: str) -> Outcome:
        self._before_turning = None
        return self._step(there) or Leave.CLOSE

    def step_back(self) -> bool:
        if len(self.trail) == 1:
            return False
        self.trail, self._before_turning = self.trail[:-1], None
        return True

    def lit(self, outer: Lit) -> Lit:
        option = self._options.get(self.trail[-1])
        return lights(option) if option else outer
