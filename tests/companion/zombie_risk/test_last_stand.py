"""Last stand's rules, as docs/last-stand.md gives them."""

import pytest

from companion.kit.changes import change_seat, end_early
from companion.kit.events import Thrown
from companion.kit.prompts import DONE
from companion.reports.simulate import Match, play_game
from companion.zombie_risk.last_stand import director, upgrades
from companion.zombie_risk.last_stand.bots.raids import decoys_for
from companion.zombie_risk.last_stand.goals import near_goals
from companion.zombie_risk.last_stand.numbers import ROUNDS, SCALES, TASKS, by_round
from companion.zombie_risk.last_stand.roles import ROLES, apply_roles, count_of
from companion.zombie_risk.last_stand.scenarios import SCENARIOS
from companion.zombie_risk.last_stand.steps.radio import WAYS, DawnStory
from companion.zombie_risk.last_stand.steps.rounds import CountHunted, Dawn, StandRound
from companion.zombie_risk.last_stand.stories import STORIES
from companion.zombie_risk.state import Streak, Territory
from companion.zombie_risk.steps.rounds import Turn
from tests import scene as any_game
from tests.companion.zombie_risk.scene import GAME, WIN, Scene
from tests.every_game import random_play

STAND = {"goal": "last-stand", "tracking": "full"}
PARTS, LABS = TASKS["cure"][2][1][0], SCALES[2].labs
SUPPLY = [9, 10, 11, 12, 13, 14, 15]


def stand(territories, goals, at, round_=1, found=0, given=None, **scene):
    """Ann and Bob with no roles, as the turn of `at` begins, or at "dawn"."""
    war = Scene(territories, **scene, **STAND).war
    war.round, war.stand.goals, war.stand.found, war.stack = round_, [*goals], found, []
    war.result, war.stand.supply = None, SUPPLY
    for field, value in (given or {}).items():
        setattr(war.stand, field, value)
    for human in war.humans.values():
        human.out = False
    if war.rules.scenario == "hunt":
        war.streaks = {name: Streak(name, is_named=True) for name in goals}
    order = [*war.players, "Horde", "dawn"]
    turns = [step for name in order[order.index(at) : -1] for step in (Turn(name), CountHunted())]
    war.push(*turns, Dawn(), StandRound())
    played = Scene.__new__(Scene)
    any_game.Scene.__init__(played, GAME, war)
    return played


@pytest.mark.parametrize("players", SCALES)
def test_the_set_up_is_one_short_checklist_and_gives_everyone_a_lab(players):
    scene = any_game.Scene(
        GAME, *GAME.start(GAME.setup(GAME.colours[:players], STAND, seed=players))
    )
    war = scene.state
    assert len(scene.checklist) == 2 * players + len(["colour", "hordes", "labs"])
    assert len({*war.stand.roles.values()}) == players
    assert all(war.territories[lab].is_overrun for lab in war.stand.goals)
    assert {war.territories[name].owner for name in near_goals(war)} >= set(war.players)


def test_a_lab_with_an_army_in_it_at_dawn_gives_a_part_and_is_replaced():
    territories = {"Peru": "Ann 1+9", "Japan": 2, "Siam": 2, "Ural": 2, "Congo": 2}
    scene = stand(territories, ["Peru", "Japan", "Siam", "Ural"], "dawn")
    assert scene.board["last_stand"]["found"] == 1
    assert scene.board["last_stand"]["labs"] == ["Japan", "Siam", "Ural", "Congo"]
    assert "Turn the card of Peru face down." in scene.checklist
    assert [(m.value, m.most) for m in GAME.meters(scene.war)[:2]] == [(1, PARTS), (6, 7)]


def test_each_port_that_is_held_sends_a_ship_and_every_port_stays():
    ports = ["Peru", "Japan", "Siam", "Egypt"]
    scene = stand({"Peru": "Ann 9+1", "Japan": 1}, ports, "dawn", scenario="evacuation")
    assert (scene.war.stand.found, scene.war.stand.goals) == (3, ports)


def test_a_hunted_horde_keeps_its_mark_as_it_moves():
    scene = stand({"Argentina": 30, "Peru": "Ann 2"}, ["Argentina"], "Horde", scenario="hunt")
    assert "Peru" in scene.give("finish").board["last_stand"]["goals"]
    assert scene.war.stand.found == 0


def test_a_hunted_horde_dies_when_its_attack_is_beaten_off():
    scene = stand({"Argentina": 3, "Peru": "Ann 20"}, ["Argentina"], "Horde", scenario="hunt")
    assert scene.throw(WIN[::-1]).war.stand.found == 1


