import pytest
from playwright.sync_api import expect

from awards.models import AwardChartEntry, Season
from decisions.models import Contradiction
from tests.admin_helpers import url
from tests.factories import EntryFactory, SourceFactory, UserFactory

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def signed_in_page(page):
    UserFactory(role="reviewer", username="rev")
    page.goto("/admin/")
    page.get_by_label("Username").fill("rev")
    page.locator("#id_password").fill("correct horse")
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Open contradictions").wait_for()
    return page


def test_a_reviewer_disputes_a_claim_decides_and_revokes(signed_in_page):
    page = signed_in_page
    SourceFactory(slug="notice", authority="devaluation-notice", published_on="2026-06-01")
    page.goto(url(EntryFactory(points=85000)))

    page.get_by_role("link", name="Dispute this").click()
    page.locator("#id_source + .select2").click()
    page.get_by_role("option", name="Notice · Devaluation notice").click()
    page.get_by_label("Origin").fill("francisco")
    expect(page.locator("datalist option[value=SFO]")).to_be_attached()
    page.get_by_label("Origin").fill("sfo")
    page.get_by_label("Points", exact=True).fill("90,000")
    page.get_by_role("button", name="Save and publish").click()
    page.locator("a.pp-notice").click()
    page.get_by_role("button", name="Accept the recommendation").click()

    expect(page.get_by_text("no longer blocks any answer")).to_be_visible()
    assert Contradiction.objects.get().decisions.get().claim == AwardChartEntry.objects.get(points=90000).slug

    page.get_by_role("link", name="Revoke").click()
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The contradiction is now open.")).to_be_visible()


def test_periods_are_added_as_rows_and_a_half_typed_date_stops_the_form(signed_in_page):
    page = signed_in_page
    page.goto(url(Season, "add"))
    page.get_by_label("Name").fill("Low")
    page.get_by_label("First day").fill("2027-01-06")
    page.get_by_label("Last day").fill("2027-02-28")
    page.get_by_role("button", name="Add a period").click()
    page.keyboard.type("04")

    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_label("First day").last).to_be_focused()

    page.get_by_label("First day").last.fill("2027-04-01")
    page.get_by_label("Last day").last.fill("2027-04-02")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was added successfully")).to_be_visible()
    assert Season.objects.get(slug="low").periods == [["2027-01-06", "2027-02-28"], ["2027-04-01", "2027-04-02"]]
