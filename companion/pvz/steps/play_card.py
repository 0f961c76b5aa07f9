"""What lies behind "Play a card": a card by name, a bare effect, or an upgrade to buy."""

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.prompts import DONE, Choice, Option
from companion.kit.seats import PlayerName
from companion.kit.words import counted
from companion.pvz.cards import (
    DICE_EFFECTS,
    MOST_DICE,
    TURN_EFFECTS,
    UNIT_EFFECTS,
    Card,
    played,
    power_of,
)
from companion.pvz.events import ThrowReopened, UpgradeBought
from companion.pvz.factions import PLANTS
from companion.pvz.state import CardStep, PvzState
from companion.pvz.steps.dice_cards import change_count, faces_of, shown
from companion.pvz.steps.hand import lay_down, new_card_link
from companion.pvz.steps.throw import Throw
from companion.pvz.steps.unit_cards import PickSource, PickTarget, has_a_use

PLAY_A_CARD = Option("play-card", "Play a card")


def card_option(state: PvzState) -> Option:
    """PLAY_A_CARD, with words for what else it leads to now."""
    shopping = any(state.for_sale(faction) for faction in state.people())
    return Option(
        PLAY_A_CARD.id,
        "Card or upgrade" if shopping else PLAY_A_CARD.label,
        detail="It can still change the last throw." if state.last_throw else "",
    )


def bare_effects(faction: str) -> dict[str, Card]:
    """By label: what a card that has not been entered can do."""
    effects = {
        "Change a die": ("change-die", 1, "either"),
        "Re-roll": ("re-roll", 2 * MOST_DICE, "either"),
        "One more die": ("dice", 1, "own"),
        "One less enemy die": ("dice", -1, "enemy"),
        "Add units": ("add", MOST_UNITS, "either"),
        "Remove units": ("remove", MOST_UNITS, "either"),
        "Move units": ("move", MOST_UNITS, "either"),
    }
    return {
        label: Card("", faction, effect=effect, amount=n, when="any", whose=whose, note=label)
        for label, (effect, n, whose) in effects.items()
    }


def buy(state: PvzState, upgrade: Card, log: Log) -> None:
    state.in_play.append(upgrade)
    state.note(log, upgrade.faction, UpgradeBought(upgrade.faction, upgrade.name, upgrade.cost))
    if upgrade.lasting and upgrade.effect in TURN_EFFECTS:
        state.grant(upgrade)


def _reopened(state: PvzState) -> PvzState | None:
    return state.as_before_throw() if state.last_throw else None


def _fits_last_throw(card: Card, before: PvzState | None) -> bool:
    """`before` is the state with that throw's dice still lying."""
    if before is None or (card.is_upgrade and card not in before.in_play):
        return False
    throw = before.stack[-1]
    assert isinstance(throw, Throw)
    if card.effect in UNIT_EFFECTS:
        return (throw.kind, card.faction) != ("eating", PLANTS) and has_a_use(before, card)
    return card.effect in DICE_EFFECTS and bool(throw.occasion(before.dice).sides_for(card))


def _fits_now(card: Card, state: PvzState) -> bool:
    if card.faction not in state.card_players():
        return False
    if card.effect in UNIT_EFFECTS:
        return has_a_use(state, card) if state.forces() else bool(card.name)
    if card.effect in TURN_EFFECTS:
        return state.turn == state.player_of(card.faction)
    return True


def offers(state: PvzState) -> dict[str, tuple[Option, Card]]:
    """By id. Each id begins with what is done to the card: play, buy or end."""
    found = {}
    before = _reopened(state)

    def offer(verb: str, key: str, label: str, group: str, card: Card, detail: str = "") -> None:
        option = Option(f"{verb}:{card.faction}:{key}", label, group, detail=detail)
        found[option.id] = option, card

    for faction in state.people():
        own = f"{faction}: " if len(state.people()) > 1 else ""
        held = [c for c in state.cards if c.faction == faction and not c.is_upgrade]
        mine = [c for c in state.in_play if c.faction == faction]
        held += [c for c in mine if c.is_upgrade and not c.works_unasked]
        for label, card in bare_effects(faction).items():
            if _fits_now(card, state) or _fits_last_throw(card, before):
                offer("play", f"#{label}", label, own.rstrip(": "), card)
        for card in held:
            if _fits_now(card, state) or _fits_last_throw(card, before):
                offer("play", f"={card.name}", card.name, f"{own}By name", card, power_of(card))
        for card in state.for_sale(faction):
            detail = f"{counted(card.cost, 'coin')}. {power_of(card)}"
            offer("buy", card.name, f"Buy {card.name}", "Buy an upgrade", card, detail)
        for card in mine:
            if not card.is_upgrade:
                name = card.name or card.note
                offer("end", name, f"End {name}", "In play", card, power_of(card))
    return found


class PickCard(CardStep[str], tag="PickCard"):
    actor: PlayerName

    def ask(self, state: PvzState) -> Choice:
        options = (*(option for option, _ in offers(state).values()), Option(DONE, "No card"))
        return Choice(
            text="Which card, or what does it do?",
            short="Which card?",
            actor=self.actor,
            options=options,
            default=options[0].id,
            suggests=False,
            link=new_card_link(
                next((f for f in state.people() if state.player_of(f) == self.actor), "")
            ),
        )

    def play(self, state: PvzState, value: str, log: Log) -> None:
        if value == DONE:
            return
        card = offers(state)[value][1]
        if value.startswith("play:"):
            state.push(PickMoment(card))
            return
        state.last_throw = None
        if value.startswith("buy:"):
            buy(state, card, log)
        else:
            state.in_play.remove(card)


class PickMoment(CardStep[str | None], tag="PickMoment"):
    """Whether a card is played on the last throw. It is asked only where that is in doubt."""

    card: Card

    def ask(self, state: PvzState) -> Choice | None:
        card, options = self.card, []
        if card.is_upgrade and card not in state.in_play:
            return None
        if state.last_throw and _fits_last_throw(card, _reopened(state)):
            dice = shown(faces_of(state.last_throw.dice))
            detail = "What followed from that throw is taken back and worked out again."
            options.append(Option("last", f"On {dice}", detail=detail))
        needs_dice = card.effect in ("change-die", "re-roll")
        between_throws = any(isinstance(step, Throw) for step in state.stack[-2:])
        if _fits_now(card, state) and (between_throws or not (options and needs_dice)):
            on_dice = card.effect in DICE_EFFECTS
            now = Option("now", "On the next throw" if on_dice else "Now")
            options.insert(len(options) if on_dice else 0, now)
        if not options:
            return None
        return Choice(
            text=f"Play {card.title} when?",
            actor=state.person_for(card.faction),
            options=tuple(options),
            default=options[0].id,
        )

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        card = self.card
        if value is None:
            return
        if value == "last":
            state.reopen_throw()
            log.append(ThrowReopened(shown(faces_of(state.dice))))
        state.last_throw = None
        lay_down(state, card, log)
        throw = state.stack[-1]
        if card.effect == "dice" and value == "last" and isinstance(throw, Throw):
            change_count(state, throw.occasion(state.dice).sides_for(card)[0], card, log)
            if card.lasting:
                state.in_play.append(played(card))
        elif card.effect in DICE_EFFECTS:
            state.in_play.append(played(card))
        elif card.effect in TURN_EFFECTS:
            state.grant(card)
        elif card.effect in UNIT_EFFECTS:
            state.push(PickTarget(card, "") if card.effect == "add" else PickSource(card))
