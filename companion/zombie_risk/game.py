"""Risk: Zombie Edition, as the table sees it."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec

from companion.kit.answers import has_one_answer
from companion.kit.chance import Chance
from companion.kit.contract import Move, OwnRow, Packing, Score, StandIn
from companion.kit.corrections import Fix
from companion.kit.errors import Refused
from companion.kit.events import BattleEnded, Event, Log
from companion.kit.game import Game
from companion.kit.language import Text, marked
from companion.kit.news import News
from companion.kit.odds import Kind
from companion.kit.orders import Check, Deed, Order, Pieces
from companion.kit.prompts import Item, Meter, Prompt
from companion.kit.seats import Seat
from companion.kit.setup import Plain, Setup
from companion.kit.topics import Topic
from companion.kit.upgrades import OldStep
from companion.kit.words import Words
from companion.zombie_risk import board, corrections, forecast, levels, orders, seats, upgrades
from companion.zombie_risk.bots.answers import STYLES, Bots, think
from companion.zombie_risk.bots.horde_table import HordeTable
from companion.zombie_risk.events import EVENTS
from companion.zombie_risk.last_stand import dangers, shown
from companion.zombie_risk.last_stand import events as stand_events
from companion.zombie_risk.last_stand import game as last_stand
from companion.zombie_risk.last_stand import upgrades as stand_upgrades
from companion.zombie_risk.last_stand.endings import judge_early, score_in
from companion.zombie_risk.last_stand.texts import events as stand_texts
from companion.zombie_risk.last_stand.texts import topics as stand_topics
from companion.zombie_risk.news import news
from companion.zombie_risk.options import DEFENDER, HORDE, STARTING_ARMIES, Rules, battle_kinds
from companion.zombie_risk.presets import PRESETS
from companion.zombie_risk.problems import problems
from companion.zombie_risk.rules.endings import judge_standings
from companion.zombie_risk.rules.figures import match_figures
from companion.zombie_risk.state import Human, Steps, TurnState, War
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
)
from companion.zombie_risk.texts import events as event_texts
from companion.zombie_risk.texts import guidance, names, topics
from companion.zombie_risk.world import classic_world

__all__ = ["ZombieRisk"]

STEPS = (
    rounds.Round, rounds.Turn, rounds.Phase, rounds.EndTurn, rounds.DrawCards,
    opening.Deal, opening.Claim, opening.ShareOut, opening.FirstOutbreak, opening.ClaimInfected,
    opening.PlaceArmies, opening.StartingArmies,
    deploy.OfferTrade, deploy.TradeDown, deploy.Deploy,
    cards.ShowSet, cards.BioAttack, cards.ValueSet, cards.CardBonus,
    full_turn.Attack, full_turn.Fortify, full_turn.FortifyWith,
    open_turn.OpenTurn, open_turn.HowManyDice, open_turn.FightOut, open_fight.Fight,
    fights.Invasion, fights.Purge, fights.Reclaim, fights.MoveIn,
    spread.Infection, spread.MaybeEaten, spread.ShowHand, holders.WhoHolds,
    horde_turn.Grow, horde_turn.March,
    horde_attack.WhoMayFall, horde_attack.NameHoldings, horde_attack.PickTarget,
    horde_attack.HordeAttack,
    endings.Review, endings.OfferVictory, endings.AskIfSafe, endings.WhoIsOut, endings.Leaders,
    endings.EndRound, endings.Rescue,
    reports.Turned, reports.CountZombies, reports.Resume,
    board_entry.OfferEntry, board_entry.EnterBoard, board_entry.OfferToLeave,
    board_entry.LeaveBoard, board_entry.PackAway,
    *last_stand.STEPS,
)  # fmt: skip


class ZombieRisk(Game[War]):
    id = "zombie-risk"
    title = marked("Risk: Zombie Edition")
    short_title = marked("Zombie Risk")
    credit = marked(
        "Risk: Zombie Edition is a fan's variant of Risk, which Albert Lamorisse designed and "
        "Hasbro publishes. Shambler is unofficial."
    )
    drawing = "world"
    player_counts = range(1, max(STARTING_ARMIES) + 1)
    usual_players = 4
    own_rows = (OwnRow(marked("Last stand"), {"goal": "last-stand"}),)
    reserved_names = (HORDE, DEFENDER)
    rules_type = Rules
    presets = PRESETS
    bots = STYLES
    unnamed_sides = (DEFENDER,)
    side_colours: ClassVar[Mapping[str, str]] = {HORDE: "Purple"}
    zombie_phases = ("horde",)
    seat_kinds = "person", "bot", "nobody"
    bots_need: ClassVar[Mapping[str, Plain]] = {"tracking": "full"}
    standings_rule = marked(
        "The horde wins if it has overrun more than half of the world, and otherwise whoever holds "
        "the most territories. In Last stand, everyone wins if you have reached a larger share "
        "of the goal than you have used of the rounds."
    )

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
        world, level = classic_world(), levels.LEVELS[setup.rules.tracking]
        war = War(
            players=setup.players,
            rules=setup.rules,
            chance=Chance(setup.seed),
            turn=setup.players[0],
            world=world,
            territories={name: level.new_territory() for name in world.neighbours},
            humans={name: Human() for name in setup.players},
            this_turn=TurnState(),
            seats=setup.seats,
        )
        if setup.rules.goal == "last-stand":
            last_stand.begin(war)
        else:
            war.push(*opening.opening(war), rounds.Round())
        return war

    def settle(self, state: War, log: Log) -> Prompt | None:
        prompt = super().settle(state, log)
        seats.deal_to_bots(state)
        return prompt

    def upgrade_step(self, step: OldStep) -> None:
        stand_upgrades.upgrade(step.state)
        upgrades.upgrade(step)
        war = self.load(msgspec.json.encode(step.state))
        if not war.result:
            asked = war.stack[-1].ask(war)
            if asked is None or has_one_answer(asked):
                step.state["stack"].append(msgspec.to_builtins(reports.Resume()))

    def problems(self, state: War) -> list[str]:
        return problems(state) or [*shown.problems(state)]

    # Seats, rules and an early end

    def presented(self, state: War, prompt: Prompt) -> Prompt:
        prompt = seats.put_to_people(state, prompt)
        return shown.with_warning(state, prompt) if state.stand else prompt

    def think(self, state: War, prompt: Prompt) -> Move:
        return think(state, prompt)

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        people = Bots(dict(zip(setup.players, bots, strict=True)), rng, setup.rules.goal)
        is_counted = levels.LEVELS[setup.rules.tracking].counts_armies
        return people if is_counted else HordeTable(self, setup, people)

    def seat_changed(self, state: War, before: Seat | None, after: Seat, log: Log) -> None:
        assert before is not None
        seats.seat_changed(state, before, after, log)

    def is_between_turns(self, state: War) -> bool:
        return state.phase in ("setup", "dawn", "reinforce")

    def rules_changed(self, state: War, before: Rules, log: Log) -> None:
        match_figures(state, state.territories, log)

    def score_in(self, result: Text) -> Score | None:
        return score_in(result)

    def is_under_way(self, state: War) -> bool:
        return state.phase == "horde" or any(isinstance(s, fights.MoveIn) for s in state.stack)

    def before_standings(self, state: War) -> Steps:
        return [] if state.stand else [endings.WhoIsOut(), endings.Leaders()]

    def standings(self, state: War, log: Log) -> None:
        (judge_early if state.stand else judge_standings)(state)

    # What is shown

    def board(self, state: War) -> dict[str, Any]:
        return board.board(state) | ({"last_stand": shown.board(state)} if state.stand else {})

    def board_with(self, state: War, pieces: Pieces) -> dict[str, Any]:
        board.put_pieces(state, earlier := self.board(state), pieces)
        return earlier

    def place_name(self, place: str) -> str:
        return names.place(place)

    def words(self, event: Event) -> Words:
        if isinstance(event, stand_events.StandEvent):
            return stand_texts.words(event)
        return event_texts.words(event)

    def say(self, event: Event) -> Words:
        if isinstance(event, BattleEnded):
            return event_texts.battle_words(event)
        return super().say(event)

    def news(self, event: Event) -> News:
        if isinstance(event, stand_events.StandEvent):
            return stand_texts.news(event)
        return news(event) or super().news(event)

    def reminder(self, state: War) -> str:
        return (state.stand and stand_topics.reminder(state.phase)) or topics.reminder(state.phase)

    def topics(self, rules: Rules) -> list[Topic]:
        return stand_topics.topics(rules) if rules.goal == "last-stand" else topics.topics(rules)

    def goal(self, state: War) -> str:
        return shown.goal(state) if state.stand else guidance.goal(state)

    def meters(self, state: War) -> list[Meter]:
        if state.stand:
            return [*shown.meters(state), guidance.horde_meter(state)]
        return guidance.meters(state)

    def belongings(self, state: War, name: str) -> list[str]:
        own = shown.belongings(state, name) if state.stand else []
        return own + guidance.belongings(state, name) if name in state.humans else []

    def battles(self, rules: Rules) -> Mapping[str, Kind]:
        return battle_kinds(rules)

    def strength(self, state: War) -> dict[str, int]:
        counted = state.players if state.level.counts_armies else []
        armies = {
            name: sum(state.territories[t].armies for t in state.held_by(name)) for name in counted
        }
        return armies | {HORDE: state.horde_size}

    def strength_note(self, rules: Rules) -> str:
        return (
            "" if levels.LEVELS[rules.tracking].counts_armies else guidance.only_zombies_counted()
        )

    def forecast(self, state: War) -> list[Item]:
        first = dangers.dangers(state) if state.stand and state.phase != "horde" else []
        return first + forecast.forecast(self.copy(state))

    def forecast_places(self, state: War) -> list[str]:
        return forecast.threatened(self.copy(state))

    def forecast_at(self, state: War, place: str) -> list[Item]:
        return forecast.forecast_at(self.copy(state), place)

    # Corrections

    def correct(self, state: War, patch: object) -> tuple[War, Log]:
        if not corrections.is_dealt(state):
            raise Refused(guidance.deal_not_finished())
        return super().correct(state, corrections.with_what_follows(state, patch))

    def fixes(self, state: War) -> list[Fix]:
        return corrections.fixes(state) + ([shown.points_fix(state)] if state.stand else [])

    def set_board(self, state: War, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        super().set_board(state, changes, log)
        corrections.tidy_up(state, changes, log)

    # The real board

    def pieces(self, state: War) -> Pieces:
        return orders.pieces(state) | (shown.cards(state) if state.stand else {})

    def uncounted(self, state: War, place: str) -> tuple[str, ...]:
        return orders.uncounted(state, place)

    def has_untold_moves(self, state: War) -> bool:
        is_a_players_turn = state.phase not in ("setup", "horde")
        return is_a_players_turn and not state.level.counts_armies

    def order_lines(self, state: War, given: Sequence[Order]) -> list[Item]:
        on_the_map = [order for order in given if not shown.is_pile(order.place)]
        on_piles = [order for order in given if shown.is_pile(order.place)]
        return orders.order_lines(state, on_the_map) + shown.card_lines(on_piles)

    def check_lines(self, state: War, checks: Sequence[Check]) -> list[Item]:
        piles = [shown.pile_line(check) for check in checks if shown.is_pile(check.place)]
        return orders.check_lines(state, [c for c in checks if not shown.is_pile(c.place)]) + piles

    def deed_line(self, state: War, deed: Deed, given: Sequence[Order]) -> Item:
        return orders.deed_line(state, deed, given)

    def set_up_lines(self, state: War) -> list[Item]:
        return orders.set_up_lines(state)

    def packing(self, state: War) -> Packing:
        is_whole = state.level.counts_armies or board_entry.packed(state)
        return super().packing(state) if is_whole else guidance.part_of_the_board()

    def take_down(self, state: War, log: Log) -> None:
        state.stack = [step for step in state.stack if not isinstance(step, board_entry.PackAway)]
        state.push(board_entry.PackAway())
