"""Bots and leavers in the players' seats: what changes for the table, and who is asked what."""

import random

from msgspec.structs import replace

from companion.kit.errors import Refused
from companion.kit.prompts import DONE, Item, Prompt, Roll
from companion.kit.seats import Seat
from companion.zombie_risk.board import is_dealt
from companion.zombie_risk.bots.strategy import goes_on
from companion.zombie_risk.rules import bot_cards
from companion.zombie_risk.rules.deck import Deck
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.board_entry import offer_entry, waiting_bots
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.fights import Invasion
from companion.zombie_risk.steps.opening import Claim


def seat_changed(war: War, before: Seat, after: Seat) -> None:
    if before.plays == after.plays:
        return
    name, human = after.name, war.humans[after.name]
    if before.plays == "nobody" and not human.out and _has_lost_everything(war, name):
        raise Refused(f"None of {name}'s armies is left to play. Take over another seat.")
    if after.plays == "nobody":
        _leave(war, replace(after, plays=before.plays))
    elif not war.is_full:
        offer_entry(war)
    elif before.plays == "person":
        bot_cards.return_real_cards(war, name, human.cards)
    elif after.plays == "person":
        bot_cards.deal_real_cards(war, name, human.cards)
    if is_dealt(war):
        war.push(Review())


def _has_lost_everything(war: War, name: str) -> bool:
    return war.is_full and not war.stand and is_dealt(war) and not war.held_by(name)


def _leave(war: War, seat: Seat) -> None:
    """`seat` says who played it until now."""
    human = war.humans[seat.name]
    if human.out:
        return
    if not war.living:
        raise Refused(f"{seat.name} is the last player who is not out. Call it a night instead.")
    if not war.stand and (seat.plays == "person" or not war.is_full):
        bot_cards.return_real_cards(war, seat.name, human.cards if war.is_full else None)
    human.cards = 0
    text = f"Leave {seat.name}'s armies where they are"
    reason = "They stay as neutrals, who only defend."
    war.to_do.add(Item(text, reason=reason, short=f"{seat.name}'s armies stay"))


def deal_to_bots(war: War) -> None:
    """Give each bot as many of Shambler's cards as it should hold, and take back any others."""
    war.bot_hands = {
        name: war.bot_hands.get(name, [])[: human.cards]
        for name, human in war.humans.items()
        if human.cards and war.plays(name) == "bot"
    }
    for name, hand in war.bot_hands.items():
        if len(hand) < war.humans[name].cards:
            Deck(random.Random(war.chance.below(2**62)), war.bot_hands).hand(war, name)


def put_to_people(war: War, prompt: Prompt) -> Prompt:
    """A bot's prompt goes to people where it needs their dice, their deal or their board."""
    step = war.stack[-1]
    if not prompt.for_shambler:
        return prompt
    if isinstance(step, Claim) or prompt.actor in waiting_bots(war):
        return replace(prompt, actor=war.spokesman, for_shambler=False)
    if not isinstance(step, Invasion) or war.plays(step.defender) != "person":
        return prompt
    if not isinstance(prompt, Roll):
        return replace(prompt, actor=step.defender, for_shambler=False)
    attackers, defenders = step.forces(war)
    if war.player_is_out or not goes_on(war, step.kind, attackers or 0, defenders):
        return prompt
    bots_dice, own_dice = prompt.dice
    return replace(
        prompt,
        text=f"{prompt.text} Throw for both sides, and leave the pieces until the checklist.",
        actor=step.defender,
        for_shambler=False,
        dice=(replace(bots_dice, min=bots_dice.max), own_dice),
        options=tuple(option for option in prompt.options if option.id != DONE),
    )


def is_bots_move(war: War) -> bool:
    """Whether a bot is in mid-turn, so that its moves wait for one checklist."""
    return war.is_full and war.phase in ("attack", "fortify") and war.plays(war.turn) == "bot"
