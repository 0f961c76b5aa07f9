"""What the table sees of Last stand: its meters, its warnings, the goals' cards and the board."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.kit.corrections import Fix
from companion.kit.language import say, say_count, translated
from companion.kit.orders import Check, Order, Pieces, alike, whose
from companion.kit.prompts import Choice, Item, Meter, Prompt
from companion.zombie_risk.last_stand.dangers import dangers
from companion.zombie_risk.last_stand.goals import (
    FACE_DOWN,
    FACE_UP,
    goal_card,
    goal_places,
    stand_of,
)
from companion.zombie_risk.last_stand.numbers import SCALES
from companion.zombie_risk.last_stand.roles import ROLES
from companion.zombie_risk.last_stand.stories import STORIES
from companion.zombie_risk.last_stand.texts.scenarios import worded
from companion.zombie_risk.state import War
from companion.zombie_risk.texts.names import briefly, places


def goal(war: War) -> str:
    stand, scenario = stand_of(war), war.rules.scenario
    progress = worded(scenario, "progress", found=stand.found, needed=stand.needed)
    if war.result or not goal_places(war):
        return f"{progress}."
    return f"{progress}. {worded(scenario, 'goals', places=places(goal_places(war)))}."


def meters(war: War) -> list[Meter]:
    stand = stand_of(war)
    return [
        Meter(worded(war.rules.scenario, "meter"), stand.found, stand.needed),
        Meter(say("Nights left"), stand.last_round - max(0, war.round - 1), stand.last_round),
    ]


def belongings(war: War, player: str) -> list[str]:
    role = stand_of(war).roles.get(player)
    goals = worded(war.rules.scenario, "goals", places=briefly(goal_places(war)))
    return [translated(ROLES[role].name), goals] if role else [goals]


def with_warning(war: War, prompt: Prompt) -> Prompt:
    """A question that can end the turn says what the night puts in most danger."""
    if prompt.for_shambler or war.phase == "reinforce" or not isinstance(prompt, Choice):
        return prompt
    if not any(option.ends_turn for option in prompt.options):
        return prompt
    is_last = war.turn == war.living[-1]
    for danger in dangers(war):
        if is_last or war.territories[danger.places[-1]].owner == war.turn:
            topics = *prompt.topics, "decoy"
            text = f"{prompt.text} {danger.text}"
            return replace(
                prompt, text=text, short=danger.short, places=danger.places, topics=topics
            )
    return prompt


def board(war: War) -> dict[str, Any]:
    stand, goals = stand_of(war), [*goal_places(war)]
    return {
        "scenario": war.rules.scenario,
        "goals": goals,
        "cards": [*stand.goals],
        "labs": goals if war.rules.scenario == "cure" else [],
        "found": stand.found,
        "needed": stand.needed,
        "last_round": stand.last_round,
        "roles": dict(stand.roles),
    }


def points_fix(war: War) -> Fix:
    stand = stand_of(war)
    about = say("Game"), worded(war.rules.scenario, "meter"), say("So far"), stand.found
    fix = Fix(("last_stand", "found"), *about, max=stand.needed, place="")
    return fix.sets(partial(setattr, stand, "found"))


def problems(war: War) -> Iterator[str]:
    stand = war.stand
    if (stand is not None) != (war.rules.goal == "last-stand"):
        yield "the labs do not match the goal"
    elif stand and len(war.players) not in SCALES:
        yield "Last stand cannot be played by so many players"
    elif stand:
        cards = [*stand.goals, *stand.closed]
        if len(set(cards) & set(war.territories)) < len(cards):
            yield "a goal is not on the map, or is there twice"
        if war.round > stand.last_round or stand.needed < 1:
            yield "the game has no such round, or no goal"
        if not set(stand.roles.values()) <= set(ROLES) or any(
            key not in STORIES or way not in (0, 1) for key, way in stand.choices
        ):
            yield "there is no such role or story"


def cards(war: War) -> Pieces:
    stand = stand_of(war)
    piles = {FACE_UP: stand.goals, FACE_DOWN: stand.closed}
    return {pile: dict.fromkeys(map(goal_card, names), 1) for pile, names in piles.items() if names}


def is_pile(place: str) -> bool:
    return place in (FACE_UP, FACE_DOWN)


def card_lines(orders: Sequence[Order]) -> list[Item]:
    lines = []
    for same in alike(orders, lambda order: order.verb):
        names, count = places(whose(order.piece) for order in same), len(same)
        brief = briefly(whose(order.piece) for order in same)
        if same[0].verb == "add":
            short = say("Cards face up: {places}", places=brief)
            text = say_count(
                "Lay the card of {places} face up.",
                "Lay the cards of {places} face up.",
                count,
                places=names,
            )
        elif same[0].verb == "move":
            short = say("Cards face down: {places}", places=brief)
            text = say_count(
                "Turn the card of {places} face down.",
                "Turn the cards of {places} face down.",
                count,
                places=names,
            )
        else:
            short = say("Back in the deck: {places}", places=brief)
            text = say("Put {places} back in the deck.", places=names)
        lines.append(Item(text, short=short, orders=tuple(same)))
    return lines


def pile_line(check: Check) -> Item:
    names = places(map(whose, check.standing)) or say("none")
    if check.place == FACE_UP:
        return Item(say("Cards face up: {places}", places=names), checks=(check,))
    return Item(say("Cards face down: {places}", places=names), checks=(check,))
