import random

import pytest

from companion.kit.answers import random_answer
from companion.kit.events import BattleEnded
from companion.reports.simulate import Match, play_game
from companion.zombie_risk.events import Fought, HordeAttacks, Risen, ZombiesAdded
from tests.companion.zombie_risk.scene import GAME, LOSE, WIN, Scene
from tests.every_game import check_prompt, random_options


def light(zones, **options):
    return Scene(zones, tracking="light", **options)


def test_ok_ends_each_phase():
    scene = light({})
    phases = []
    for _ in range(7):
        phases.append((scene.war.turn, scene.war.phase))
        scene.give(scene.prompt.default)
    turn = ["reinforce", "attack", "fortify"]
    assert phases == [(name, p) for name in ("Ann", "Bob") for p in turn] + [("Horde", "horde")]
    assert (scene.war.turn, scene.war.round) == ("Ann", 2)


def test_a_player_just_throws_and_shambler_calls_the_result():
    scene = light({}).give("done", [[6, 4, 1], [5, 4]], [[3], [2]])
    assert scene.said[-3] == "6-4-1 against 5-4: 1 lost by Ann, 1 lost by Defender."
    assert scene.said[-1] == "3 against 2: 1 lost by Defender."


def test_purging_and_reclaiming_are_one_choice_away():
    scene = light({"Japan": 2}, purge_dice=3).give("done", "purge")
    assert scene.dice == [3, 3]
    assert scene.give("reclaim:Japan").dice == [3, 2]
    assert scene.throw(LOSE).give("done")["Japan"] == 4
    scene.give("reclaim:Japan").give([[6, 6, 1], [1, 1, 1]]).throw(WIN)
    assert scene["Japan"] is None
    assert scene.checklist == [
        "Japan: take off any zombies, move your armies in",
        "Japan: put on 1 zombie",
    ]


def test_shambler_finishes_a_battle_once_it_has_the_counts():
    scene = light({"Japan": 2}).give("done", "finish", {"attackers": 40, "defenders": 2})
    assert scene.said[-1].endswith("Defenders: 2 lost, 0 left.")
    assert scene.give("reclaim:Japan", "finish", 40)["Japan"] is None


def test_a_trade_is_counted_and_its_outbreak_swells_a_known_horde():
    scene = light({"Japan": 2}).give("trade", {"Japan": 1, "Peru": 1, "Ural": 1})
    assert scene.checklist == [
        "Peru: put on 3 zombies",
        "Ural: put on 3 zombies",
        "Take 4 armies for the set",
        "Japan: put on 3 more zombies (5 in all)",
    ]
    assert scene.prompt.options[1].label == "Trade cards (+6)"


def test_the_horde_asks_only_what_each_decision_needs():
    scene = light({}, turn="Horde").give({"Venezuela": 3, "Japan": 1})
    assert scene.prompt.text.startswith("Most armies next to Venezuela?")
    scene.give("Peru", {"armies": 2, "zombies": 1})
    assert scene.prompt.odds > 0.5
    assert scene.throw(WIN).checklist == [
        "Peru: take off 2 armies, put on 5 more zombies (6 in all)",
        "Venezuela: take off 2 zombies (1 left)",
        "Japan: put on 1 more zombie (2 in all)",
    ]


def test_a_target_of_one_army_tells_what_its_rivals_hold():
    scene = light({}, turn="Horde").give({"Venezuela": 9, "Argentina": 3})
    scene.give("Peru", {"armies": 1}).throw(WIN)
    assert scene.prompt.short == "Argentina attacks Brazil: 3 v 1"


def test_a_horde_with_one_human_neighbour_needs_no_choice():
    scene = light({}, turn="Horde").give({"Argentina": 3, "Brazil": 1})
    assert scene.prompt.short == "What is in Peru?"


def test_a_newly_fallen_continent_gets_its_bonus_in_the_last_zone_to_fall():
    scene = light({"Peru": 1, "Brazil": 1}).give("overrun")
    scene.give({"Peru": 1, "Brazil": 1, "Argentina": 4, "Venezuela": 4})
    assert scene.ids == ["Argentina", "Venezuela"]
    assert scene.give("Argentina")["Argentina"] == 6
    assert "Count nothing in South America" in scene.prompt.text


def test_the_table_says_that_a_player_is_out_or_has_won():
    scene = light({"Japan": 1}, players=("Ann", "Bob", "Cy")).give("done", "out:Bob")
    assert "trade" in scene.ids
    assert (scene.give("done", "done").war.turn, scene.war.cap) == ("Cy", 180)
    scene.give("out:Cy", {"Japan": 1, "Peru": 2}, {"Japan": 1})
    assert (scene["Japan"], scene.war.cap, scene.war.phase) == (5, 360, "horde")
    scene.give({}, "won:Ann")
    assert scene.war.result.fates == {"Ann": "won", "Bob": "conquered", "Cy": "eaten"}


def test_an_elimination_names_who_did_it_whoever_s_turn_it_is():
    def told(turn, label, *answers):
        scene = light({"Japan": 1}, turn=turn, players=("Ann", "Bob", "Cy"))
        assert all(o.rare and o.drastic for o in scene.prompt.options if " finished " in o.label)
        return scene.give(label, *answers)

    eaten = told("Ann", "Zombies finished Bob", {"Japan": 1}, {"Japan": 1})
    assert (eaten["Japan"], eaten.war.cap, eaten.war.turn) == (5, 360, "Ann")
    conquered = told("Cy", "Ann finished Cy")
    assert (conquered.war.cap, conquered.war.humans["Cy"].turned) == (180, False)
    assert conquered.said[0].startswith("Ann eliminates Cy")


