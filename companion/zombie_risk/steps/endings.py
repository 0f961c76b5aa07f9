"""What may end a game: players who are out, a victory, the rescue and the standings."""

from companion.kit.events import Log
from companion.kit.prompts import Allocate, Choice, Option, Prompt
from companion.kit.seats import EVERYONE
from companion.kit.state import Step
from companion.zombie_risk.events import ContinentCleared
from companion.zombie_risk.options import HORDE, RESCUE_ROUND
from companion.zombie_risk.rules import endings
from companion.zombie_risk.rules.figures import figures_wanted, match_figures
from companion.zombie_risk.rules.holders import conquer, may_be_out, rivals, still_in
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.spread import turn_player
from companion.zombie_risk.texts import labels, questions, stored

CLAIM = "claim"
NOBODY = "not-last"
LAST_OF = "last-of:"
"""With the name of a player who is out."""


def claim_options(war: War) -> list[Option]:
    """For a player's turn, while a partial victory that they have not taken may hold."""
    is_open = war.victory_declined or endings.may_be_safe(war)
    return [Option(CLAIM, labels.claim_victory(), drastic=True)] if is_open else []


class Review(Step[War, None], tag="Review"):
    """Follows whatever may have moved the front, cleared a continent or ended the game."""

    def play(self, war: War, value: None, log: Log) -> None:
        war.level.review(war)
        names = [*war.territories]
        if war.turn == HORDE:  # Stacks that the front has left behind wait for the march.
            names = [
                name for name in names if war.territories[name].figures < figures_wanted(war, name)
            ]
        match_figures(war, names, log)
        for continent in [each for each in war.fallen if endings.is_clean(war, each)]:
            war.fallen.remove(continent)
            log.append(ContinentCleared(continent))
        if not (alone := endings.last_human(war)):
            war.alone_since = None
        elif war.alone_since is None:
            war.alone_since = war.round
        if not war.living or not any(each.armies for each in war.territories.values()):
            endings.horde_wins(war, stored.no_human_left())
        elif not (safe := endings.safe_continents(war)):
            war.victory_declined = False
        elif len(safe) == len(war.world.regions):
            endings.win(
                war, [alone], stored.total_victory_short(alone), stored.total_victory(alone)
            )
        elif not war.victory_declined:
            war.push(OfferVictory())


class OfferVictory(Step[War, str | None], tag="OfferVictory"):
    def ask(self, war: War) -> Prompt | None:
        safe = endings.safe_continents(war)
        if not safe or war.victory_declined:
            return None
        return Choice(
            **questions.partial_victory(war.living[0], safe),
            actor=war.living[0],
            options=(
                Option(CLAIM, labels.claim_victory(), drastic=True),
                Option("play-on", labels.play_on()),
            ),
            default=CLAIM,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == CLAIM:
            endings.claim_partial_victory(war)
        elif value:
            war.victory_declined = True


class AskIfSafe(Step[War, str | None], tag="AskIfSafe"):
    """Offers the victory that only the table can see."""

    def ask(self, war: War) -> Prompt | None:
        if not endings.may_be_safe(war):
            return None
        return Choice(
            **questions.is_safe(war.living[0]),
            actor=war.living[0],
            options=(Option("play-on", labels.play_on()), *claim_options(war)),
            default="play-on",
            suggests=False,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == CLAIM:
            endings.claim_partial_victory(war)


def rivals_in_doubt(war: War) -> list[str]:
    return [name for name in rivals(war) if may_be_out(war, name)]


class WhoIsOut(Step[War, str | None], tag="WhoIsOut"):
    """Whether anybody has lost their last territory in this turn, unseen by Shambler."""

    def ask(self, war: War) -> Prompt | None:
        if not (players := rivals_in_doubt(war)):
            return None
        out = (Option(LAST_OF + name, labels.is_out(name), drastic=True) for name in players)
        return Choice(
            **questions.who_is_out(players),
            actor=EVERYONE,
            options=(Option(NOBODY, labels.no()), *out),
            default=NOBODY,
            suggests=False,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == NOBODY:
            for name in rivals_in_doubt(war):
                still_in(war, name)
        elif value:
            war.push(self, Review())
            if war.turn == HORDE:
                turn_player(war, value.removeprefix(LAST_OF), log)
            else:
                conquer(war, value.removeprefix(LAST_OF), war.turn, log)


class Leaders(Step[War, dict[str, int] | None], tag="Standings"):
    def ask(self, war: War) -> Prompt | None:
        if not endings.needs_leaders(war):
            return None
        return Allocate(
            **questions.who_leads(),
            actor=war.spokesman,
            options=tuple(Option(name, name, max=1) for name in war.living),
            min=1,
            max=len(war.living),
            default={war.living[0]: 1},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        war.leaders = [*(value or ())]


class EndRound(Step[War, None], tag="Settle"):
    """Survival needs a whole round after the one that left a human alone."""

    def play(self, war: War, value: None, log: Log) -> None:
        war.level.end_horde_turn(war)
        if war.rules.survival and war.alone_since is not None and war.round > war.alone_since:
            (winner,) = war.living
            endings.win(war, [winner], stored.winners([winner]), stored.survival(winner))
        elif war.rules.rescue and not war.stand and war.round >= RESCUE_ROUND:
            war.push(Leaders(), Rescue())


class Rescue(Step[War, None], tag="Rescue"):
    def play(self, war: War, value: None, log: Log) -> None:
        if endings.horde_leads(war):
            endings.horde_wins(war, stored.no_rescue(len(war.overrun_territories())))
        else:
            best = endings.leaders(war)
            endings.win(war, best, stored.winners(best), stored.rescue(best))
