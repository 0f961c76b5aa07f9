"""What Last stand adds to the state of a game."""

from typing import Literal, TypeAlias

from msgspec import Struct

from companion.kit.seats import PlayerName

Mood: TypeAlias = Literal["calm", "build", "peak", "finale"]


class Stand(Struct, kw_only=True):
    needed: int
    """The points that win the game: parts of the cure, ships or hordes."""
    supply: list[int]
    """Each player's armies in each round. The game has as many rounds."""
    goals: list[str] = []
    """The open labs, the ports, or where each hunted horde began."""
    found: int = 0
    closed: list[str] = []
    """Former goals, whose cards lie face down."""
    extra: dict[PlayerName, int] = {}
    """What this dawn has added to each player's armies, or taken away."""
    owed: int = 0
    """The same for every player in the next round."""
    brewing: int = 0
    """The same for the next outbreak's zombies."""
    roles: dict[PlayerName, str] = {}
    moods: list[Mood] = []
    """The director's, for each dawn so far."""
    choices: list[tuple[str, int]] = []
    """Each story so far, with what the table chose."""
    credit: dict[PlayerName, int] = {}
    """The points that each player brought in."""
    overrun: list[tuple[int, int]] = []
    """How many territories were overrun as each night began, and as it ended."""
    radio_airdrop: int = 0
    """Only in a game from before there were stories: what its radio's airdrop gives each."""

    @property
    def last_round(self) -> int:
        return len(self.supply)
