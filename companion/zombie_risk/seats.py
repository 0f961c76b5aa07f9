"""Bots and leavers in the players' seats: what changes for the table, and who is asked what."""

import random

from msgspec.structs import replace

from companion.kit.errors import Refused
from companion.kit.events import Log
from companion.kit.orders import task
from companion.kit.prompts import DONE, Prompt, Roll
from companion.kit.seats import Seat
from companion.zombie_risk.bots.strategy import goes_on
from companion.zombie_risk.corrections import is_dealt
from companion.zombie_risk.rules import hands
from companion.zombie_risk.rules.deck import Deck
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.board_entry import offer_level, waiting_bots
from companion.zombie_risk.steps.endings import AskIfSafe, Review
from companion.zombie_risk.steps.fights import Invasion
from companion.zombie_risk.steps.opening import Claim
from companion.zombie_risk.texts import battles, guidance, stored


def seat_changed(war: War, before: Seat, after: Seat, log: Log) -> None:
    if before.plays == after.plays:
        return
    name, human = after.name, war.humans[after.name]
    if before.plays == "nobody" and not human.out and _has_lost_everything(war, name):
        raise Refused(guidance.no_armies_left(name))
    if after.plays == "nobody":
        _leave(war, replace(after, plays=before.plays), log)
    elif war.level.counts_armies and before.plays == "person":
        hands.return_to_deck(war, name, log)
    elif after.plays == "person":
        hands.deal(war, name, human.cards, log)
    if "bot" in (before.plays, after.plays) and is_dealt(war):
        offer_level(war)
    if is_dealt(war):
        war.push(Review())


def _has_lost_everything(war: War, name: str) -> bool:
    return war.level.counts_armies and not war.stand and is_dealt(war) and not war.held_by(name)


def _leave(war: War, seat: Seat, log: Log) -> None:
    """`seat` says who played it until now."""
    human = war.humans[seat.name]
    if human.out:
        return
    if not war.living:
        raise Refused(guidance.last_player(seat.name))
    if not war.stand and (seat.plays == "person" or not war.level.counts_armies):
        hands.return_to_deck(war, seat.name, log)
    human.cards = 0
    log.append(task(stored.armies_stay(seat.name)))
    if war.round:
        war.push(AskIfSafe())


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
    if war.player_is_out or not goes_on(war, step.kind, attackers, defenders):
        return prompt
    bots_dice, own_dice = prompt.dice
    return replace(
        prompt,
        text=battles.throw_for_both(prompt.text),
        actor=step.defender,
        for_shambler=False,
        dice=(replace(bots_dice, min=bots_dice.max), own_dice),
        options=tuple(option for option in prompt.options if option.id != DONE),
    )
