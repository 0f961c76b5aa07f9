"""All that the table must do before the first turn."""

from collections.abc import Iterator

from companion.kit.prompts import Item
from companion.kit.words import counted
from companion.zombie_plague.rules.squares import square_at, square_name
from companion.zombie_plague.state import ZOMBIES_A_HUMAN, Plague

SPARE_ZOMBIES = 2
"""For bonus zombies. Each human may become one more."""


def tasks(state: Plague, is_owners: bool) -> Iterator[Item]:
    def task(text: str, short: str, reason: str = "") -> Item:
        return Item(text, "Setting up", reason, short=short)

    house, humans = state.house, len(state.humans)
    letter = square_name(square_at(house.columns, 1))[0]
    if is_owners:
        yield task(
            f"Lay out your own board, {house.name}, with A1 at the top left",
            "Your board: A1 top left",
            "It replaces the authors' board. The top is north.",
        )
    else:
        yield task(
            "Lay the board with the street on the left", "Street on the left", "The top is north."
        )
    yield task(
        f"Mark A to {letter} along the top, and 1 to {house.rows} down the left",
        f"Mark A-{letter} along the top, 1-{house.rows} down",
        "The board in Shambler's print pack has them already.",
    )
    zombies = (ZOMBIES_A_HUMAN + 1) * humans + SPARE_ZOMBIES
    yield task(
        f"Number {zombies} zombies from 1, and mark the front of every figure",
        f"Number zombies 1-{zombies}, mark all fronts",
        "The print pack's figures are marked already.",
    )
    barricades = counted(len(house.openings), "barricade")
    figures = counted(humans, "human figure")
    yield task(f"Have {figures}, {barricades} and two dice at hand", f"{barricades}, 2 dice")
    if state.rules.cards == "real":
        sheets = counted(state.rules.sheets, "sheet")
        yield task(f"Shuffle {sheets} of search cards, face down", "Shuffle the cards")
    if state.rules.goal == "nightfall":
        yield task("Give every human a bat, which needs no card", "Everybody has a bat")
