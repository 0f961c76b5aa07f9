"""How fast the odds are, and how far off the rule of thumb is. `--chart` redraws the chart."""

import sys
import time
from pathlib import Path

from companion.kit.odds import battle_odds, win_chance
from companion.reports.battle_kinds import KINDS, kind_named
from tests.targets import show

CHART = Path(__file__).parents[2] / "docs" / "pictures" / "horde-odds.svg"
HORDE = kind_named("horde").combat


def seconds(kind, attackers, defenders):
    began = time.perf_counter()
    battle_odds(kind_named(kind), attackers, defenders)
    return time.perf_counter() - began


def rule_of_thumb(zombies, armies):
    return min(90, max(10, 100 * zombies / armies - 20))


def chart():
    def x(zombies):
        return 50 + 22 * zombies

    def y(chance):
        return round(270 - 230 * chance, 1)

    def text(left, top, words, more=""):
        return f'<text x="{left}" y="{top}" {more}>{words}</text>'

    parts = [text(50, 22, "The chance that the horde wins, against 2 to 20 defending armies")]
    for percent in range(0, 101, 25):
        parts.append(f'<path d="M50 {y(percent / 100)}H{x(25)}" stroke="#ddd"/>')
        parts.append(text(44, y(percent / 100) + 4, f"{percent}%", 'text-anchor="end"'))
    parts += [text(x(n), 287, n, 'text-anchor="middle"') for n in range(0, 26, 5)]
    parts.append(text(x(12.5), 308, "Zombies able to attack", 'text-anchor="middle"'))
    for armies, colour in {
        2: "#b3261e",
        5: "#b26a00",
        10: "#2e7d32",
        15: "#1565c0",
        20: "#6a1b9a",
    }.items():
        chances = [win_chance(HORDE, zombies, armies) for zombies in range(26)]
        points = " ".join(f"{x(n)},{y(chance)}" for n, chance in enumerate(chances))
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        at = next(n for n, chance in enumerate(chances) if chance > 0.55)
        parts.append(
            text(x(at) + 7, y(chances[at]) + 12, armies, f'fill="{colour}" font-weight="bold"')
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 320" font-family="sans-serif" '
        'font-size="13">\n<rect width="620" height="320" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def main():
    if "--chart" in sys.argv:
        CHART.write_text(chart())
        return
    cold = seconds("purge", 200, 200)
    show("200 v 200 with clean, from cold", f"{cold:.2f} s", "under 1 s", cold < 1)
    large = max(seconds(kind, 1000, 1000) for kind in KINDS)
    show("1,000 v 1,000, the slowest kind", f"{large:.2f} s", "under 1 s", large < 1)
    sizes = [(kind, a, d) for kind in KINDS for a in (1, 20, 40, 59, 60) for d in (1, 30, 60)]
    warm = 1000 * max(min(seconds(*battle) for _ in range(5)) for battle in sizes)
    show("The slowest battle up to 60 v 60, warm", f"{warm:.2f} ms", "under 2 ms", warm < 2)
    errors = {
        (z, a): abs(rule_of_thumb(z, a) - 100 * win_chance(HORDE, z, a))
        for z in range(3, 21)
        for a in range(1, 21)
    }
    worst = max(errors, key=errors.get)
    print(
        f"Rule of thumb, 3-20 zombies against 1-20 armies: off by {errors[worst]:.1f} points at "
        f"worst ({worst[0]} v {worst[1]}), and {sum(errors.values()) / len(errors):.1f} on average."
    )


if __name__ == "__main__":
    main()
