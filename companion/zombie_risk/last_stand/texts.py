"""The sentences of Last stand."""

from companion.kit.language import phrase, say
from companion.zombie_risk.texts.names import place, places


@phrase("risk.take_labs")
def take_labs(names: list[str]) -> str:
    return say("To take the lab in {names}.", names=places(names))


@phrase("risk.hold_labs")
def hold_labs(names: list[str]) -> str:
    return say("To hold the lab in {names}.", names=places(names))


@phrase("risk.decoy")
def decoy(names: list[str]) -> str:
    return say("To draw hordes off {names}.", names=places(names))


@phrase("risk.hardest_pressed")
def hardest_pressed() -> str:
    return say("Where the hordes press hardest.")


@phrase("risk.on_the_way")
def on_the_way(name: str) -> str:
    return say("On the way to the lab in {name}.", name=place(name))


@phrase("risk.next_raid")
def next_raid() -> str:
    return say("For the next raid.")
