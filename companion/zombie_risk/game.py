"""Risk: Zombie Edition, as the table sees it."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec

from companion.kit.answers import has_one_answer
from companion.kit.chance import Chance
from companion.kit.checklist import Pieces
from companion.kit.contract import Move, StandIn
from companion.kit.corrections import Fix
from companion.kit.errors import Refused
from companion.kit.events import BattleEnded, Clash, Event, Log
from companion.kit.game import Game
from companion.kit.news import News
from companion.kit.odds import Kind
from companion.kit.prompts import Change, Item, Prompt
from companion.kit.seats import Seat
from companion.kit.setup import Plain, Setup
from companion.kit.upgrades import OldStep
from companion.kit.words import Words
from companion.zombie_risk import board, orders, seats, upgrades
from companion.zombie_risk.bots.answers import STYLES, Bots, think
from companion.zombie_risk.bots.horde_table import HordeTable
from companion.zombie_risk.events import EVENTS
from companion.zombie_risk.last_stand import events as stand_events
from companion.zombie_risk.last_stand import game as last_stand
from companion.zombie_risk.last_stand import shown
from companion.zombie_risk.news import news
from companion.zombie_risk.options import (
    DEFENDER,
    HORDE,
    STARTING_ARMIES,
    Rules,
    battle_kinds,
)
from companion.zombie_risk.presets import PRESETS
from companion.zombie_risk.problems import problems
from companion.zombie_risk.rules.forecast import forecast
from companion.zombie_risk.state import Human, Territory, TurnState, War
from companion.zombie_risk.steps import (
    board_entry,
    cards,
    deploy,
    endings,
    fights,
    full_turn,
    holders,
    horde_attack,
    horde_turn,
    open_fight,
    open_turn,
    opening,
    reports,
    rounds,
    spread,
    standings,
)
from companion.zombie_risk.texts import events as words
from companion.zombie_risk.texts import guidance
from companion.zombie_risk.world import classic_world

__all__ = ["ZombieRisk"]

STEPS = (
    rounds.Round, rounds.Turn, rounds.Phase,
    opening.Deal, opening.ShowDeal, opening.Claim, opening.FirstOutbreak,
    opening.PlaceArmies,
    deploy.OfferTrade, deploy.TradeDown, deploy.Deploy,
    cards.ShowSet, cards.BioAttack, cards.ValueSet, cards.CardBonus,
    full_turn.Attack, full_turn.Fortify, full_turn.FortifyWith, full_turn.EndTurn,
    fights.Invasion, fights.Purge, fights.Reclaim, fights.HordeAttack, fights.MoveIn,
    horde_turn.Grow, horde_turn.Hunt, horde_turn.Migrate, horde_turn.March,
    horde_turn.Settle,
    reports.CountZombies, reports.Resume, reports.Turned, open_turn.FightOut,
    opening.ShareOut, opening.StartingArmies,
    holders.WhoHolds, holders.MaybeConquered, spread.MaybeEaten,
    open_turn.OpenTurn, open_turn.WhichFall, open_fight.Fight,
    horde_attack.Nightfall, horde_attack.PickTarget, horde_attack.AnyoneEaten,
    spread.ShowHand, endings.Review, endings.OfferVictory,
    board_entry.OfferEntry, board_entry.EnterBoard, standings.Standings, *last_stand.STEPS,
)  # fmt: skip


class ZombieRisk(Game[War]):
    id = "zombie-risk"
    title = "Risk: Zombie Edition"
    short_title = "Zombie Risk"
    credit = (
        "Risk: Zombie Edition is a fan's variant of Risk, which Albert Lamorisse designed and "
        "Hasbro publishes. Shambler is unofficial."
    )
    drawing = "world"
    player_counts = range(1, max(STARTING_ARMIES) + 1)
    usual_players = 4
    reserved_names = (HORDE, DEFENDER)
    rules_type = Rules
    presets = PRESETS
    bots = STYLES
    unnamed_sides = (DEFENDER,)
    side_colours: ClassVar[Mapping[str, str]] = {HORDE: "Green"}
    zombie_phases = ("horde",)
    seat_kinds = "person", "bot", "nobody"
    bots_need: ClassVar[Mapping[str, Plain]] = {"tracking": "full"}
    standings_rule = standings.RULE

    def __init__(self) -> None:
        super().__init__(War, STEPS, (*EVENTS, *stand_events.EVENTS))

    def setup(
        self,
        players: Sequence[str],
        options: Mapping[str, object] | None = None,
        seed: int = 0,
        files: Mapping[str, str] | None = None,
        colours: Sequence[str] | None = None,
        bots: Sequence[str] = (),
    ) -> Setup:
        return last_stand.fitted(super().setup(players, options, seed, files, colours, bots))

    def begin(self, setup: Setup) -> War:
        world = classic_world()
        is_full = setup.rules.tracking == "full"
        war = War(
            players=setup.players,
            rules=setup.rules,
            chance=Chance(setup.seed),
            turn=setup.players[0],
            world=world,
            territories={
                name: Territory() if is_full else Territory.untracked() for name in world.neighbours
            },
            humans={name: Human() for name in setup.players},
            this_turn=TurnState(),
            seats=setup.seats,
        )
        if setup.rules.goal == "last-stand":
            last_stand.begin(war)
        else:
            war.push(*opening.opening(war), rounds.Round())
        return war

    def settle(self, state: War, log: Log, set_out: Pieces | None = None) -> Prompt | None:
        prompt = super().settle(state, log, set_out)
        seats.deal_to_bots(state)
        return prompt

    def presented(self, state: War, prompt: Prompt) -> Prompt:
        return seats.put_to_people(state, prompt)

    def think(self, state: War, prompt: Prompt) -> Move:
        return think(state, prompt)

    def seat_changed(self, state: War, before: Seat | None, after: Seat, log: Log) -> None:
        assert before is not None
        seats.seat_changed(state, before, after)

    def standings(self, state: War, log: Log) -> None:
        standings.call_it_a_night(state)

    def correct(self, state: War, patch: object) -> tuple[War, Log]:
        if not board.is_dealt(state):
            raise Refused("The deal is not finished. Enter the rest of it, or undo to change it.")
        return super().correct(state, board.with_what_follows(state, patch))

    def board(self, state: War) -> dict[str, Any]:
        return board.board(state) | ({"last_stand": shown.board(state)} if state.stand else {})

    def words(self, event: Event) -> Words:
        if isinstance(event, stand_events.StandEvent):
            return stand_events.words(event)
        return words.words(event)

    def say(self, event: Event) -> Words:
        if isinstance(event, BattleEnded) and HORDE in (event.attacker, event.defender):
            return words.battle_words(event)
        if isinstance(event, Clash) and {event.attacker, event.defender} == {HORDE, DEFENDER}:
            side = "attacker" if event.attacker == DEFENDER else "defender"
            return super().say(msgspec.structs.replace(event, **{side: "Humans"}))
        return super().say(event)

    def news(self, event: Event) -> News:
        if isinstance(event, stand_events.StandEvent):
            return stand_events.news(event)
        return news(event)

    def reminder(self, state: War) -> str:
        return guidance.reminder(state)

    def goal(self, state: War) -> str:
        return guidance.goal(state)

    def battles(self, rules: Rules) -> Mapping[str, Kind]:
        return battle_kinds(rules)

    def fixes(self, state: War) -> list[Fix]:
        return board.fixes(state) + ([shown.cure_fix(state)] if state.stand else [])

    def set_board(self, state: War, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        super().set_board(state, changes, log)
        board.tidy_up(state, changes)

    def problems(self, state: War) -> list[str]:
        return problems(state) or [*shown.problems(state)]

    def strength(self, state: War) -> dict[str, int]:
        tracked = state.players if state.is_full else []
        armies = {
            name: sum(state.territories[t].armies for t in state.held_by(name)) for name in tracked
        }
        return armies | {HORDE: state.horde_size}

    def strength_note(self, rules: Rules) -> str:
        return "Only the zombies were counted." if rules.tracking == "horde" else ""

    def forecast(self, state: War) -> list[Item]:
        return [] if state.phase == "horde" else forecast(self.copy(state))

    def pieces(self, state: War) -> Pieces:
        return orders.pieces(state) | (shown.cards(state) if state.stand else {})

    def change_words(self, state: War, change: Change) -> Item:
        if change.place.endswith(shown.CARD):
            return shown.card_line(change)
        return orders.change_words(state, change)

    def shared_lines(self, state: War, lines: list[Item]) -> list[Item]:
        lines = orders.with_moves_joined(state, lines)
        return orders.in_groups(shown.shared_lines(state, lines) if state.stand else lines)

    def put_back(self, left: War, reached: War) -> tuple[Item, ...]:
        lines = super().put_back(left, reached)
        if left.rules.tracking == reached.rules.tracking:
            return lines
        return board_entry.put_back_across_entry(left, reached, lines)

    def checklist_waits(self, state: War) -> bool:
        """The horde's and a bot's moves wait for the turn's end, a conquest's for the move in."""
        step = state.stack[-1]
        if state.phase == "horde":
            shows = horde_attack.Nightfall | horde_turn.Settle
            return not isinstance(step, shows)
        return isinstance(step, fights.MoveIn) or seats.is_bots_move(state)

    def is_between_turns(self, state: War) -> bool:
        return state.phase in ("setup", "dawn", "reinforce")

    def upgrade_step(self, step: OldStep) -> None:
        upgrades.upgrade(step)
        war = self.load(msgspec.json.encode(step.state))
        if not war.result:
            asked = war.stack[-1].ask(war)
            if asked is None or has_one_answer(asked):
                step.state["stack"].append(msgspec.to_builtins(reports.Resume()))

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        people = Bots(dict(zip(setup.players, bots, strict=True)), rng, setup.rules.goal)
        if setup.rules.tracking == "full":
            return people
        return HordeTable(_UNSEEN, setup, people)


class _Unseen(ZombieRisk):
    """The game on a stand-in table's own board, which needs no checklists."""

    def pieces(self, state: War) -> Pieces:
        return {}


_UNSEEN = _Unseen()
