"""How a bot answers each step. It sees only the board, and its own cards."""

from companion.kit.contract import Move
from companion.kit.odds import win_chance
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Allocate, Choice, Item, Number, Prompt
from companion.pvz.factions import FACTIONS, GNOMES, enemy_of
from companion.pvz_town.bots.aims import Aim, aims_of
from companion.pvz_town.rules.deployment import trades
from companion.pvz_town.rules.invasions import can_maneuver_from, combat_in, invasions
from companion.pvz_town.rules.objectives import is_achieved, named_territories, unclaimed
from companion.pvz_town.state import OBJECTIVES_TO_WIN, Town, Turn
from companion.pvz_town.steps.collect import Collect
from companion.pvz_town.steps.deploy import Deploy, Trade
from companion.pvz_town.steps.invasion import ChooseInvasion, MoveIn, PressOn
from companion.pvz_town.steps.maneuver import Maneuver, ManeuverTo, ManeuverUnits
from companion.pvz_town.steps.set_up import PlaceOne, PlaceTheRest
from companion.pvz_town.texts import news
from companion.pvz_town.texts.questions import GO_ON, TRADE

SURE_ENOUGH = 0.8
"""The chance up to which it reinforces one invasion before it turns to the next."""
GIVES_UP_BELOW = 0.35
TRADES_FROM = 4
LARGEST_BATTLE = 64
"""Larger forces are scaled down to this, which keeps the tables of odds small."""

Aims = dict[str, Aim]


def decide(state: Town, prompt: Prompt, coins: int) -> Move:
    """`coins` is what the player's cards are worth."""
    match state.stack[-1], prompt:
        case Deploy() | PlaceTheRest(), Allocate():
            return _deploy(state, prompt)
        case ChooseInvasion() | PressOn(), _ if _has_won(state):
            return Move(DONE)
        case ChooseInvasion(), _:
            return Move(TRADE.id) if _coins_to_trade(state, coins) else _invade(state)
        case Trade(), _:
            return Move(str(_coins_to_trade(state, coins) or DONE))
        case PressOn(battle=battle), _:
            odds = chance(state, state.units[battle.source] - 1, battle.target)
            if odds < GIVES_UP_BELOW:
                return Move(DONE, news.gives_up(round(100 * odds)))
            return Move(GO_ON.id)
        case MoveIn() as step, Number():
            return Move(_move_in(state, step, prompt))
        case Collect(), Choice():
            return Move(_collect(state) or prompt.default)
        case Maneuver(), _:
            return _maneuver(state)
        case ManeuverTo(source=source), _:
            return Move(f"to:{_neediest(state, source, aims_of(state))}")
        case ManeuverUnits(), Number():
            return Move(prompt.max, news.to_the_front())
        case PlaceOne(), _:
            return Move(f"in:{_place(state)}")
    return Move(LEAVE_TO_SHAMBLER.id)


def forecast(state: Town) -> list[Item]:
    """Where a bot would deploy, and what it would invade first. It changes `state`."""
    bots = [faction for faction in FACTIONS if state.is_shambler(faction)]
    if state.phase == "setup" or not state.is_tracked or not bots:
        return []
    state.now, state.turn = Turn(bots[-1]), state.player_of(bots[-1])
    items = []
    if isinstance(prompt := Deploy().ask(state), Allocate):
        for name, units in _deploy(state, prompt).value.items():
            state.units[name] += units
            if units:
                items.append(Item(news.will_deploy(name, units), places=(name,)))
    move = _invade(state)
    if move.value != DONE:
        places = invasions(state)[move.value]
        words = news.will_invade(*places)
        items.insert(0, Item(words.full, reason=str(move.reason), places=places, short=words.short))
    return items


def chance(state: Town, attackers: int, target: str) -> float:
    defenders = state.units[target]
    scale = min(1, LARGEST_BATTLE / max(attackers, defenders))
    combat = combat_in(target in state.chart.fog)
    return win_chance(combat, int(attackers * scale), max(1, int(defenders * scale)))


def _has_won(state: Town) -> bool:
    """It need only stop invading, and collect its last objective."""
    needs_one = state.tally(state.faction).objectives == OBJECTIVES_TO_WIN - 1
    return needs_one and bool(_collect(state))


def _coins_to_trade(state: Town, coins: int) -> int:
    """Coins are worth more together, but nothing once the game is over."""
    most = max((total for total in trades(state) if total <= coins), default=0)
    near_the_end = any(state.tally(side).objectives == OBJECTIVES_TO_WIN - 1 for side in FACTIONS)
    return most if most >= TRADES_FROM or near_the_end else 0


