"""Both set-ups, every ending, and rulings P4 and P10."""

import pytest

from companion.kit.errors import Refused
from companion.pvz_town.rules.objectives import is_achieved
from tests.companion.pvz_town.scenes import (
    ADVANCED,
    BASIC,
    Scene,
    deployed,
    examples_map,
    full,
    invading,
)


@pytest.mark.parametrize(
    ("scenario", "wagon", "region"),
    [(1, "Gray Matterhorn", "Low Headlands"), (2, "New Brainswick", "Musty Acres")],
)
def test_a_scenario_is_a_checklist_of_eight_wagons_and_eight_objectives(scenario, wagon, region):
    scene = Scene(scenario=scenario)
    told = "\n".join(scene.checklist)
    assert scene.checklist[0].startswith("Copy the units from the rulebook's diagram")
    assert all(name in told for name in (*scene.state.wagons, *scene.state.objectives))
    assert (len(scene.state.wagons), len(scene.state.objectives)) == (8, 8)
    assert wagon in told
    assert f"Control the {region} Region" in told


def test_the_higher_die_goes_first_and_a_tie_is_thrown_again():
    scene = Scene().give(None, [[3], [3]])
    assert scene.state.phase == "setup"
    assert scene.give([[2], [5]]).prompt.actor == "Bo"


def test_p10_the_practice_map_is_never_passed_off_as_the_boxs():
    assert "not the box's map" in Scene(tracking="full").prompt.text
    assert not set(Scene().checklist) & set(Scene(tracking="full").state.owners)
    own = {"pvz-map.toml": examples_map()}
    assert "practice" not in Scene(tracking="full", files=own).prompt.text
    assert "practice" in Scene(tracking="full", files=own, map="practice").prompt.text


def test_p10_a_scenario_is_entered_when_it_is_first_played_and_then_remembered():
    files = {"pvz-map.toml": examples_map().partition("[[scenario]]")[0]}
    assert Scene(ADVANCED, tracking="full", files=files).kind == "notice"
    scene = Scene(tracking="full", files=files, scenario=2)
    assert not scene.prompt.suggests
    assert "rulebook's diagram of Scenario 2" in scene.prompt.text
    assert scene.prompt.text.endswith("35 more steps.")

    scene.give({"Peel Hill": 1, "Heap Top": 1}, {"Sock Marsh": 1}, *range(1, 31))
    scene.give(dict.fromkeys(scene.ids[:8], 1)).give(dict.fromkeys(scene.ids[2:10], 1))
    assert "Put 2 plants on Peel Hill" in scene.checklist

    again = Scene(
        tracking="full", files=BASIC.learned(scene.state, scene.log[0], files), scenario=2
    )
    assert (again.board, again.prompt) == (scene.board, scene.prompt)


def test_a_game_against_shambler_is_fully_tracked():
    assert Scene(players=["Ann"], tracking="light").state.rules.tracking == "full"


def test_p4_advanced_set_up_goes_step_by_step_and_the_last_to_place_starts():
    scene, steps = Scene(ADVANCED, neutral=10), []
    for value in None, None, None, None, [[6], [1]], None:
        steps.append(scene.prompt.short)
        scene.give(value)
    assert steps == [
        "Draw 9 cards: a wagon in each place (5 to go)",
        "Lay out 8 objectives at random (4 to go)",
        "6 gnomes on each site (3 to go)",
        "Draw 10 cards, no sites: 3 gnomes each (2 to go)",
        "Who places first? (1 to go)",
        "Place 24 each in turn, Plants first",
    ]
    assert (scene.state.faction, scene.prompt.default) == ("Zombies", 8)


@pytest.mark.parametrize("neutral", [0, 12, 13, 24])
def test_p4_shambler_deals_and_the_players_place_24_units_turn_about(neutral):
    scene = Scene(ADVANCED, tracking="full", neutral=neutral).give(None, "Zombies")
    state = scene.state
    assert (len(state.wagons), len(state.objectives)) == (9, 8)
    assert [scene.at(name) for name in state.chart.sites.values()] == [("Gnomes", 6)] * 4
    assert state.units_of("Gnomes") == 24 + 3 * neutral
    while scene.state.phase == "setup":
        assert scene.state.units_of("Zombies") - scene.state.units_of("Plants") in (0, 1)
        scene.give(scene.prompt.default)
    assert scene.state.units_of("Zombies") == 24
    assert scene.state.faction == "Plants"


