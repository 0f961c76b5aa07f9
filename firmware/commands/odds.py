"""`shambler odds`."""

import click
import msgspec

from companion.kit.errors import Refused
from companion.kit.odds import (
    MOST_ATTACKERS_FOR_CLEAN,
    MOST_UNITS_A_SIDE,
    Kind,
    Odds,
    attackers_needed,
    battle_odds,
)
from companion.kit.setup import read_rules
from companion.kit.words import counted, span
from companion.reports.battle_kinds import KINDS, kind_named
from companion.zombie_risk.options import Rules
from companion.zombie_risk.presets import PRESETS
from firmware.options import house_rules, refusals

TABLE_COUNTS = 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.argument("attackers", metavar="[A]", type=int, required=False)
@click.argument("defenders", metavar="[D]", type=int, required=False)
@click.option("--chance", type=float, help="With one count, D: how many attackers win this often?")
@house_rules
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@refusals
def command(
    kind: str,
    attackers: int | None,
    defenders: int | None,
    chance: float | None,
    options: dict[str, object],
    as_json: bool,
) -> None:
    """Exact odds for A units able to attack against D, fought to the end.

    A leaves out the unit that stays home. With no counts it prints a table.
    """
    battle = kind_named(kind, read_rules(Rules, PRESETS, options))
    if chance is not None:
        if attackers is None or defenders is not None:
            raise Refused(f"--chance takes one count, the defenders: odds {kind} 5 --chance 0.9")
        _needed(battle, attackers, chance, as_json)
    elif attackers is None:
        _table(battle, as_json)
    elif defenders is None:
        raise Refused("Give both counts, attackers and then defenders, or neither for a table.")
    else:
        odds = battle_odds(battle, attackers, defenders)
        click.echo(msgspec.json.encode(odds) if as_json else _told(battle, odds))


def _told(kind: Kind, odds: Odds) -> str:
    lines = [f"The attacker wins {odds.win:.1%} of the time."]
    if odds.clean is not None:
        lines.append(f"The zone ends clean {odds.clean:.1%} of the time.")
    elif kind.against_zombies:
        lines.append(f"A clean zone is worked out for up to {MOST_ATTACKERS_FOR_CLEAN} attackers.")
    for side, mean, chances in (
        ("attacker", odds.mean_attacker_losses, odds.attacker_losses),
        ("defender", odds.mean_defender_losses, odds.defender_losses),
    ):
        low, high = (_quantile(chances, share) for share in (0.05, 0.95))
        lines.append(
            f"The {side} loses {mean:.1f} on average, and {span(low, high)} nine times in ten."
        )
    return "\n".join(lines)


def _quantile(chances: list[float], share: float) -> int:
    for count, chance in enumerate(chances):
        share -= chance
        if share <= 0:
            return count
    return len(chances) - 1


def _needed(kind: Kind, defenders: int, chance: float, as_json: bool) -> None:
    needed = attackers_needed(kind.combat, defenders, chance)
    if needed is None:
        raise Refused(f"Even {MOST_UNITS_A_SIDE:,} attackers fall short. Aim for a lower chance.")
    odds = battle_odds(kind, needed, defenders)
    if as_json:
        click.echo(msgspec.json.encode({"attackers": needed, **msgspec.structs.asdict(odds)}))
    else:
        click.echo(f"It takes {counted(needed, 'attacker')}.\n{_told(kind, odds)}")


def _table(kind: Kind, as_json: bool) -> None:
    rows = {a: [battle_odds(kind, a, d) for d in TABLE_COUNTS] for a in TABLE_COUNTS}
    tables = {"win": [[odds.win for odds in row] for row in rows.values()]}
    if kind.against_zombies:
        tables["clean"] = [[odds.clean or 0.0 for odds in row] for row in rows.values()]
    if as_json:
        click.echo(
            msgspec.json.encode({"attackers": TABLE_COUNTS, "defenders": TABLE_COUNTS, **tables})
        )
        return
    for name, table in tables.items():
        what = "a win" if name == "win" else "a clean zone"
        click.echo(f"Chance of {what}, in %. Attackers down, defenders across.")
        click.echo("    " + "".join(f"{count:>6}" for count in TABLE_COUNTS))
        for count, row in zip(TABLE_COUNTS, table, strict=True):
            click.echo(f"{count:>4}" + "".join(f"{100 * chance:>6.1f}" for chance in row))