def _deploy(state: Town, prompt: Allocate) -> Move:
    """Make the invasions that pay best for their units likely to win, one after another."""
    aims, left = aims_of(state), prompt.max
    room = {option.id: option.max or 0 for option in prompt.options}
    plans = []
    for source in room:
        for target in state.foreign_neighbours(source):
            spare, more = state.units[source] - 1, 0
            while more < room[source] and chance(state, spare + more, target) < SURE_ENOUGH:
                more += 1
            gain = aims[target].worth * chance(state, spare + more, target)
            plans.append((gain / (more + 4), source, target, more))
    plans.sort(reverse=True)
    counts: dict[str, int] = {}
    targets = []
    for _, source, target, more in plans[:6]:
        if source not in counts and target not in targets and more <= left:
            counts[source] = more
            targets.append(target)
            left -= more
    for name in [*counts, *room]:
        more = min(left, room[name] - counts.get(name, 0))
        counts[name] = counts.get(name, 0) + more
        left -= more
    if not targets:
        return Move(counts)
    aim = aims[targets[0]]
    return Move(counts, news.aim(aim.why, aim.about, targets[0]))


def _invade(state: Town) -> Move:
    aims, best, move = aims_of(state), 0.0, Move(DONE)
    for key, (source, target) in invasions(state).items():
        odds, aim = chance(state, state.units[source] - 1, target), aims[target]
        worth = aim.worth + 2 * (not state.now.has_conquered)
        bar = max(0.45, 0.85 - 0.05 * worth)
        costs_more_than_it_pays = state.owners[target] == GNOMES and (
            state.units[target] > 1.5 * worth and state.units[source] < 4 * state.units[target]
        )
        if odds >= bar and not costs_more_than_it_pays and worth * odds > best:
            best = worth * odds
            move = Move(key, news.aim(aim.why, aim.about, target, round(100 * odds)))
    return move


def _need(state: Town, name: str, aims: Aims) -> float:
    """How much use units are in a territory: for what they can take, and what they must face."""
    enemy = enemy_of(state.faction)
    facing = state.foreign_neighbours(name)
    threat = sum(state.units[other] for other in facing if state.owners[other] == enemy)
    return max((aims[other].worth for other in facing), default=0) + threat / 2


def _move_in(state: Town, step: MoveIn, prompt: Number) -> int:
    aims = aims_of(state)
    ahead, behind = (_need(state, name, aims) ** 2 for name in (step.target, step.source))
    return max(prompt.min, round(prompt.max * ahead / (ahead + behind))) if behind else prompt.max


def _collect(state: Town) -> str:
    """The achieved objective that is likeliest to be lost, if any."""
    enemy = enemy_of(state.faction)
    achieved = [each for each in unclaimed(state) if is_achieved(state, each, state.faction)]
    if not achieved:
        return ""
    first = max(
        achieved,
        key=lambda each: (is_achieved(state, each, enemy), not each.sites),
    )
    return f"objective:{first.name}"


def _neediest(state: Town, source: str, aims: Aims) -> str:
    return max(state.connected_to(source), key=lambda name: _need(state, name, aims))


def _maneuver(state: Town) -> Move:
    aims, best, move = aims_of(state), 0.0, Move(DONE)
    for source in state.owners:
        facing = [state.owners[other] for other in state.foreign_neighbours(source)]
        if can_maneuver_from(state, source) and enemy_of(state.faction) not in facing:
            target = _neediest(state, source, aims)
            gain = _need(state, target, aims) - 1.5 * _need(state, source, aims)
            if gain * (state.units[source] - 1) > best:
                best, move = gain * (state.units[source] - 1), Move(f"from:{source}")
    return move


def _place(state: Town) -> str:
    """Claim wagons and what objectives name, close together. Then reinforce where it is of use."""
    if not (empty := state.held_by("")):
        aims = aims_of(state)
        held = state.held_by(state.faction)
        return max(held, key=lambda name: _need(state, name, aims) / (state.units[name] + 3))
    named = [name for each in unclaimed(state) for name in named_territories(state, each)]

    def appeal(name: str) -> float:
        near = state.chart.map.neighbours[name]
        friends = sum(state.owners[other] == state.faction for other in near)
        beside = sum(other in named for other in near)
        return named.count(name) + 1.5 * (name in state.wagons) + friends / 2 + beside / 3

    return max(empty, key=appeal)
