"""The table's one choice at dawn. The last word goes round the people in turn."""

from typing import assert_never

from companion.kit.events import Log
from companion.kit.language import say, say_count, translated
from companion.kit.orders import NewScene
from companion.kit.prompts import Choice, Option, Prompt
from companion.kit.state import Step
from companion.zombie_risk.last_stand.director import Cast, effects_of
from companion.zombie_risk.last_stand.effects import Effect, apply
from companion.zombie_risk.last_stand.events import Airdrop, LabAbandoned, StoryChosen
from companion.zombie_risk.last_stand.goals import stand_of
from companion.zombie_risk.last_stand.stories import STORIES
from companion.zombie_risk.last_stand.texts.events import story_text
from companion.zombie_risk.last_stand.texts.scenarios import worded
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.rules.horde import human_neighbours
from companion.zombie_risk.state import War
from companion.zombie_risk.texts.names import brief, place

WAYS = "first", "second"
AIRDROP, STRIKE, ABANDON = "airdrop", "strike:", "abandon:"


def teller(war: War, cast: Cast) -> str:
    """The player whom a story is about."""
    return (war.territories[cast["town"]].owner if "town" in cast else None) or war.turn


class DawnStory(Step[War, str], tag="DawnStory"):
    story: str
    cast: Cast
    stakes: tuple[int, int] = (100, 100)

    def offers(self, war: War) -> dict[str, list[Effect]]:
        ways = zip(WAYS, STORIES[self.story].ways, self.stakes, strict=True)
        return {key: effects_of(war, way.does, self.cast, stakes) for key, way, stakes in ways}

    def ask(self, war: War) -> Prompt:
        options = tuple(
            Option(
                key, translated(way.label), detail=" ".join(_told(war, each) for each in effects)
            )
            for (key, effects), way in zip(
                self.offers(war).items(), STORIES[self.story].ways, strict=True
            )
        )
        return Choice(
            text=story_text(self.story, self.cast, teller(war, self.cast)),
            actor=war.spokesman,
            places=tuple(dict.fromkeys(self.cast.values())),
            topics=("dawn",),
            options=options,
            default=WAYS[0],
            suggests=False,
        )

    def play(self, war: War, value: str, log: Log) -> None:
        stand_of(war).choices.append((self.story, WAYS.index(value)))
        log.append(StoryChosen(self.story, WAYS.index(value)))
        for effect in self.offers(war)[value]:
            log.append(NewScene())
            apply(war, effect, log)


def _told(war: War, effect: Effect) -> str:
    kind, number, name, player = effect
    change = f"{-number if kind == 'kill' else number:+}"
    match kind:
        case "armies" if player:
            return say("Armies for {player} {change}.", player=player, change=change)
        case "armies":
            return say("Armies {change} each.", change=change)
        case "later":
            return say("Next round {change} each.", change=change)
        case "zombies" | "kill":
            about = {"place": brief(name), "change": change}
            return say_count(
                "{place} {change} zombie.", "{place} {change} zombies.", number, **about
            )
        case "outbreak":
            return say("Next outbreak {change}.", change=change)
        case "points":
            return worded(war.rules.scenario, "points", count=change)
        case "move":
            return say("A new goal in place of {place}.", place=brief(name))
        case _:
            assert_never(kind)


class Radio(Step[War, str], tag="Radio"):
    """Takes the story's place in a game that was saved before there were stories."""

    def offers(self, war: War) -> dict[str, list[Effect]]:
        stand = stand_of(war)
        offers = {AIRDROP: [Effect("armies", stand.radio_airdrop)]}
        for name in war.overrun_territories():
            zombies = war.territories[name].zombies
            if (name in stand.goals or human_neighbours(war, name)) and zombies >= RESTLESS:
                offers[STRIKE + name] = [Effect("kill", zombies // 2, name)]
        return offers | {ABANDON + lab: [Effect("move", place=lab)] for lab in stand.goals}

    def ask(self, war: War) -> Prompt:
        options = []
        for key, (effect,) in self.offers(war).items():
            name, detail = place(effect.place), _told(war, effect)
            if effect.kind == "armies":
                options.append(Option(key, say("Airdrop: +{count} each", count=effect.number)))
            elif effect.kind == "kill":
                about = (
                    say("Strike {place}", place=name),
                    say("Air strike"),
                    (effect.place,),
                    detail,
                )
                options.append(Option(key, *about, drastic=True))
            else:
                options.append(
                    Option(key, say("Give up {place}", place=name), say("Give up a lab"))
                )
        text = say("What do you call for on the radio?")
        return Choice(text=text, actor=war.spokesman, options=tuple(options), default=AIRDROP)

    def play(self, war: War, value: str, log: Log) -> None:
        (effect,) = self.offers(war)[value]
        if effect.kind != "kill":
            log.append(Airdrop(effect.number) if value == AIRDROP else LabAbandoned(effect.place))
        apply(war, effect, log)
