"""A step's scenes, and how far the table has come with them."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from msgspec.structs import replace

from companion.kit.errors import Refused
from companion.kit.events import Log, Thrown
from companion.kit.game import Game
from companion.kit.language import say
from companion.kit.ledger import Checks, Ledger, together
from companion.kit.news import Weight
from companion.kit.orders import Deed, Order
from companion.kit.prompts import Item
from companion.kit.state import State
from companion.play.scenes import Line, check_lines, in_threes, order_lines, parts_of, rechecks_in
from companion.play.teaching import lesson_scenes
from companion.play.telling import RealDice, scene_of
from companion.play.view import Scene


@dataclass(frozen=True)
class Owed:
    ledger: Ledger
    scenes: list[Scene]
    if_not_done: list[Checks]
    """For each scene."""
    is_over: bool = False
    """Nothing is asked after a result, but an undo still finds what was not done."""

    @classmethod
    def for_step(
        cls,
        game: Game[Any],
        state: State,
        log: Log,
        ledger: Ledger,
        dice: RealDice = (),
        step: int = 0,
        heard: Collection[str] = (),
    ) -> Self:
        """The scenes of the step's own log."""
        told: list[tuple[Scene, Sequence[Line]]] = []
        heard, parts = [*heard], parts_of(log)
        for number, part in enumerate(parts):
            told += _lessons(game, state, part, last=False)
            lines = order_lines(game, state, part)
            scene = scene_of(game, dice, part, step, heard)
            if any(isinstance(event, Thrown) for event in part):
                dice = ()
            is_news = number or any(game.news(event).weight >= Weight.NOTABLE for event in part)
            if lines or scene.throw or (scene.headline and is_news):
                told.append((scene, lines))
                heard += scene.bulletin
        checks = check_lines(game, state, replace(rechecks_in(log), deeds=()), {})
        told += [(Scene(()), lines) for lines in in_threes(checks)]
        told += _lessons(game, state, log, last=True)
        is_worth_telling = len(parts) > 1 or any(lines for _, lines in told)
        return cls._of(state, ledger, told if is_worth_telling else [])

    @classmethod
    def for_checks(
        cls, game: Game[Any], state: State, ledger: Ledger, effects: Mapping[Deed, Sequence[Order]]
    ) -> Self:
        lines = check_lines(game, state, ledger.checks or Checks(), effects)
        return cls._of(state, ledger, [(Scene(()), each) for each in in_threes(lines)])

    @classmethod
    def _of(cls, state: State, ledger: Ledger, told: list[tuple[Scene, Sequence[Line]]]) -> Self:
        scenes = [
            replace(scene, lines=tuple(replace(line.item, scene=number) for line in lines))
            for number, (scene, lines) in enumerate(told)
        ]
        if_not_done = [together(line.if_not_done for line in lines) for _, lines in told]
        return cls(ledger, scenes, if_not_done, is_over=state.result is not None)

    @property
    def done(self) -> int:
        return len(self.scenes) if self.is_over else self.ledger.done

    @property
    def checklist(self) -> tuple[Item, ...]:
        return tuple(line for scene in self.scenes[self.done :] for line in scene.lines)

    @property
    def has_work(self) -> bool:
        """Whether more is owed than lessons to read."""
        return any(self.if_not_done[self.done :])

    @property
    def holds_up_dice(self) -> bool:
        return not all(
            line.orders and not line.deed and all(order.verdict for order in line.orders)
            for line in self.checklist
        )

    @property
    def heading(self) -> str:
        if self.ledger.again:
            return say("Skip what you have done")
        if self.ledger.checks is None:
            return ""
        return say("Set up the board") if self.ledger.checks.set_up else say("Check the board")

    @property
    def in_doubt(self) -> Checks:
        """What is owed, and the last Next's screen, as that press may have come too soon."""
        first = self.ledger.done if self.ledger.before_next is None else self.ledger.before_next
        return together(self.if_not_done[first:])

    def after_next(self, through: int) -> Self:
        """Scenes that are done stay so, which lets two phones press at once."""
        if not 0 <= through < len(self.scenes):
            raise Refused(say("There is no such scene. Look at the table again."))
        if through < self.done:
            return self
        ledger = Ledger(self.ledger.checks, through + 1, before_next=self.ledger.done)
        return dataclasses.replace(self, ledger=ledger)

    def before_next(self) -> Self | None:
        """None unless the last thing that the table did was to press Next."""
        if self.ledger.before_next is None:
            return None
        ledger = Ledger(self.ledger.checks, self.ledger.before_next, again=True)
        return dataclasses.replace(self, ledger=ledger)


def _lessons(game: Game[Any], state: State, log: Log, last: bool) -> list[tuple[Scene, list[Line]]]:
    scenes = lesson_scenes(game, state, log, last)
    return [(scene, [Line(line, Checks()) for line in scene.lines]) for scene in scenes]
