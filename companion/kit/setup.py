"""What a game starts from: names, house rules and presets."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeAlias, get_type_hints

import msgspec
from msgspec import Struct

from companion.kit.answers import is_whole
from companion.kit.errors import Refused
from companion.kit.language import language, listed, marked, say, translated
from companion.kit.seats import EVERYONE, Seat
from companion.kit.words import quoted

__all__ = [
    "SHAMBLER",
    "Alternative",
    "Plain",
    "Preset",
    "Rule",
    "Setting",
    "Setup",
    "check_value",
    "read_names",
    "read_rules",
    "settings_of",
]

LONGEST_NAME = 24
SHAMBLER = "Shambler"

Plain: TypeAlias = str | int | bool | None


@dataclass(frozen=True, eq=False)
class Rule:
    """Annotates a field of a game's rules, so that the set-up screens can offer it.

    Its words are `marked`, and are translated when they are shown.

    `cap: Annotated[int, Rule("Horde cap", "The most zombies at once.", range(20, 1000))] = 180`
    """

    label: str
    help: str
    values: Mapping[Any, str] | range = field(
        default_factory=lambda: {True: marked("On"), False: marked("Off")}
    )
    main: bool = False
    """Asked at every set-up, as it says how hard or how long. The others are folded away."""
    needs: Mapping[str, Plain] = field(default_factory=dict)
    """A main rule is asked only if these earlier rules have these values."""
    rare: tuple[Plain, ...] = ()
    """Values that the set-up screens keep out of the way."""
    measured: Mapping[Any, dict[int, str]] = field(default_factory=dict)
    """How each value played between bots, in a line, by number of players."""
    changeable: bool = False
    """It can be changed between turns."""
    first: bool = False
    """Asked before the others, wherever its field stands."""
    house: bool = True
    """If not, it changes only how the table plays and no rule, so presets leave it be."""
    instead: Mapping[Plain, Plain] = field(default_factory=dict)
    """Values that are refused with the name of the one to give instead."""


class Alternative(Struct, frozen=True, omit_defaults=True):
    value: Plain
    label: str
    rare: bool = False
    measured: dict[int, str] | None = None


class Setting(Struct, frozen=True):
    """A `Rule` as the set-up screens see it: one of `choices`, or else `min` to `max`."""

    id: str
    label: str
    help: str
    default: Plain
    main: bool
    choices: tuple[Alternative, ...] = ()
    min: int = 0
    max: int = 0
    needs: Mapping[str, Plain] = {}
    changeable: bool = False
    house: bool = True

    def label_of(self, value: Plain) -> str:
        return next((each.label for each in self.choices if each.value == value), str(value))


class Preset(Struct, frozen=True):
    id: str
    label: str
    help: str
    options: dict[str, Plain]
    measured: dict[int, str] = {}
    """How it played between bots, in a line, by number of players."""
    needs: Mapping[str, Plain] = {}
    """The set-up screens offer it only if these main rules have these values."""


class Setup(Struct, frozen=True):
    players: list[str]
    rules: Any
    """An instance of the game's `rules_type`."""
    seed: int
    files: Mapping[str, str] = {}
    """The text of each of the game's `files` that the owner has entered."""
    seats: list[Seat] = []


@cache
def _rules_of(rules_type: type[Struct]) -> dict[str, Rule]:
    hints = get_type_hints(rules_type, include_extras=True)
    return {name: hints[name].__metadata__[-1] for name in rules_type.__struct_fields__}


def settings_of(rules_type: type[Struct]) -> tuple[Setting, ...]:
    """In the box's language."""
    return _settings_in(language(), rules_type)


@cache
def _settings_in(_language: str, rules_type: type[Struct]) -> tuple[Setting, ...]:
    rules = _rules_of(rules_type)
    settings = []
    for each in sorted(msgspec.structs.fields(rules_type), key=lambda f: not rules[f.name].first):
        rule = rules[each.name]
        choices: tuple[Alternative, ...] = ()
        least = most = 0
        if isinstance(rule.values, range):
            least, most = rule.values[0], rule.values[-1]
        else:
            choices = tuple(
                Alternative(value, translated(label), value in rule.rare, _measured(rule, value))
                for value, label in rule.values.items()
            )
        about = each.name, translated(rule.label), translated(rule.help), each.default, rule.main
        settings.append(
            Setting(*about, choices, least, most, rule.needs, rule.changeable, rule.house)
        )
    return tuple(settings)


