"""Placing pieces one at a time on a drawing of the board."""

from dataclasses import replace

from companion.kit.language import say, say_count
from companion.kit.prompts import Allocate, Grid
from firmware.box.layout import LINES, Listed, Listing, Sheet, Squares
from firmware.box.questions.allocate import suggestion
from firmware.box.requests import Answer
from firmware.box.screens import Lit, Outcome, Screen

MOST_COLUMNS = 10


def can_draw_grid(prompt: Allocate) -> bool:
    """Only a fixed number of pieces, as the last one sends the answer."""
    grid = prompt.grid
    if grid is None or prompt.min != prompt.max:
        return False
    return len(grid.rows) <= LINES and len(grid.rows[0]) <= MOST_COLUMNS


class Placing(Screen):
    """It opens on the suggestion, and Previous or Next leaves that for the drawing.

    There Next goes to the right and Previous up, each wrapping round. OK puts a piece on, and Back
    takes the last one off. Where only one column can take any, Next goes down.
    """

    def __init__(self, prompt: Allocate, grid: Grid, heading: Sheet) -> None:
        self._prompt, self._grid, self._heading = prompt, grid, heading
        by_place = {option.places[0]: option for option in prompt.options}
        self.options = {
            (row, column): by_place[place]
            for row, places in enumerate(grid.rows)
            for column, place in enumerate(places)
            if place in by_place
        }
        self._rows = sorted({row for row, _ in self.options})
        self._columns = sorted({column for _, column in self.options})
        self.at: tuple[int, int] | None = None
        self._placed: list[str] = []

    @property
    def _counts(self) -> dict[str, int]:
        return {id_: self._placed.count(id_) for id_ in self._placed}

    def sheet(self) -> Sheet:
        if self.at is None:
            own = Listed(say("◂ or ▸: pick places"))
            if not self._prompt.suggests:
                return replace(self._heading, control=Listing((own,), None))
            rows = Listed(suggestion(self._prompt)), own
            return replace(self._heading, control=Listing(rows, 0))
        letters = tuple(
            "".join(self._letter(row, column) for column in range(len(places)))
            for row, places in enumerate(self._grid.rows)
        )
        key = "◂ ↑", "▸ →" if len(self._columns) > 1 else "▸ ↓", "", say("OK"), "+1"
        left = self._prompt.max - len(self._placed)
        return Sheet(
            self.options[self.at].label if self.at in self.options else "",
            say_count("{count} left", "{count} left", left),
            control=Squares(letters, self.at, key),
        )

    def _letter(self, row: int, column: int) -> str:
        place, option = self._grid.rows[row][column], self.options.get((row, column))
        count = self._grid.ours.get(place, 0) + (self._placed.count(option.id) if option else 0)
        if self._grid.theirs.get(place):
            return "x"
        return str(min(count, 9)) if count else "·" if place else " "

    def after(self, at: tuple[int, int] | None, step: int) -> tuple[int, int]:
        """Where one press leads."""
        if at is None:
            return self._rows[0 if step > 0 else -1], self._columns[0]
        row, column = at
        if step < 0 or len(self._columns) == 1:
            return self._rows[(self._rows.index(row) + step) % len(self._rows)], column
        return row, self._columns[(self._columns.index(column) + 1) % len(self._columns)]

    def move(self, steps: int) -> None:
        self.at = self.after(self.at, steps)

    def ok(self) -> Outcome:
        if self.at is None:
            return Answer(self._prompt.default) if self._prompt.suggests else None
        option = self.options.get(self.at)
        if option is None or self._placed.count(option.id) == option.max:
            return None
        self._placed.append(option.id)
        if len(self._placed) < self._prompt.max:
            return None
        answer = Answer(self._counts)
        self._placed.pop()  # If the table refuses it, OK can be pressed again.
        return answer

    def step_back(self) -> bool:
        if not self._placed:
            return False
        last = self._placed.pop()
        self.at = next(at for at, option in self.options.items() if option.id == last)
        return True

    def lit(self, outer: Lit) -> Lit:
        if self.at is None:
            return outer
        option, place = self.options.get(self.at), self._grid.rows[self.at[0]][self.at[1]]
        return Lit(option.id if option else "", places=(place,), counts=self._counts)