def test_the_first_horde_is_hunted_last_and_alone():
    territories = {"Argentina": 1, "Peru": "Ann 20", "Japan": 1, "Ural": 1}
    found = TASKS["hunt"][2][1][0] - 2
    scene = stand(territories, ["Argentina", "Japan"], "Ann", found=found, scenario="hunt")
    scene.to_attack().give("Peru>Argentina").throw(WIN).give(3).end_turn()
    (first,) = scene.board["last_stand"]["goals"]
    assert f"The first horde is in {first}." in scene.said
    assert scene[first] > 8


def test_the_last_part_wins_for_everyone_even_with_no_land():
    scene = stand({}, ["Peru"], "dawn", ROUNDS, found=PARTS - 1, given={"credit": {"Ann": 7}})
    result = scene.war.result.in_words()
    assert (result.winners, result.short) == (["Ann", "Bob"], "The cure is found")
    assert "Ann brought in the most: 7." in result.text


@pytest.mark.parametrize(("round_", "missing"), [(ROUNDS, 1), (ROUNDS - 1, LABS + 1)])
def test_the_horde_wins_once_the_cure_cannot_be_finished(round_, missing):
    result = stand({"Peru": 1}, ["Peru"], "dawn", round_, PARTS - missing).war.result
    assert result.winners == ["Horde"]


def test_the_table_is_told_when_tonight_can_end_the_game():
    scene = stand({"Peru": 1}, ["Peru"], "dawn", ROUNDS - 2, PARTS - LABS - 2).give("second")
    assert "Tonight can end the game. Labs to hold at dawn: 2." in scene.said


@pytest.mark.parametrize(
    ("brazil", "warning"),
    [
        ("Ann 2", "Your garrison in Peru draws the 7 zombies in Argentina."),
        (1, "The 7 zombies in Argentina have nothing to attack but Peru."),
        ("Ann 6", None),
    ],
)
def test_before_a_turn_ends_it_says_why_a_goal_is_in_danger(brazil, warning):
    scene = stand({"Argentina": 6, "Peru": "Ann 5", "Brazil": brazil}, ["Peru"], "Ann").to_attack()
    assert scene.prompt.text.endswith(warning) if warning else "Peru" not in scene.prompt.text
    assert (GAME.forecast(scene.war)[0].text == warning) == bool(warning)


def test_there_are_stories_enough_for_each_scenario_in_each_mood():
    assert len(STORIES) >= 24
    for scenario in SCENARIOS:
        tones = [story.tone for story in STORIES.values() if story.scenario in ("", scenario)]
        assert min(tones.count(tone) for tone in ("calm", "build", "peak")) >= ROUNDS - 1


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("key", STORIES)
def test_each_way_of_each_story_is_told_and_costs_something(key, way):
    territories = {"Peru": 9, "Siam": 9, "Ural": 9, "Japan": "Ann 4+3", "Brazil": "Ann 3"}
    scenario = STORIES[key].scenario or "cure"
    scene = stand(territories, ["Ural"], "Ann", 3, 3, scenario=scenario)
    cast = {"goal": "Ural", "horde": "Peru", "other": "Siam", "town": "Brazil", "far": "Egypt"}
    scene.war.push(step := DawnStory(key, cast | {"sick": "Japan"}))
    assert "{" not in scene.prompt.text
    assert all(option.detail and len(option.label) <= 21 for option in scene.prompt.options)
    gains = {"kill": 1, "armies": 1, "later": 1, "points": 1, "zombies": -1, "outbreak": -1}
    assert any(gains.get(e.kind, 0) * e.number < 0 for e in step.offers(scene.war)[way])
    assert scene.give(way).war.stand.choices == [(key, WAYS.index(way))]


def test_a_story_does_what_its_option_says():
    scene = stand({"Peru": 9, "Brazil": "Ann 3"}, ["Peru"], "Ann", 3)
    scene.war.push(DawnStory("last-fuel", {"horde": "Peru", "town": "Brazil"}))
    assert scene.prompt.options[0].detail == "Peru -8 zombies. Armies -1 each. Next round +8 each."
    assert (scene.give("first")["Peru"], scene.prompt.max) == (1, SUPPLY[2] - 1)
    assert scene.war.stand.owed == 8


