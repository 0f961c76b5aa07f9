"""Steering a figure step by step, to where it stops or does something."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from companion.kit.language import marked, say, say_count, translated
from companion.kit.prompts import Choice, Stride, Walk
from firmware.box.layout import Line, Sheet
from firmware.box.questions.folding import choice, choices, folded, lights
from firmware.box.requests import Answer
from firmware.box.screens import UNLIT, Lit, Outcome, Picker, Row

SUGGESTED = ("suggested",)

STRIDES: dict[Stride, tuple[str, str]] = {
    "forward": ("↑", marked("Step forward")),
    "right": ("↷", marked("Turn right")),
    "back": ("↓", marked("Step back")),
    "left": ("↶", marked("Turn left")),
}

Way = tuple[tuple[Stride, str], ...]
"""Each stride, with the stand that it leads to."""


def shortest_ways(walk: Walk) -> dict[str, Way]:
    ways: dict[str, Way] = {walk.start: ()}
    for stand in (queue := [walk.start]):
        for stride, there in walk.steps.get(stand, {}).items():
            if there not in ways and len(ways[stand]) < walk.points:
                ways[there] = (*ways[stand], (stride, there))
                queue.append(there)
    return ways


def _in_short(way: Way) -> str:
    """Such as "↑3 ↷ ↑"."""
    runs = ((STRIDES[stride][0], len([*run])) for stride, run in groupby(s for s, _ in way))
    return " ".join(f"{arrow}{count}" if count > 1 else arrow for arrow, count in runs)


class Steering(Picker):
    """The rows keep their places: a step forward is lit, Next turns right and Previous left.

    The step that spends the last point sends the answer. Back takes back a step.
    """

    def __init__(self, prompt: Choice, walk: Walk, heading: Sheet) -> None:
        super().__init__()
        self._prompt, self._walk, self._heading = prompt, walk, heading
        self._options = {option.id: option for option in prompt.options}
        self._ways = shortest_ways(walk)
        self.way: Way = ()

    @property
    def stand(self) -> str:
        return self.way[-1][1] if self.way else self._walk.start

    def heading(self) -> Sheet:
        left = self._walk.points - len(self.way)
        heading = replace(self._heading, note=say_count("{count} AP", "{count} AP", left))
        if not self.way:
            return heading
        places = self._options[self.stand].places[:1] if self.stand in self._options else ()
        return replace(heading, text=(Line(" ".join([_in_short(self.way), *places]), "news"),))

    def likely(self) -> Hashable:
        if self.way:
            return ("back",) if self.way[-1][0] == "back" else ("forward",)
        default = self._options[self._prompt.default]
        return SUGGESTED if self._prompt.suggests and not default.drastic else UNLIT

    def stand_of(self, option_id: str) -> str:
        """Where the figure is when this option is given."""
        return (
            option_id
            if option_id in self._ways
            else self._options[option_id].at or self._walk.start
        )

    def onward(self) -> dict[Stride, str]:
        """The steps that waste no point."""
        steps = self._walk.steps.get(self.stand, {}).items()
        return {s: there for s, there in steps if len(self._ways.get(there, ())) > len(self.way)}

    def rows(self) -> Sequence[Row]:
        onward = {stride: self._stride(stride, there) for stride, there in self.onward().items()}
        first = [onward[stride] for stride in STRIDES if stride in onward.keys() - {"back", "left"}]
        last = [onward[stride] for stride in STRIDES if stride in onward.keys() & {"back", "left"}]
        return [*self._suggestion(), *first, *self._here(), *last]

    def _suggestion(self) -> list[Row]:
        if self.way or self.likely() == UNLIT:
            return []
        option = self._options[self._prompt.default]
        way = self._ways.get(self.stand_of(option.id), ())
        row = choice(option)
        return [row._replace(key=SUGGESTED, note=f"{_in_short(way)} {row.note}".strip())]

    def _here(self) -> list[Row]:
        """What can be done where the figure has got to."""
        deeds = [
            option
            for option in self._prompt.options
            if option.id not in self._ways and self.stand_of(option.id) == self.stand
        ]
        rows = choices(folded(deeds))
        if self.way and self.stand in self._options:
            rows.append(choice(self._options[self.stand])._replace(label=say("Stop here"), note=""))
        return rows

    def _stride(self, stride: Stride, there: str) -> Row:
        arrow, label = STRIDES[stride]
        lit = lights(self._options[there]) if there in self._options else Lit()
        go = partial(self._go, stride, there)
        return Row((stride,), f"{arrow} {translated(label)}", go, lights=lit)

    def _go(self, stride: Stride, there: str) -> Outcome:
        is_spent = len(self.way) + 1 == self._walk.points
        has_deeds = any(option.at == there for option in self._prompt.options)
        if is_spent and there in self._options and not has_deeds:
            return Answer(there)
        self.way, self._key = (*self.way, (stride, there)), None
        return None

    def step_back(self) -> bool:
        had, self.way = self.way, self.way[:-1]
        if had:
            self._key = None
        return bool(had)
