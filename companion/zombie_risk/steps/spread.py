"""How zombies come onto the board, and what follows when a territory, continent or player falls."""

from collections.abc import Collection

from companion.kit.events import Log
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import Allocate, Choice, Number, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_risk.events import (
    Cause,
    ContinentFell,
    Eliminated,
    Overrun,
    Panic,
    ZombiesAdded,
)
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules import hands
from companion.zombie_risk.rules.endings import is_wholly_overrun
from companion.zombie_risk.rules.figures import army_of, deed_for, match_figures
from companion.zombie_risk.rules.hands import LARGEST_HAND, WILD, WILD_CARDS
from companion.zombie_risk.rules.holders import lose_territory, may_be_out, still_in
from companion.zombie_risk.state import War
from companion.zombie_risk.texts import labels, questions

PANIC = 4
WILD_PANIC = 2
LAST, NOT_LAST = "last", "not-last"


def add_zombies(war: War, name: str, count: int, cause: Cause, log: Log) -> None:
    """Z14: as many as the cap has room for. Their figures are for the caller to order."""
    if not count:
        return
    added = max(0, min(count, war.cap - war.horde_size))
    war.territories[name].zombies += added
    if cause in ("fallen", "continent"):
        spend(war, name, added)
    log.append(ZombiesAdded(name, added, cause, count - added))


def put_zombies(war: War, name: str, count: int, cause: Cause, log: Log) -> None:
    """Add them, and order their figures."""
    add_zombies(war, name, count, cause, log)
    match_figures(war, [name], log)


def spend(war: War, name: str, zombies: int) -> None:
    """Z4: these do not march in this turn."""
    war.this_turn.spent[name] = war.this_turn.spent.get(name, 0) + zombies


def overrun(war: War, fall: Overrun, rising: int, log: Log) -> None:
    """Its last army has died. If that was a player's last, the cap rises before anyone does."""
    name = fall.territory
    territory = war.territories[name]
    loser, is_last = territory.owner, war.is_last_territory(name)
    territory.owner, territory.known = None, True
    log.append(fall)
    lose_territory(war, [loser] if loser else war.holders)
    cause: Cause = "infection" if fall.by == "infection" else "fallen"
    if loser and is_last:
        turn_player(war, loser, log)
    elif loser == war.turn and may_be_out(war, war.turn):
        war.push(MaybeEaten(war.turn, name, rising, cause))
        return
    rise(war, name, rising, cause, log)