@pytest.mark.parametrize(
    ("round_", "found", "moods", "mood"),
    [
        (2, 4, [], "build"), (3, 6, ["build"], "peak"), (4, 8, ["build", "peak"], "calm"),
        (4, 1, ["build", "build"], "calm"), (6, 10, ["calm"], "finale"), (6, 7, ["calm"], "build"),
        (7, 7, ["build"], "finale"), (7, 10, ["finale"], "calm"),
    ],
)  # fmt: skip
def test_the_director_builds_peaks_and_lets_the_table_breathe(round_, found, moods, mood):
    war = stand(
        {"Peru": 1}, ["Peru"], "Ann", round_, found, given={"moods": moods, "needed": 11}
    ).war
    assert director.mood_for(war) == mood


def test_the_hardest_outbreak_is_the_finales_at_a_goal_and_no_die_is_thrown():
    war = stand({"Peru": 1}, ["Peru"], "Ann", 6).war
    calm, build, peak, finale = (director.outbreaks(war, mood)[0] for mood in director.OUTBREAKS)
    assert calm.number < build.number < peak.number < finale.number
    assert [each.place in near_goals(war) for each in (calm, finale)] == [False, True]
    assert not any(isinstance(e, Thrown) for e in stand({"Peru": 1}, ["Peru"], "dawn").log)


@pytest.mark.parametrize(
    ("role", "armies", "places"),
    [
        ("quartermaster", 1, []), ("recruiter", 1, []), ("medic", 1, ["Japan"]),
        ("pilot", 0, ["Siam"]), ("sapper", 0, ["Peru"]), ("scout", 0, []),
    ],
)  # fmt: skip
def test_each_role_does_what_its_holder_is_reminded_of(role, armies, places):
    territories = {"Peru": 9, "Siam": 8, "Japan": "Bob 2+7", "Brazil": "Ann 3"}
    scene = stand(territories, ["Siam"], "Ann", given={"roles": {"Ann": role}})
    war, count = scene.war, count_of(scene.war, role)
    assert ROLES[role].rule.format(count=count) in scene.prompt.text
    before = {name: here.zombies for name, here in war.territories.items()}
    apply_roles(war, ROLES[role].acts_at, [])
    killed = {name: n for name in before if (n := before[name] - war.territories[name].zombies)}
    assert killed == dict.fromkeys(places, count)
    assert (scene.prompt.max > SUPPLY[0], war.stand.brewing) == (armies, -count * (role == "scout"))


@pytest.mark.parametrize("armies", [40, 87, 175])
def test_a_games_armies_are_shared_out_over_its_rounds(armies):
    assert (sum(by_round(armies)), len(by_round(armies))) == (armies, ROUNDS)


def test_a_game_from_format_2_plays_on_with_its_radio_and_its_own_numbers():
    old = {"players": ["Ann", "Bob"], "stand": {"needed": 14, "labs": ["Peru"], "airdrop": False}}
    upgrades.upgrade(old)
    scene = stand({"Peru": 11, "Siam": 1}, [], "dawn", given=old["stand"])
    assert (scene.war.stand.last_round, scene.war.stand.moods) == (8, [])
    assert scene.give("airdrop").give("Brazil").prompt.max == 9 + 2 + 6
    struck = stand({"Peru": 11, "Siam": 1}, [], "dawn", given=old["stand"] | {"goals": ["Peru"]})
    assert struck.give("Strike Peru")["Peru"] == 6


def test_a_score_stands_beside_the_best_of_its_scenario_on_this_box(table):
    def finish(found, **options):
        view = table.start("zombie-risk", ["Ann", "Bob"], STAND | options, seed=1)
        view = table.correct(view.revision, {"last_stand": {"found": found}})
        return table.end(view.revision).result.text

    high, low = round(750 * 6 / PARTS), round(750 * 2 / PARTS)
    assert finish(6).endswith(f"Your score is {high}, the best on this box.")
    assert finish(2).endswith(f"Your score is {low}. The best on this box is {high}.")
    assert finish(1, scenario="hunt").endswith("the best on this box.")


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("tracking", ["horde", "full"])
def test_random_play_keeps_every_property_and_repeats_no_story(scenario, tracking):
    options = STAND | {"scenario": scenario, "tracking": tracking}
    *_, war = random_play(GAME, 2, 90, players=2, changing=0.03, **options)
    told = [key for key, _ in war.stand.choices]
    assert len(told) == len(set(told)) > 0


