"""How zombies come onto the board, and what follows when a territory, continent or player falls."""

from companion.kit.events import Log
from companion.kit.prompts import Allocate, Item, Number, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_risk.events import (
    Cause,
    ContinentFell,
    Eliminated,
    Overrun,
    ZombiesAdded,
)
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.holders import ask_if_last, lose_territory, was_last

WILD = "wild"
WILD_CARDS = 2
LARGEST_HAND = 10
PANIC = 4
WILD_PANIC = 2


def add_zombies(war: War, name: str, count: int, cause: Cause, log: Log) -> None:
    """Z14: as many as the cap has room for."""
    if not count:
        return
    added = max(0, min(count, war.cap - war.horde_size))
    war.territories[name].zombies += added
    if cause in ("fallen", "continent"):
        spend(war, name, added)
    event = ZombiesAdded(name, added, cause, count - added)
    war.tell(log, event, name)


def spend(war: War, name: str, zombies: int) -> None:
    """Z4: these do not migrate in this turn."""
    war.this_turn.spent[name] = war.this_turn.spent.get(name, 0) + zombies


def overrun(
    war: War, name: str, rising: int, cause: Cause, log: Log, rout_cost: int | None = None
) -> None:
    """Its last army has died. If that was a player's last, the cap rises before anyone does."""
    territory = war.territories[name]
    loser, is_last = territory.owner, war.is_last_territory(name)
    territory.owner, territory.known = None, True
    war.tell(log, Overrun(name, loser or "", rout_cost), name)
    if loser and is_last:
        turn_player(war, loser, log)
    elif war.is_horde_level:
        in_doubt = lose_territory(war, [loser] if loser else war.holders)
        if war.turn == HORDE:
            war.this_turn.maybe_eaten += in_doubt
        elif in_doubt:
            war.push(MaybeEaten(war.turn, name, rising, cause))
            return
    rise(war, name, rising, cause, log)


class MaybeEaten(Step[War, str | None], tag="MaybeEaten"):
    """A territory fell in its holder's own turn. The dead wait to rise, as the cap may go up first."""

    player: PlayerName
    territory: str
    rising: int
    cause: Cause

    def ask(self, war: War) -> Prompt | None:
        return ask_if_last(war, self.player, self.territory)

    def play(self, war: War, value: str | None, log: Log) -> None:
        if was_last(war, self.player, value):
            turn_player(war, self.player, log)
        rise(war, self.territory, self.rising, self.cause, log)


def rise(war: War, name: str, rising: int, cause: Cause, log: Log) -> None:
    """The dead of a territory that has just fallen, and the bonus if its continent falls with it."""
    add_zombies(war, name, rising, cause, log)
    continent = war.world.region_of()[name]
    if is_wholly_overrun(war, continent):
        continent_falls(war, continent, name, log)


def is_wholly_overrun(war: War, continent: str) -> bool:
    return all(
        war.territories[name].is_overrun for name in war.world.regions[continent].territories
    )


def continent_falls(war: War, continent: str, last: str, log: Log) -> None:
    """Z16. Between hordes of equal size, the last to fall takes the bonus."""
    if continent not in war.fallen:
        war.fallen.append(continent)
        log.append(ContinentFell(continent))
    if continent not in war.plundered:
        war.plundered.append(continent)
        region = war.world.regions[continent]
        if war.rules.continent_bonus == "largest":
            last = max([last, *region.territories], key=lambda name: war.territories[name].zombies)
        add_zombies(war, last, region.bonus, "continent", log)


def spread_infection(war: War, player: str, log: Log) -> None:
    """Z3: each of the player's infected territories turns one army."""
    for name in war.held_by(player):
        territory = war.territories[name]
        if territory.zombies:
            war.kill(name, 1)
            if territory.armies:
                add_zombies(war, name, 1, "infection", log)
            else:
                overrun(war, name, 1, "infection", log)


def turn_player(war: War, player: str, log: Log) -> None:
    """Z17. One whom a correction brought back does not feed the horde a second time."""
    human = war.humans[player]
    if not human.turned:
        war.push(ShowHand(player))
    human.out = human.turned = True
    log.append(Eliminated(player, HORDE, war.cap))
    if war.rules.pieces == "all":
        war.to_do.add(Item(f"Give {player}'s pieces to the horde"))


def card_options(war: War, wilds: int = WILD_CARDS) -> tuple[Option, ...]:
    cards = [
        Option(name, name, continent, (name,), max=1)
        for continent, region in war.world.regions.items()
        for name in region.territories
    ]
    return (*cards, Option(WILD, "Wild card", max=wilds)) if wilds else tuple(cards)


class ShowHand(Step[War, dict[str, int] | int | None], tag="ShowHand"):
    """Z17: the cards of a player whom zombies eliminated."""

    player: PlayerName

    def ask(self, war: War) -> Prompt | None:
        held = min(war.humans[self.player].cards, LARGEST_HAND)
        least, most = (held, held) if war.is_full else (0, LARGEST_HAND)
        actor = self.player
        if not war.living:
            return None
        if war.rules.panic == "every":
            text = f"How many wild cards did {self.player} hold?"
            wilds = min(most, WILD_CARDS)
            return Number(text=text, actor=actor, min=0, max=wilds, default=0, suggests=False)
        text, options = f"Which cards did {self.player} hold?", card_options(war)
        if war.is_horde_level:
            text = f"Which of {self.player}'s cards are wild, or name an overrun territory?"
            options = tuple(o for o in options if o.id == WILD or war.territories[o.id].is_overrun)
        return Allocate(
            text=f"Zombies have finished {self.player}. {text}",
            short=f"{self.player}'s cards?",
            actor=actor,
            suggests=False,
            options=options,
            min=least,
            max=min(most, sum(option.max or 0 for option in options)),
            default=dict.fromkeys([*war.territories][:least], 1),
        )

    def play(self, war: War, value: dict[str, int] | int | None, log: Log) -> None:
        war.humans[self.player].cards = 0
        if value is None:
            return
        named = war.territories if isinstance(value, int) else value
        for name in war.overrun_territories():
            if name in named:
                add_zombies(war, name, PANIC, "panic", log)
        more = WILD_PANIC * (value if isinstance(value, int) else value.get(WILD, 0))
        for name in [name for name, territory in war.territories.items() if territory.zombies]:
            add_zombies(war, name, more, "wild", log)
