import pytest

from decisions.solver.precedence import lost_terms, recommend
from tests.decisions.solver.conflicts.claims import World


@pytest.fixture
def world():
    return World()


def recommended(world, containing="a"):
    conflict = next(found for found in world.conflicts() if containing in {claim.slug for claim in found.claims})
    return recommend(conflict.claims, world.facts().catalog.rulings, conflict.contested)


@pytest.mark.parametrize(
    ("first", "second", "dates", "winner", "reason"),
    [
        ("chart", "blog", {}, "a", "highest authority"),
        ("chart", "notice", {}, "b", "highest authority"),
        ("chart", "reprint", {}, "b", "latest claim (2026-06-01)"),
        ("chart", "reprint", {"valid_from": "2026-07-01"}, "a", "latest claim (2026-07-01)"),
        ("blog", "forum", {}, None, "aggregators"),
        ("chart", "twin", {}, None, "tie"),
        ("notice", "reprint", {}, None, "b is newer"),
    ],
)
def test_authority_then_date_decides_or_declines(world, first, second, dates, winner, reason):
    world.award("a", first, 100, **dates)
    world.award("b", second, 200)
    advice = recommended(world)
    assert (advice.claim and advice.claim.slug) == winner
    assert reason in advice.reason


def test_a_tie_or_a_newer_claim_matters_only_if_it_disagrees_on_the_same_days(world):
    world.award("a", "notice", 100, valid_until="2026-08-31")
    world.award("agrees", "reprint", 100)
    world.award("later", "chart", 300, valid_from="2026-09-01")
    world.award("rumour", "blog", 200)
    advice = recommended(world)
    assert (advice.claim.slug, [claim.slug for claim in advice.overrules]) == ("a", ["rumour"])


def test_it_goes_on_to_the_claims_still_in_dispute_without_undoing_the_first_choice(world):
    world.award("a", "notice", 100, valid_from="2026-09-01")
    world.award("b", "chart", 200)
    world.award("c", "blog", 300)
    world.prefer("a", "b", "c")
    advice = recommended(world)
    assert (advice.claim.slug, [claim.slug for claim in advice.overrules]) == ("b", ["c"])
    world.prefer("b", "c")
    assert world.states() == {"a b c": False}
    assert recommended(world).claim.slug == "a"


def test_it_does_not_repeat_a_decision_that_is_part_of_a_circle(world):
    world.award("a", "notice", 100)
    world.award("b", "chart", 200, "SFO TYO")
    world.award("c", "blog", 300, "west NRT")
    for winner, loser in ("ab", "bc", "ca"):
        world.prefer(winner, loser)
    advice = recommended(world)
    assert advice.claim is None
    assert "other decisions" in advice.reason


def test_it_declines_over_invalid_content(world):
    world.award("a", "chart", 100)
    world.award("b", "blog", 200)
    world.bundle["sources"][1]["authority"] = "hearsay"
    assert "invalid" in recommended(world).reason


def test_terms_that_only_the_losers_state_are_lost(world):
    world.transfer("winner", "chart", "1:1", minimum=1000)
    world.transfer("loser", "blog", "2:1", minimum=500, step=500, maximum=90000, hours=0)
    world.transfer("ally", "forum", "1:1", step=1000)
    world.transfer("ended", "notice", None, offered=False)
    winner, loser, ally, ended = world.claims().values()
    assert lost_terms(winner, [loser], [ally]) == {"maximum": [loser], "hours": [loser]}
    assert lost_terms(ended, [loser]) == {}