def test_armies_can_go_to_a_friend_in_or_beside_a_lab_and_nobody_attacks_a_friend():
    scene = stand({"Peru": 3, "Argentina": "Ann 5"}, ["Peru", "Japan"], "Ann")
    assert set(scene.ids) == {"Argentina", "Brazil", "Venezuela", "Japan", "Kamchatka", "Mongolia"}
    scene.give({"Brazil": SUPPLY[0]})
    assert scene["Brazil"] == f"Bob {SUPPLY[0] + 1}"
    assert scene.ids == [DONE, "Argentina>Peru", "end"]


def test_one_who_loses_everything_takes_over_a_territory_on_their_next_turn():
    scene = stand({"Argentina": 30, "Peru": "Ann 2", "Ural": "Bob 4"}, ["Argentina"], "Horde")
    scene.give("finish")
    assert (scene.war.held_by("Ann"), scene.war.living, scene.war.cap) == ([], ["Ann", "Bob"], 180)
    scene.give("second").give("Ural")
    assert scene["Ural"] == "Ann 4"
    assert scene.checklist == ["Swap Bob's armies in Ural for as many of Ann's."]


def test_the_armies_of_one_who_leaves_are_shared_out():
    scene = stand({"Peru": 3, "Argentina": "Ann 5"}, ["Peru"], "Ann")
    assert scene.change(change_seat, "Bob", "nobody").prompt.max == 2 * SUPPLY[0]


@pytest.mark.parametrize(("more", "winners"), [(0, ["Horde"]), (1, ["Ann", "Bob"])])
def test_called_a_night_the_table_wins_if_it_is_ahead_of_the_clock(more, winners):
    scene = stand({"Peru": 3}, ["Peru"], "Ann", 5, found=4 * PARTS // ROUNDS + more)
    assert scene.change(end_early).war.result.winners == winners


def test_a_bot_draws_a_horde_off_a_lab_with_a_decoy():
    territories = {"Argentina": 20, "Peru": "Ann 2", "Brazil": "Ann 1"}
    scene = stand(territories, ["Peru"], "Ann")
    assert decoys_for(scene.war, "Peru", 2) is None
    scene.change(change_seat, "Ann", "bot")
    assert "To draw hordes off Peru." in scene.said
    assert scene.war.territories["Brazil"].armies > scene.war.territories["Peru"].armies
    scene.war.territories["Brazil"] = Territory(zombies=1)
    assert decoys_for(scene.war, "Peru", 2, allowed=scene.war.territories) is None


@pytest.mark.parametrize("style", ["turtle", "random"])
def test_those_who_do_not_play_for_the_labs_lose(style):
    played = play_game(GAME, Match(1, STAND, [style], seed=1))
    assert played.state.result.winners == ["Horde"]


def test_at_the_horde_level_a_quiet_turn_is_one_answer_and_no_holder_is_asked_for():
    setup = GAME.setup(["Ann", "Bob"], STAND | {"tracking": "horde"}, seed=1)
    scene = any_game.Scene(GAME, *GAME.start(setup)).give(None)
    assert scene.prompt.text.startswith("Ann places")
    assert not any(label.startswith(("Attack", "Trade")) for label in scene.labels)
    assert scene.give("End turn").prompt.actor == "Bob"
    assert all(
        territory.owner or territory.is_overrun for territory in scene.state.territories.values()
    )


@pytest.mark.parametrize(
    ("players", "style", "scenario"),
    [
        (1, "cleanser", "cure"),
        (4, "cleanser", "hunt"),
        (2, "cleanser", "evacuation"),
        (3, "random", "cure"),
    ],
)
def test_the_horde_level_plays_the_same_game_as_full(players, style, scenario):
    horde, full = (
        play_game(
            GAME, Match(players, STAND | {"tracking": level, "scenario": scenario}, [style], seed=5)
        ).state
        for level in ("horde", "full")
    )
    assert (horde.result, horde.stand, horde.round) == (full.result, full.stand, full.round)
    assert [z.zombies for z in horde.territories.values()] == [
        z.zombies for z in full.territories.values()
    ]


def test_a_person_and_two_bots_play_to_an_end_in_time():
    setup = GAME.setup(["Ann", "Bob", "Cy"], STAND, seed=3, bots=["Bob", "Cy"])
    scene = any_game.Scene(GAME, *GAME.start(setup))
    while scene.prompt:
        assert scene.prompt.actor in ("Ann", "Everyone")
        scene.give(getattr(scene.prompt, "default", None) or _to_the_end(scene))
    assert scene.state.round <= ROUNDS
    assert scene.state.stand.found


def _to_the_end(scene):
    return "finish" if scene.kind == "roll" else None
