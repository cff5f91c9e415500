"""The guard against what a real model wrote. The labels are model-labelled; see docs/narration-guard.md."""

from tests.evaluations.narration import records, verdict
from tests.evaluations.narration_cases import briefing, case

RECORDS = records()


def labelled(label):
    return [record for record in RECORDS if record["label"] == label]


def test_the_solver_still_gives_the_answers_that_were_narrated():
    assert [briefing(case(record["seed"], record["number"])) for record in RECORDS] == [r["facts"] for r in RECORDS]


def test_no_false_figure_is_shown():
    false = labelled("false figure")
    assert len(false) > 100
    assert [record["text"] for record in false if verdict(record).passed] == []


def test_nine_in_ten_true_narrations_are_shown():
    true = labelled("true")
    assert sum(verdict(record).passed for record in true) > 0.9 * len(true)
