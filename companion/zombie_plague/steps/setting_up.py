"""All that the table must do before anybody is placed."""

from collections.abc import Iterator

from companion.kit.events import Log
from companion.kit.orders import NewScene, Order, task
from companion.kit.state import Step
from companion.zombie_plague.orders import BARRICADE, in_parts
from companion.zombie_plague.rules.squares import edge_name, square_at, square_name
from companion.zombie_plague.state import ZOMBIES_A_HUMAN, Plague
from companion.zombie_plague.steps.horde_scenes import LINES_IN_A_SCENE
from companion.zombie_plague.texts import orders as texts

SPARE_ZOMBIES = 2
"""For the cards that bring one. Each human may become one more."""
IN_THE_PRINT_PACK = 24


def figures_to_number(humans: int, how_boring: bool) -> int:
    return IN_THE_PRINT_PACK if how_boring else (ZOMBIES_A_HUMAN + 1) * humans + SPARE_ZOMBIES


class LayOut(Step[Plague, None], tag="LayOut"):
    is_owners: bool
    """The board is from the owner's file."""

    def play(self, state: Plague, value: None, log: Log) -> None:
        state.numbered = figures_to_number(len(state.humans), state.rules.how_boring)
        for number, part in enumerate(in_parts([*self.tasks(state)], LINES_IN_A_SCENE)):
            log += [NewScene(), *part] if number else part
        if state.barricades:
            log += [NewScene(), *(Order("add", BARRICADE, edge_name(e)) for e in state.barricades)]

    def tasks(self, state: Plague) -> Iterator[Order]:
        house, printed = state.house, texts.printed_already()
        letter = square_name(square_at(house.columns, 1))[0]
        yield task(texts.lay_out_own(house.name) if self.is_owners else texts.lay_out())
        yield Order("task", says=texts.mark_squares(letter, house.rows), reason=printed)
        yield Order("task", says=texts.number_zombies(state.numbered), reason=printed)
        yield task(texts.have_at_hand(len(house.openings)))
        if state.rules.cards == "real":
            yield task(texts.shuffle(state.rules.sheets))
        if state.rules.goal == "nightfall":
            yield task(texts.all_have_bats())
