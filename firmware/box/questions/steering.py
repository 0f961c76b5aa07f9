"""Steering a figure step by step, to where it stops or does something."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

from companion.kit.language import say, say_count
from companion.kit.prompts import Choice, Option, Stride, Walk
from firmware.box.layout import Line, Listed, Listing, Sheet
from firmware.box.questions.folding import choice, choices, folded, lights
from firmware.box.requests import Answer
from firmware.box.screens import Leave, Lit, Menu, Outcome, Row, Screen

STEP_BACK = ("step back",)
MOST_RETRACED = 8
ARROWS: dict[Stride, str] = {"forward": "↑", "right": "↷", "back": "↓", "left": "↶"}


def shortest_ways(walk: Walk) -> dict[str, tuple[Stride, ...]]:
    """To each stand in reach."""
    ways: dict[str, tuple[Stride, ...]] = {walk.start: ()}
    for stand in (queue := [walk.start]):
        for stride, there in walk.steps.get(stand, {}).items():
            if there not in ways and len(ways[stand]) < walk.points:
                ways[there] = (*ways[stand], stride)
                queue.append(there)
    return ways


def _in_short(way: Sequence[Stride]) -> str:
    """Such as "↑3 ↷ ↑"."""
    runs = ((ARROWS[stride], len([*run])) for stride, run in groupby(way))
    return " ".join(f"{arrow}{count}" if count > 1 else arrow for arrow, count in runs)


class Steering(Screen):
    """It opens on the suggestion. Previous lists the deeds in reach, and Next starts to steer.

    From then on Previous and Next turn the figure, OK steps forward, and Back takes back either.
    Holding OK lists what else can be done there. A step that spends the last point is the answer.
    """

    def __init__(self, prompt: Choice, walk: Walk, heading: Sheet) -> None:
        self._prompt, self._walk, self._heading = prompt, walk, heading
        self._options = {option.id: option for option in prompt.options}
        self._ways = shortest_ways(walk)
        default = self._options[prompt.default]
        self.suggestion = default if prompt.suggests and not default.drastic else None
        self.deeds: Menu | None = None
        """The list that is open in place of the suggestion."""
        self.trail: list[str] = []
        """Each stand so far. Empty until the steering starts."""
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

    def deeds_at(self, stand: str | None) -> list[Option]:
        """With no stand, all that are in reach."""
        deeds = (option for option in self._prompt.options if option.id not in self._ways)
        return [option for option in deeds if stand in (None, self.stand_of(option.id))]

    def stopping_at(self) -> str | None:
        """Where the figure stops if the turn is ended now, unless that is where it began.

        The first button of that gesture has already turned it, which does not count.
        """
        stand = self._before_turning or (self.trail[-1] if self.trail else None)
        return stand if stand in self._options else None

    # The screen

    def sheet(self) -> Sheet:
        if self.deeds:
            return self.deeds.sheet()
        if not self.trail:
            hint = Line(say("◂ actions     steer ▸"))
            heading = replace(self._heading, note=self._points(self._walk.start))
            if self.suggestion is None:
                return replace(heading, text=(*heading.text, hint))
            row = self._with_way(choice(self.suggestion))
            lit = Listing((Listed(row.label, row.note),), 0)
            return replace(heading, text=(*heading.text, hint), control=lit)
        stand = self.trail[-1]
        places = self._options[stand].places[:1] if stand in self._options else self._prompt.places
        where = Line(" ".join([*places[:1], _in_short(self._strides())]), "news")
        text = [where, Line(say("◂ left        right ▸")), Line(self._on_ok(stand), "chosen")]
        deeds = [deed.label for deed in self.deeds_at(stand) if deed.at]
        more = say("Hold OK: {deed}", deed=deeds[0]) if deeds else say("Hold OK: back or stop")
        if self.after(stand, "forward"):
            text.append(Line(more, "aside"))
        text += [line for line in self._heading.text if line.style == "aside"]
        return Sheet(self._heading.title, self._points(stand), tuple(text))

    def _strides(self) -> list[Stride]:
        return [
            next(stride for stride, there in self._walk.steps[stand].items() if there == after)
            for stand, after in pairwise(self.trail[-MOST_RETRACED - 1 :])
        ]

    def _points(self, stand: str) -> str:
        return say_count("{count} AP", "{count} AP", self.left_at(stand))

    def _on_ok(self, stand: str) -> str:
        if self.after(stand, "forward"):
            return say("OK: step forward")
        return say("OK: stop here") if self.is_final(stand) else say("OK: act, back or stop")

    def is_final(self, stand: str) -> bool:
        """Nothing is left to do there but stop."""
        return not self.left_at(stand) and stand in self._options and not self.deeds_at(stand)

    def _with_way(self, row: Row) -> Row:
        if row.key not in self._options:
            return row
        way = _in_short(self._ways.get(self.stand_of(str(row.key)), ()))
        return row._replace(note=f"{way} {row.note}".strip())

    def move(self, steps: int) -> None:
        if self.deeds:
            self.deeds.move(steps)
        elif self.trail:
            self._before_turning = self.trail[-1]
            if there := self.after(self.trail[-1], "right" if steps > 0 else "left"):
                self.trail.append(there)
        elif steps > 0 or not self.deeds_at(None):
            self.trail = [self._walk.start]
        else:
            rows = [*map(self._with_way, choices(folded(self.deeds_at(None))))]
            self.deeds = Menu(Sheet(self._heading.title, self._points(self._walk.start)), rows)

    def ok(self) -> Outcome:
        if self.deeds:
            return self.deeds.ok()
        if not self.trail:
            return Answer(self.suggestion.id) if self.suggestion else None
        self._before_turning, stand = None, self.trail[-1]
        if there := self.after(stand, "forward"):
            return self._step(there)
        return Answer(stand) if self.is_final(stand) else self._list_at(stand, None)

    def _step(self, there: str) -> Answer | None:
        if self.is_final(there):
            return Answer(there)
        self.trail.append(there)
        return None

    def held(self) -> Screen | None:
        return self._list_at(self.trail[-1], STEP_BACK) if self.trail else None

    def _list_at(self, stand: str, start: Hashable) -> Screen | None:
        deeds = self.deeds_at(stand)
        rows = choices(folded([deed for deed in deeds if deed.at]))
        if behind := self.after(stand, "back"):
            rows.append(Row(STEP_BACK, say("Step back"), partial(self._step_back_to, behind)))
        if stand in self._options:
            rows.append(choice(self._options[stand])._replace(label=say("Stop here"), note=""))
        rows += choices(folded([deed for deed in deeds if not deed.at]))
        return Menu(Sheet(self._heading.title, self._points(stand)), rows, start) if rows else None

    def _step_back_to(self, there: str) -> Outcome:
        self._before_turning = None
        return self._step(there) or Leave.CLOSE

    def step_back(self) -> bool:
        if len(self.trail) <= 1:
            return False
        self.trail, self._before_turning = self.trail[:-1], None
        return True

    def lit(self, outer: Lit) -> Lit:
        if self.deeds:
            return self.deeds.lit(outer)
        option = self._options.get(self.trail[-1]) if self.trail else None
        return lights(option) if option else outer
