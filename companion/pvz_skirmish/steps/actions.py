"""Moves, ranged attacks and ground attacks.

The likeliest attack is set up as a roll, with every other action among its options, so a player
who agrees with it only throws.
"""

from collections.abc import Sequence
from typing import ClassVar

from companion.kit.combat import CLASSIC
from companion.kit.events import BattleEnded, Log
from companion.kit.odds import throw_outcomes
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Choice, Dice, Option, Roll
from companion.kit.state import Step
from companion.kit.words import counted
from companion.pvz.factions import DICE_COLOURS, PLANTS, ZOMBIES, enemy_of, pieces
from companion.pvz.rules.throws import Occasion
from companion.pvz.steps.dice_cards import Faces
from companion.pvz.steps.throw import Throw, battle_clash, battle_dice
from companion.pvz_skirmish.events import Moved, Shot
from companion.pvz_skirmish.rules.advice import next_action
from companion.pvz_skirmish.rules.yard import SHOT_HITS_ON, SPOTS, STACK, Action, hits
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.deploy import Deploy

END_TURN = Option(DONE, "End the turn")
MOVE_ALL = "move-all"


def success_chance(verb: str, attackers: int, defenders: int) -> float:
    """The chance that a ranged attack hits at all, or that a ground attack clears its square."""
    dice = min(STACK, attackers)
    if verb == "shoot":
        return 1 - ((SHOT_HITS_ON - 1) / 6) ** dice
    outcomes = throw_outcomes(dice, min(CLASSIC.defence_dice, defenders), False)
    return sum(chance for _, lost, chance in outcomes if lost >= defenders)


def _odds(state: Skirmish, action: Action) -> float | None:
    """None too where one throw cannot clear the square: 0% would say that it is no use."""
    if not state.rules.show_odds:
        return None
    units = state.units_at(action.source), state.units_at(action.target)
    return round(success_chance(action.verb, *units), 4) or None


def _option(state: Skirmish, action: Action, actions: Sequence[Action]) -> Option:
    """Its place is the group. If that could shoot instead, it is the zombies to be attacked."""
    source, target = action.source.name, action.target.name
    detail = pieces(state.faction, state.units_at(action.source))
    if action.verb == "move":
        return Option(action.id, f"{source} to {target}", places=(source,), detail=detail)
    detail += f" against {state.units_at(action.target)}"
    if action.verb == "shoot":
        return Option(action.id, f"{source} shoots {target}", places=(source,), detail=detail)
    could_shoot = action._replace(verb="shoot") in actions
    ends_shooting = any(each.verb == "shoot" and each.source != action.source for each in actions)
    return Option(
        action.id,
        f"{source} attacks {target}",
        places=(target if could_shoot else source,),
        detail="No shooting may follow this turn." if ends_shooting else detail,
        drastic=ends_shooting,
        odds=_odds(state, action),
    )


def _options(state: Skirmish, besides: str = "") -> tuple[Option, ...]:
    actions = state.open_actions()
    options = [_option(state, action, actions) for action in actions if action.id != besides]
    if not state.is_shambler(state.faction) and (groups := len(_all_moves(state))) > 1:
        detail = "Those nearest the house first."
        options.append(Option(MOVE_ALL, f"Move {groups} groups", detail=detail))
    return (*options, END_TURN)


def _other_options(state: Skirmish, attack: Action) -> tuple[Option, ...]:
    """For an attack's roll. A person who throws for a bot cannot change its mind."""
    if state.is_shambler(state.faction):
        return (LEAVE_TO_SHAMBLER,)
    return (*_options(state, attack.id), LEAVE_TO_SHAMBLER)


def _all_moves(state: Skirmish) -> list[str]:
    """The ids of as many moves as there are actions, counting those into squares just left."""
    if state.faction != ZOMBIES:
        return []
    moves: list[str] = []
    for action in state.open_actions():
        spot = action.source
        while action.verb == "move" and spot.square >= 0 and state.count_at(spot) < 0:
            if spot.name in state.acted:
                break
            moves.append(f"move:{spot.name}")
            spot = spot.nearer_street
    return moves[: state.actions]


def _open_action(state: Skirmish, action_id: str) -> Action | None:
    return next((action for action in state.open_actions() if action.id == action_id), None)


def _spend_action(state: Skirmish, action: Action) -> None:
    state.actions -= 1
    state.acted.append(action.source.name)
    state.may_buy = False


def _take(state: Skirmish, option: str | None, log: Log) -> None:
    """Make the move, set up the attack or end the turn."""
    if option == DONE:
        return
    state.push(NextAction())
    for action_id in _all_moves(state) if option == MOVE_ALL else filter(None, [option]):
        action = _open_action(state, action_id)
        if action is None or state.result:
            return
        if action.verb == "move":
            _spend_action(state, action)
            places = action.source.name, action.target.name
            state.note(log, ZOMBIES, Moved(*places, state.units_at(action.source)))
            state.step_forward(action.source, log)
            if option != MOVE_ALL and not state.is_shambler(ZOMBIES):
                for place in places:
                    state.to_do.done_by_hand(place)
        else:
            attack = Shoot if action.verb == "shoot" else GroundAttack
            state.stack[-1] = attack(action.source.name)  # It pushes NextAction once it is made.


def throw_done(state: Skirmish, throw: Throw[Skirmish], sides: Sequence[str]) -> None:
    """A faction card lasts for one throw here, even one that speaks of an invasion."""
    occasion = Occasion(throw.kind, sides, throw.hits_on)
    state.in_play = [c for c in state.in_play if c.is_upgrade or not occasion.sides_for(c)]