def test_z10_the_fallen_of_a_purge_rise_however_it_ends():
    def purging(**options):
        return light({}, **options).give("done", "purge").throw(LOSE)

    assert purging().give("Stop purging").checklist == ["2 zombies rise there"]
    assert purging().give("End attacks").checklist == ["2 zombies rise there"]
    assert purging(purge_fallen="stay-dead").give("Stop purging").checklist == []
    finished = purging().give("finish", {"attackers": 12, "defenders": 6})
    (fought,) = [event for event in finished.log if isinstance(event, Fought)]
    assert finished.log[-1] == Risen(2 + fought.attackers_lost)


def test_z18_the_last_human_is_told_of_partial_victory_and_offered_it():
    scene = light({}).give("out:Bob")
    (claim,) = [option for option in scene.prompt.options if option.label == "Claim victory"]
    assert (claim.rare, claim.drastic) == (False, True)
    assert GAME.goal(scene.war) == "Ann wins by holding only whole, clean continents."
    assert scene.give(claim.id).war.result.winners == ["Ann"]


def test_z14_a_count_over_the_cap_is_explained_and_nothing_is_added_to_it():
    scene = light({}, turn="Horde", cap=30).give({"Japan": 3, "Peru": 3, "Eastern Australia": 25})
    assert "31 zombies are over the cap of 30. None is added until there is room." in scene.said
    assert (scene.war.horde_size, "over its cap" in GAME.goal(scene.war)) == (31, True)


def test_the_chart_starts_from_the_first_outbreak_and_the_board_from_no_lines():
    war, _ = GAME.start(GAME.setup(["Ann", "Bob", "Cy"]))
    assert (GAME.strength(war), GAME.checklist(war)) == ({"Horde": 18}, ())


def horde_turns(tracking, seed):
    """The horde's moves in each round of a game between bots, until the cap may matter."""
    rng = random.Random(seed)
    options = random_options(GAME, rng, tracking=tracking, cap=999, deal="shambler", routs="throw")
    setup = GAME.setup(GAME.colours[: 2 + seed % 4], options, seed)
    people = GAME.stand_in(
        setup, ["cleanser", "warlord", "cleanser", "cleanser", "random"][: len(setup.players)], rng
    )
    war, log = GAME.start(setup)
    moves, boards = [], {}
    while (prompt := GAME.prompt(war)) and war.round < 10:
        people.observe(war, log)
        phase, log = war.phase, []
        GAME.play(war, prompt, people.answer(war, prompt), log)
        for event in log:
            if isinstance(event, HordeAttacks):
                attack = war.round, event.source, event.target, event.armies, event.infected
            elif isinstance(event, BattleEnded) and event.attacker == "Horde":
                moves.append((*attack, event.attacker_lost, event.defender_lost))
        assert not any(e.over_cap for e in log if isinstance(e, ZombiesAdded))
        if phase == "horde" and war.phase != "horde" and not war.result:
            boards[war.round] = {name: war.zones[name].zombies for name in war.overrun_zones()}
    return moves, boards


@pytest.mark.parametrize("seed", range(12))
def test_light_answered_truthfully_makes_the_same_horde_moves_as_full(seed):
    moves, boards = horde_turns("light", seed)
    full_moves, full_boards = horde_turns("full", seed)
    assert moves == full_moves
    assert boards.items() >= full_boards.items()
    assert len(full_boards) >= 2


@pytest.mark.parametrize("seed", range(8))
def test_random_answers_never_break_a_long_light_game(seed):
    rng = random.Random(seed)
    war, _ = GAME.start(GAME.setup(GAME.colours[:5], random_options(GAME, rng, tracking="light")))
    for _ in range(400):
        if prompt := GAME.prompt(war):
            check_prompt(prompt)
            value = random_answer(prompt, rng)
            if prompt.short.startswith("Overrun zones"):
                value = {name: rng.randint(1, 6) for name in war.zones if rng.random() < 0.5}
            if str(value)[:4] not in ("won:", "out:") or rng.random() < 0.02:
                GAME.play(war, prompt, value, [])
            assert GAME.problems(war) == []


@pytest.mark.parametrize("seed", range(6))
def test_z14_play_never_passes_the_cap_and_light_survives_reaching_it(seed):
    for tracking in "full", "light":
        match = Match(3, {"tracking": tracking, "cap": 30}, ["warlord"], seed, round_limit=12)
        war = play_game(GAME, match).state
        assert tracking == "light" or war.horde_size <= war.cap
        assert GAME.problems(war) == []


def test_the_stand_in_answers_within_the_prompts_limits():
    scene = light({}, turn="Horde").give({"Argentina": 3, "Brazil": 1})
    people = GAME.stand_in(GAME.setup(["Ann", "Bob"]), ["cleanser"] * 2, random.Random(1))
    people.real.zones["Peru"].armies = 1505
    assert scene.give(people.answer(scene.war, scene.prompt)).war.zones["Peru"].armies == 999