class MaybeEaten(Step[War, str | None], tag="MaybeEaten"):
    """A territory fell in its holder's own turn. The dead wait, as the cap may go up first."""

    player: PlayerName
    territory: str
    rising: int
    cause: Cause

    def ask(self, war: War) -> Prompt | None:
        if not may_be_out(war, self.player):
            return None
        return Choice(
            **questions.was_last(self.player, self.territory),
            actor=war.a_person(self.player),
            places=(self.territory,),
            options=(
                Option(NOT_LAST, labels.no()),
                Option(LAST, labels.is_out(self.player), drastic=True),
            ),
            default=NOT_LAST,
            suggests=False,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == LAST:
            turn_player(war, self.player, log)
        elif value:
            still_in(war, self.player)
        rise(war, self.territory, self.rising, self.cause, log)
        match_figures(war, [self.territory], log)


def rise(war: War, name: str, rising: int, cause: Cause, log: Log) -> None:
    """The dead of a territory that has just fallen, and Z16 if its continent falls with it."""
    add_zombies(war, name, rising, cause, log)
    continent = war.world.region_of()[name]
    if not is_wholly_overrun(war, continent):
        return
    if continent not in war.fallen:
        war.fallen.append(continent)
        log.append(ContinentFell(continent))
    if continent not in war.plundered:
        war.plundered.append(continent)
        region = war.world.regions[continent]
        is_largest = war.rules.continent_bonus == "largest"
        choices = (
            [name, *region.territories] if is_largest else [name]
        )  # Of equals, the last to fall.
        chosen = max(choices, key=lambda each: war.territories[each].zombies)
        (add_zombies if chosen == name else put_zombies)(
            war, chosen, region.bonus, "continent", log
        )


def infected_of(war: War, player: str) -> list[str]:
    return [name for name in war.held_by(player) if war.territories[name].zombies]


def spread_infection(war: War, player: str, log: Log) -> None:
    """Z3: each of the player's infected territories turns one army."""
    names = infected_of(war, player)
    deed = deed_for(war, "infection", player, *names) if names else None
    for name in names:
        territory = war.territories[name]
        territory.armies -= 1
        log.append(Order("remove", army_of(war, player), name, deed=deed))
        if territory.armies:
            add_zombies(war, name, 1, "infection", log)
        else:
            overrun(war, Overrun(name, player, by="infection"), 1, log)
    match_figures(war, names, log)


class Infection(Step[War, dict[str, int] | str | None], tag="WhichFall"):
    """It asks which territories are down to one army, where only the table knows."""

    def ask(self, war: War) -> Prompt | None:
        names = [name for name in infected_of(war, war.turn) if not war.territories[name].known]
        if not names:
            return None
        if len(names) == 1:
            return Choice(
                **questions.has_one_army(names[0]),
                actor=war.turn,
                places=(names[0],),
                options=(Option(NOT_LAST, labels.more_than_one()), Option(LAST, labels.just_one())),
                default=NOT_LAST,
                suggests=False,
            )
        return Allocate(
            **questions.which_have_one_army(war.turn),
            actor=war.turn,
            options=tuple(
                Option(name, labels.place(name), places=(name,), max=1) for name in names
            ),
            min=0,
            max=len(names),
            default={},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | str | None, log: Log) -> None:
        if war.player_is_out:
            return
        names = infected_of(war, war.turn)
        falling: Collection[str] = value if isinstance(value, dict) else names * (value == LAST)
        for name in names:
            if not war.territories[name].known:
                war.territories[name].armies = 1 if name in falling else 2
        spread_infection(war, war.turn, log)


def turn_player(war: War, player: str, log: Log) -> None:
    """Z17. One whom a correction brought back does not feed the horde a second time."""
    human = war.humans[player]
    if not human.turned:
        war.push(ShowHand(player))
    human.out = human.turned = True
    log.append(Eliminated(player, HORDE, war.cap))


def card_options(war: War, wilds: int = WILD_CARDS) -> tuple[Option, ...]:
    cards = [
        Option(name, labels.place(name), labels.place(continent), (name,), max=1)
        for name, continent in war.world.region_of().items()
    ]
    return (*cards, Option(WILD, labels.card(WILD), max=wilds)) if wilds else tuple(cards)


class ShowHand(Step[War, dict[str, int] | int | None], tag="ShowHand"):
    """Z17: the cards of a player whom zombies eliminated."""

    player: PlayerName

    def ask(self, war: War) -> Prompt | None:
        if not war.living:
            return None
        held, is_counted = min(war.humans[self.player].cards, LARGEST_HAND), war.level.counts_armies
        least, most = (held, held) if is_counted else (0, LARGEST_HAND)
        if war.rules.panic == "every":
            return Number(
                **questions.wilds_held(self.player),
                actor=self.player,
                min=0,
                max=min(most, WILD_CARDS),
                default=0,
                suggests=False,
            )
        options = tuple(
            option
            for option in card_options(war)
            if is_counted or option.id == WILD or war.territories[option.id].is_overrun
        )
        return Allocate(
            **questions.cards_held(self.player, all_of_them=is_counted),
            actor=self.player,
            suggests=False,
            topics=("panic",),
            options=options,
            min=least,
            max=min(most, sum(option.max or 0 for option in options)),
            default=dict.fromkeys([*war.territories][:least], 1),
        )

    def play(self, war: War, value: dict[str, int] | int | None, log: Log) -> None:
        shown = {WILD: value} if isinstance(value, int) else value or {}
        log.append(NewScene())
        hands.discard(war, self.player, shown, log)
        if value is None:
            return
        before = war.horde_size
        for name in war.overrun_territories():
            if name in shown or isinstance(value, int):
                add_zombies(war, name, PANIC, "panic", log)
        names = [name for name, territory in war.territories.items() if territory.zombies]
        for name in names:
            add_zombies(war, name, WILD_PANIC * shown.get(WILD, 0), "wild", log)
        if war.horde_size > before:
            log.append(Panic(self.player, before, war.horde_size))
            match_figures(war, names, log)
