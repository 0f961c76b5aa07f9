"""The units for territories, wagons, regions and coins."""

from companion.kit.maps import base_reinforcements
from companion.pvz.rules.coins import cards_worth
from companion.pvz_town.maps.checks import REGIONS, TERRITORIES
from companion.pvz_town.state import Tally, Town

UNITS_FOR_COINS = {2: 2, 3: 4, 4: 7, 5: 10, 6: 13, 7: 17, 8: 21, 9: 25, 10: 30}
MOST_REGION_BONUS = 60


def units_for(tally: Tally, coins: int) -> tuple[int, int, int]:
    """For territories and wagons, for regions, and for coins."""
    base = base_reinforcements(tally.territories + tally.wagons)
    return base, tally.region_bonus, UNITS_FOR_COINS.get(coins, 0)


def units_due(tally: Tally, coins: int = 0) -> int:
    return sum(units_for(tally, coins))


def must_hold_a_region(territories: int) -> bool:
    """Too few are left for each region to have one of them."""
    return TERRITORIES - territories < REGIONS


def trades(state: Town) -> list[int]:
    """P2: the totals of coins that could be traded now. In light tracking, the player knows."""
    if state.now.coins or state.now.has_thrown:
        return []
    if state.shamblers_turn:
        hand = state.hand_of(state.faction)
        return [coins for coins in UNITS_FOR_COINS if cards_worth(hand, coins)]
    if state.is_tracked:
        return [c for c in UNITS_FOR_COINS if c <= 2 * state.most_cards[state.faction]]
    return list(UNITS_FOR_COINS)
