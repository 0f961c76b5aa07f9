"""How a figure's moves and deeds are offered to a person."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import assert_never

from msgspec.structs import replace

from companion.kit.contract import Move
from companion.kit.language import language
from companion.kit.prompts import DONE, Option, Stride, Walk
from companion.zombie_plague.rules.actions import DRINK, Action, actions, free_deeds
from companion.zombie_plague.rules.cards import BARE_HANDS, kill_chance
from companion.zombie_plague.rules.figures import targets
from companion.zombie_plague.rules.paths import Path
from companion.zombie_plague.rules.squares import (
    BACK,
    FORWARD,
    LEFT,
    RIGHT,
    ROW,
    Pose,
    edge_name,
    pose_name,
    pose_named,
    square_name,
    square_of,
    stride_between,
)
from companion.zombie_plague.state import Human, Plague, Zombie
from companion.zombie_plague.texts import questions
from companion.zombie_plague.texts.places import pose_label

TOPICS = {"search": "searching", "attack": "attacking", "barricade": "barricades", "car": "car"}
STRIDE_NAMES: dict[str, Stride] = {FORWARD: "forward", BACK: "back", LEFT: "left", RIGHT: "right"}


def walk_of(
    state: Plague,
    steps: Sequence[Path],
    paths: Mapping[Pose, Path],
    ap: int,
    name: Callable[[Pose], str] = pose_name,
) -> Walk:
    """For steering step by step. The first of `paths` is where the figure stands."""
    barred = {edge_name(edge) for edge in state.barricades}

    def leads(pose: Pose, after: Pose) -> bool:
        one, other = sorted((square_of(pose), square_of(after)))
        return after in paths and f"{square_name(one)}/{square_name(other)}" not in barred

    return Walk(
        name(next(iter(paths))),
        ap,
        {
            name(pose): {
                STRIDE_NAMES[stride_between(pose, after)]: name(after)
                for after in steps[pose]
                if len(path) < ap and leads(pose, after)
            }
            for pose, path in paths.items()
        },
    )


def end_turn() -> Option:
    return Option(DONE, questions.end_turn(), ends_turn=True)


@lru_cache(maxsize=4096)
def move_option(pose: Pose, _language: str) -> Option:
    name, row = pose_name(pose), questions.row_heading(square_of(pose) // ROW)
    return Option(name, pose_label(pose), row, tuple(name.split()))


def deed_option(state: Plague, human: Human, deed: Action, is_stuck: bool) -> Option:
    """Bare hands are folded away, unless there is nothing better to suggest than to stand."""
    house, detail = state.house, ""
    place, chance, is_drastic, is_rare = deed.id.split()[1], None, False, False
    match deed.verb:
        case "search":
            label = questions.search(house.search_spot(deed.target))
        case "barricade":
            label = questions.barricade(house.opening_spot(deed.target))
            is_rare = deed.target not in house.outer_openings
        case "clear":
            label = questions.take_down(house.opening_spot(deed.target))
            is_drastic = is_rare = True
        case "car":
            words = questions.use_the_car(state.rules.car)
            label, place, is_drastic = words.short, "car", not human.car_ap
            detail = words.full
        case "attack":
            hit = targets(state, human, deed.pose, state.figures())
            label = questions.attack([figure.who for figure in hit])
            place = square_name(next(each.square for each in hit if isinstance(each, Zombie)))
            chance = kill_chance(human.wields) if state.rules.show_odds else None
            is_drastic = any(isinstance(figure, Human) for figure in hit)
            is_rare = human.wields == BARE_HANDS and not is_stuck
        case _:
            assert_never(deed.verb)
    return Option(deed.id, label, "", (place,), detail, chance, rare=is_rare, drastic=is_drastic)


def deed_options(
    state: Plague, human: Human, paths: Mapping[Pose, Path], suggested: str
) -> Iterator[Option]:
    """Each deed with its cheapest walk, and again from each pose that a figure is steered to."""
    for deed in actions(state, human, paths):
        option, at = deed_option(state, human, deed, suggested == DONE), pose_name(deed.pose)
        if deed.answer == suggested:
            yield replace(option, id=suggested, at=at, rare=False, drastic=False)
            continue
        if deed.is_nearest:
            yield option if deed.walk else replace(option, at=at)
        if deed.walk:
            group = questions.from_elsewhere()
            yield replace(option, id=deed.steered_id, at=at, group=group, places=(), rare=True)


def topics_of(options: Sequence[Option]) -> tuple[str, ...]:
    verbs = (option.id.split()[0] for option in options if not option.group)
    return "moving", *dict.fromkeys(TOPICS[verb] for verb in verbs if verb in TOPICS)


def options_for(
    state: Plague, human: Human, paths: Mapping[Pose, Path], has_begun: bool, advice: Move
) -> tuple[Option, ...]:
    """The suggestion and the deeds come first, and plain moves last."""
    deeds = [*deed_options(state, human, paths, advice.value)]
    free = {
        deed: questions.drink() if deed == DRINK else questions.reload()
        for deed in free_deeds(state, human, has_begun)
    }
    offered = [
        *(option for option in deeds if not option.rare),
        *(Option(deed, words.short, detail=words.full) for deed, words in free.items()),
        end_turn(),
        *(move_option(pose, language()) for pose in sorted(paths) if paths[pose]),
        *(option for option in deeds if option.rare),
    ]
    options = {option.id: option for option in offered}
    if advice.value == DONE:
        return tuple(options.values())
    first = options.pop(advice.value)
    if first.group:
        label = questions.aim_label(advice.reason, square_of(pose_named(first.id)))
        first = replace(first, label=label, group="")
    return first, *options.values()
