"""Moves, ranged attacks and ground attacks.

The likeliest attack is set up as a roll, with every other action among its options, so a player
who agrees with it only throws.
"""

from collections.abc import Sequence
from typing import ClassVar

from companion.kit.combat import CLASSIC
from companion.kit.events import BattleEnded, Log
from companion.kit.odds import throw_outcomes
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Choice, Dice, Option, Roll
from companion.kit.state import Step
from companion.pvz.factions import DICE_COLOURS, PLANTS, ZOMBIES, enemy_of
from companion.pvz.orders import removed
from companion.pvz.rules.battles import battle_clash, battle_dice
from companion.pvz.rules.throws import Faces
from companion.pvz.steps.asking import choice, roll
from companion.pvz.steps.throw import Throw
from companion.pvz.texts.names import said
from companion.pvz_skirmish import orders
from companion.pvz_skirmish.events import Moved, Shot
from companion.pvz_skirmish.rules.advice import next_action
from companion.pvz_skirmish.rules.yard import SHOT_HITS_ON, STACK, Action, hits
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.advance import StepIn
from companion.pvz_skirmish.steps.deploy import Deploy
from companion.pvz_skirmish.texts import questions
from companion.pvz_skirmish.texts.questions import MOVE_ALL

TOPICS = {PLANTS: "shooting", ZOMBIES: "zombie-actions"}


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
    source, target, label = action.source.name, action.target.name, questions.action(action)
    others = 0 if action.verb == "move" else state.units_at(action.target)
    detail = questions.forces(state.faction, state.units_at(action.source), others)
    if action.verb != "attack":
        return Option(action.id, label, places=(source,), detail=detail)
    could_shoot = action._replace(verb="shoot") in actions
    ends_shooting = any(each.verb == "shoot" and each.source != action.source for each in actions)
    return Option(
        action.id,
        label,
        places=(target if could_shoot else source,),
        detail=questions.ends_shooting() if ends_shooting else detail,
        drastic=ends_shooting,
        odds=_odds(state, action),
    )


def _options(state: Skirmish, besides: str = "") -> tuple[Option, ...]:
    actions = state.open_actions()
    options = [_option(state, action, actions) for action in actions if action.id != besides]
    if not state.is_shambler(state.faction) and (groups := len(_all_moves(state))) > 1:
        options.append(questions.move_all(groups))
    return (*options, said(questions.END_TURN))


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
        by_bot = state.is_shambler(state.faction)
        if action.verb == "move":
            if by_bot and not _follows_a_move(log):
                log.append(NewScene())
            _spend_action(state, action)
            source, target = action.source.name, action.target.name
            state.note(log, ZOMBIES, Moved(source, target, state.units_at(action.source)))
            log.append(orders.step(source, done=option != MOVE_ALL and not by_bot))
            state.step_forward(action.source, log)
        else:
            log += [NewScene()] * by_bot
            attack = Shoot if action.verb == "shoot" else GroundAttack
            state.stack[-1] = attack(action.source.name)  # It pushes NextAction once it is made.


def _follows_a_move(log: Log) -> bool:
    """A bot's moves in a row are one scene."""
    return len(log) > 1 and isinstance(log[-2], Moved) and isinstance(log[-1], Order)


def _actions_to_tell(state: Skirmish) -> int:
    return 0 if state.is_shambler(state.faction) else state.actions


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
        default = MOVE_ALL if only_moves else next_action(state.yard, actions).id
        words, topics = questions.which_group(state.actions), (TOPICS[state.faction],)
        return choice(words, state.turn, options, default, topics=topics)

    def play(self, state: Skirmish, value: str | None, log: Log) -> None:
        _take(state, value, log)


class Shoot(Throw[Skirmish], tag="Shoot"):
    kind: ClassVar[str] = "ranged"
    hits_on: ClassVar[int] = SHOT_HITS_ON

    place: str

    def roll(self, state: Skirmish) -> Roll | None:
        action = _open_action(state, f"shoot:{self.place}")
        if action is None or state.to_deploy:
            return None
        target, dice = action.target.name, min(STACK, state.units_at(action.source))
        return roll(
            questions.shot(action, _actions_to_tell(state)),
            state.person_for(PLANTS),
            [Dice(PLANTS, dice, dice, DICE_COLOURS[PLANTS])],
            for_shambler=state.shambler_throws_for(PLANTS),
            odds=_odds(state, action),
            places=(self.place, target),
            topics=(TOPICS[PLANTS],),
            options=_other_options(state, action),
        )

    def land(self, state: Skirmish, faces: Faces, log: Log) -> None:
        action = _open_action(state, f"shoot:{self.place}")
        assert action is not None
        hit = min(state.units_at(action.target), hits(faces[0], self.hits_on))
        target = action.target.name
        state.note(log, PLANTS, Shot(self.place, target, faces[0], hit))
        log += removed(ZOMBIES, target, hit, verdict=not state.shambler_throws_for(PLANTS))
        _spend_action(state, action)
        state.lose(action.target, hit)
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
        return roll(
            questions.ground_attack(action, faction, attackers, defenders, _actions_to_tell(state)),
            state.person_for(faction),
            battle_dice(state, faction, attackers, enemy_of(faction), defenders),
            defender=state.player_of(enemy_of(faction)),
            for_shambler=not state.people(),
            odds=_odds(state, action),
            places=(self.place, target),
            topics=(TOPICS[faction], "dice"),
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
        for side, spot, lost in zip((faction, enemy), (source, target), losses, strict=True):
            state.lose(spot, lost)
            log += removed(side, spot.name, lost, verdict=bool(state.people()))
        state.push(NextAction())
        if faction == ZOMBIES and won:
            state.push(StepIn(self.place))
        state.check_ending(log)

    def instead(self, state: Skirmish, option: str | None, log: Log) -> None:
        _take(state, option, log)
