"""How things stand: the goal, the meters, what each human holds, and what the zombies threaten."""

from companion.kit.language import say
from companion.kit.prompts import Item, Meter
from companion.zombie_plague.rules.endings import progress
from companion.zombie_plague.rules.figures import (
    about_to_fall,
    intruders,
    is_mobbed,
    prey,
    unbarricaded,
    unsearched,
    zombie_reach,
)
from companion.zombie_plague.rules.squares import edge_name, square_name
from companion.zombie_plague.state import Plague
from companion.zombie_plague.texts import status
from companion.zombie_plague.texts.cards import holdings


def goal(state: Plague) -> str:
    left = len(unsearched(state)), len(unbarricaded(state)), len(intruders(state))
    return status.goal(*left, state.last_round)


def meters(state: Plague) -> list[Meter]:
    found = [Meter(say("House secured"), *progress(state))]
    if inside := intruders(state):
        found.append(Meter(say("Zombies inside"), len(inside), len(state.zombies)))
    if state.last_round:
        found.append(Meter(say("Dusk"), state.round, state.last_round))
    return found


def belongings(state: Plague, name: str) -> list[str]:
    human = next((human for human in state.in_play if human.name == name), None)
    return holdings(human) if human else []


def forecast(state: Plague) -> list[Item]:
    """The worst first: the driver, the barricades that would fall, and who could be attacked."""
    items = [
        Item(status.will_get_the_driver(human.name), places=("car",))
        for human in state.humans
        if human.fate == "in the car" and state.car_besieged
        if is_mobbed(state, state.house.beside_car)
    ]
    for edge in about_to_fall(state):
        words = status.will_give_way(state.house.opening_spot(edge))
        items.append(Item(words.full, places=(edge_name(edge),), short=words.short))
    attackers: dict[str, list[int]] = {}
    for zombie in state.zombies:
        poses = zombie_reach(state, zombie, state.zombie_ap - 1)
        for name in {human.name for pose in poses if (human := prey(state, pose))}:
            attackers.setdefault(name, []).append(zombie.number)
    for human in sorted(state.standing, key=lambda human: -len(attackers.get(human.name, ()))):
        if human.name in attackers:
            words = status.can_attack(sorted(attackers[human.name]), human.name)
            items.append(Item(words.full, places=(square_name(human.square),), short=words.short))
    return items