def test_the_table_can_enter_its_own_deal_and_its_last_units_together():
    scene = Scene(ADVANCED, tracking="full", deal="table", neutral=22)
    wagons = scene.ids[-9:]
    scene.give(dict.fromkeys(wagons, 1)).give(scene.prompt.default)
    assert "Windy Knoll" not in scene.ids
    scene.give(scene.prompt.default, None, "Plants")
    for _ in range(3):
        scene.give(scene.prompt.default)
    scene.give("rest")
    for faction in "Plants", "Zombies":
        assert (scene.state.faction, scene.prompt.max) == (faction, 22)
        scene.give(scene.prompt.default)
    assert (scene.state.wagons, scene.state.phase) == (wagons, "deploy")


def test_the_third_objective_wins():
    scene = invading().correct(factions={"Zombies": {"objectives": 2}}).give("done", "objective")
    assert scene.state.result.winners == ["Bo"]

    scene = deployed({"Heap Top": 1}, {"Sock Marsh": 1})
    two = {name: {"collected_by": "Zombies"} for name in ("Hold six in fog", "Hold six wagons")}
    scene.correct(objectives=two).give("done", "objective:Hold the Water Tower")
    assert str(scene.state.result.text).endswith("They have collected three objectives.")


def test_eliminating_the_other_faction_wins():
    ended = invading("Plants").give("eliminated").state
    assert (ended.result.winners, BASIC.strength(ended)) == (["Ann"], {"Ann": 7, "Bo": 0})
    scene = deployed({"Peel Hill": 1}, {"Mulch Gate": 2})
    assert scene.give("Mulch Gate > Peel Hill", [[2], [1]]).state.result.winners == ["Bo"]


def test_p4_total_domination_has_no_objectives_and_is_won_with_gnomes_left():
    scene = deployed({"Peel Hill": 1}, {"Mulch Gate": 2}, game=ADVANCED, goal="domination")
    assert scene.state.objectives == {}
    scene.give("Mulch Gate > Peel Hill", [[2], [1]])
    assert "Total Domination" in str(scene.state.result.text)
    assert scene.state.held_by("Gnomes")

    told = Scene(ADVANCED, goal="domination").give(None, None, None, "Plants", None, 7, 0, "done")
    assert told.kind == "roll"
    assert "Bo: draw a card if you conquered a territory" in told.give([[6], [1]], "done").checklist
    with pytest.raises(Refused, match="cannot be corrected"):
        told.correct(factions={"Plants": {"objectives": 3}})


@pytest.mark.parametrize(
    ("objective", "needs"),
    [
        ("Hold the Windmill and the Lighthouse", "Windy Knoll, Gull Point"),
        ("Hold six in fog", "Windy Knoll, Worm Rise, Heap Top, Slug Sands, Sock Marsh, Clover Tip"),
        ("Hold six wagons", "Peel Hill, Worm Rise, Heap Top, Tap Street, Sock Marsh, Leaf Drift"),
        ("Hold Compost Heights", "Windy Knoll, Peel Hill, Worm Rise, Mulch Gate, Heap Top"),
        (
            "Hold two regions",
            "Windy Knoll, Peel Hill, Worm Rise, Mulch Gate, Heap Top, "
            "Nettle Bank, Thistle Down, Burr Common, Bramble Cut, Clover Tip",
        ),
    ],
)
def test_an_objective_needs_every_one_of_its_territories(objective, needs):
    needs = needs.split(", ")
    state = full({"Shed Alley": 1}, dict.fromkeys(needs, 1), wagons=needs).state
    goal = state.chart.objectives[objective]
    assert is_achieved(state, goal, "Zombies")
    assert not is_achieved(state, goal, "Plants")
    state.owners[needs[-1]] = "Gnomes"
    assert not is_achieved(state, goal, "Zombies")


def test_the_last_gnome_and_the_sixteenth_territory_achieve_their_objectives():
    state = full({"Shed Alley": 1}, {"Peel Hill": 1}).state
    gnomes, sixteen = map(
        state.chart.objectives.get, ["Clear out the gnomes", "Hold 16 territories"]
    )
    for held, name in enumerate(state.held_by("Gnomes"), 1):
        assert not is_achieved(state, gnomes, "Zombies")
        assert is_achieved(state, sixteen, "Zombies") == (held >= 16)
        state.owners[name] = "Zombies"
    assert is_achieved(state, gnomes, "Zombies")


def test_a_correction_cannot_leave_both_factions_winning():
    with pytest.raises(Refused, match="both factions have three"):
        invading().correct(factions={"Plants": {"objectives": 3}, "Zombies": {"objectives": 3}})