def _left(state: Skirmish) -> str:
    return f"{counted(state.actions, 'action')} left"


class NextAction(Step[Skirmish, None], tag="NextAction"):
    def play(self, state: Skirmish, value: None, log: Log) -> None:
        if state.to_deploy:
            state.push(Deploy(), self)  # An upgrade has brought more units since.
            return
        state.phase = "act"
        if not (actions := state.open_actions()):
            return
        likeliest = next_action(state.yard, actions)
        if likeliest.verb == "move" or state.is_shambler(state.faction):
            state.push(PickAction())
        else:
            _take(state, likeliest.id, log)


class PickAction(Step[Skirmish, str | None], tag="PickAction"):
    def ask(self, state: Skirmish) -> Choice | None:
        if state.to_deploy or not (actions := state.open_actions()):
            return None
        options = _options(state)
        only_moves = all(action.verb == "move" for action in actions) and options[-2].id == MOVE_ALL
        return Choice(
            text=f"{_left(state)}. Which group acts?",
            actor=state.turn,
            options=options,
            default=MOVE_ALL if only_moves else next_action(state.yard, actions).id,
        )

    def play(self, state: Skirmish, value: str | None, log: Log) -> None:
        _take(state, value, log)


class StepIn(Step[Skirmish, None], tag="StepIn"):
    """Zombies step into the square ahead, if they have cleared it."""

    place: str

    def play(self, state: Skirmish, value: None, log: Log) -> None:
        spot = SPOTS[self.place]
        if state.count_at(spot) < 0 and not state.count_at(spot.nearer_house):
            state.step_forward(spot, log)


class Shoot(Throw[Skirmish], tag="Shoot"):
    kind: ClassVar[str] = "ranged"
    hits_on: ClassVar[int] = SHOT_HITS_ON

    place: str

    def roll(self, state: Skirmish) -> Roll | None:
        action = _open_action(state, f"shoot:{self.place}")
        if action is None or state.to_deploy:
            return None
        target, dice = action.target.name, min(STACK, state.units_at(action.source))
        return Roll(
            text=f"{self.place} shoots at {target}: each 6 hits. {_left(state)}.",
            short=f"{self.place} shoots {target}. {_left(state)}",
            actor=state.person_for(PLANTS),
            for_shambler=state.shambler_throws_for(PLANTS),
            odds=_odds(state, action),
            places=(self.place, target),
            dice=(Dice(PLANTS, dice, dice, DICE_COLOURS[PLANTS]),),
            options=_other_options(state, action),
        )

    def land(self, state: Skirmish, faces: Faces, log: Log) -> None:
        action = _open_action(state, f"shoot:{self.place}")
        assert action is not None
        hit = min(state.units_at(action.target), hits(faces[0], self.hits_on))
        unasked = state.shambler_throws_for(PLANTS)
        state.note(log, PLANTS, Shot(self.place, action.target.name, faces[0], hit, unasked))
        _spend_action(state, action)
        state.lose(action.target, hit)
        throw_done(state, self, [PLANTS])
        state.push(NextAction())
        state.check_ending(log)

    def instead(self, state: Skirmish, option: str | None, log: Log) -> None:
        _take(state, option, log)


class GroundAttack(Throw[Skirmish], tag="GroundAttack"):
    """One throw of Risk dice, with nobody left behind. Only attacking zombies take the square."""

    place: str

    def roll(self, state: Skirmish) -> Roll | None:
        action = _open_action(state, f"attack:{self.place}")
        if action is None or state.to_deploy:
            return None
        faction, target = state.faction, action.target.name
        attackers, defenders = state.units_at(action.source), state.units_at(action.target)
        text = (
            f"{self.place} attacks {target}, {pieces(faction, attackers)} against "
            f"{pieces(enemy_of(faction), defenders)}."
        )
        return Roll(
            text=text if state.is_shambler(faction) else f"{text} {_left(state)}.",
            short=f"{self.place} attacks {target}, {attackers} v {defenders}",
            actor=state.person_for(faction),
            defender=state.player_of(enemy_of(faction)),
            for_shambler=not state.people(),
            odds=_odds(state, action),
            places=(self.place, target),
            dice=battle_dice(state, faction, attackers, enemy_of(faction), defenders),
            options=_other_options(state, action),
        )

    def land(self, state: Skirmish, faces: Faces, log: Log) -> None:
        action = _open_action(state, f"attack:{self.place}")
        assert action is not None
        _, source, target = action
        faction, enemy = state.faction, enemy_of(state.faction)
        clash = battle_clash(faction, state.units_at(source), enemy, state.units_at(target), faces)
        log.append(clash)
        won = clash.defender_lost == state.units_at(target)
        losses = clash.attacker_lost, clash.defender_lost
        odds = success_chance("attack", state.units_at(source), state.units_at(target))
        log.append(BattleEnded(faction, enemy, target.name, won, *losses, round(odds, 4)))
        _spend_action(state, action)
        state.ground_attack_made = True
        state.lose(source, clash.attacker_lost)
        state.lose(target, clash.defender_lost)
        throw_done(state, self, [faction, enemy])
        state.push(NextAction())
        if faction == ZOMBIES and won:
            state.push(StepIn(self.place))
        state.check_ending(log)

    def instead(self, state: Skirmish, option: str | None, log: Log) -> None:
        _take(state, option, log)