def _measured(rule: Rule, value: Plain) -> dict[int, str] | None:
    return {
        players: translated(line) for players, line in rule.measured.get(value, {}).items()
    } or None


def read_rules(
    rules_type: type[Struct], presets: Sequence[Preset], options: Mapping[str, object]
) -> Struct:
    """The defaults, then the preset that `options` names, then its other options."""
    chosen = dict(options)
    if "preset" in chosen:
        name = chosen.pop("preset")
        preset = next((preset for preset in presets if preset.id == name), None)
        if preset is None:
            known = listed([preset.id for preset in presets]) or "none"
            raise Refused(f"There is no preset {quoted(name)}. This game has {known}.")
        chosen = {**preset.options, **chosen}
    settings = {setting.id: setting for setting in settings_of(rules_type)}
    for key, value in chosen.items():
        if key not in settings:
            raise Refused(f"There is no option {quoted(key)}. This game has {listed([*settings])}.")
        setting = settings[key]
        for gone, other in _rules_of(rules_type)[key].instead.items():
            if value == gone:
                raise Refused(f"This game has no {key} {quoted(gone)}. Give {quoted(other)}.")
        check_value(f"The option {key}", value, setting.choices, setting.min, setting.max)
    return rules_type(**chosen)


def check_value(
    what: str, value: object, choices: Sequence[Alternative], least: int, most: int
) -> None:
    if not choices:
        if not is_whole(value, least, most):
            raise Refused(
                f"{what} cannot be {quoted(value)}. Give a whole number from {least} to {most}."
            )
    elif not any(type(value) is type(c.value) and value == c.value for c in choices):
        allowed = ", ".join(msgspec.json.encode(c.value).decode() for c in choices[:12])
        more = ", ..." if len(choices) > 12 else "."
        raise Refused(f"{what} cannot be {quoted(value)}. Give one of {allowed}{more}")


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _as_seen(name: str) -> str:
    """Names that give the same here look alike: they differ in case, width or unseen marks."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return _tidy("".join(letter for letter in letters if not _is_unseen(letter)))


def _is_unseen(letter: str) -> bool:
    name = unicodedata.name(letter, "")
    is_blank = any(word in name for word in ("VARIATION SELECTOR", "FILLER", "GRAPHEME JOINER"))
    return is_blank or letter == "\N{BRAILLE PATTERN BLANK}" or unicodedata.category(letter) == "Cf"


def named(typed: str, names: Sequence[str]) -> str:
    """The one of these names that was typed, whatever its case and spaces."""
    for name in names:
        if name.casefold() == _tidy(typed).casefold():
            return name
    raise Refused(
        say(
            "Nobody here is called {name}. Give one of {names}.",
            name=quoted(typed),
            names=listed(names),
        )
    )


def read_names(names: Iterable[str], reserved: Iterable[str]) -> list[str]:
    """Names without stray spaces, refused unless everybody can tell them apart."""
    tidy = [_tidy(name) for name in names]
    own = *reserved, SHAMBLER, EVERYONE
    kept = {_as_seen(name) for name in (*own, *map(translated, own))}
    seen = set()
    for name in tidy:
        if not _as_seen(name):
            raise Refused(say("A name is empty. Give every player a name, or their colour."))
        check_showable(name)
        if _as_seen(name) in kept:
            raise Refused(say("The game itself uses the name {name}. Choose another.", name=name))
        if _as_seen(name) in seen:
            raise Refused(
                say("Two players are called {name}. Give each a name of their own.", name=name)
            )
        seen.add(_as_seen(name))
    return tidy


def check_showable(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise Refused(
            say(
                "{name} is too long. Use at most {most} characters.",
                name=quoted(name),
                most=LONGEST_NAME,
            )
        )
    if {unicodedata.category(letter) for letter in name} & {"Cc", "Cs"}:
        raise Refused(
            say("{name} has a character that cannot be shown. Type it again.", name=quoted(name))
        )
