"""Devaluation day: an editor imports a notice's 24 prices, and a reviewer publishes, decides and undoes."""

from datetime import timedelta
from itertools import product

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from awards.vocabulary import CABINS
from decisions.answers import answer_request
from tests.awards.exchange.files import publish, workbook
from tests.browser.test_reviewing import sign_in

pytestmark = pytest.mark.browser

DAY = timezone.now().date() + timedelta(60)
CELLS = list(product(["HND", "ICN", "SIN", "BKK", "MNL", "TPE"], CABINS))
HEADER = ["Program", "Origin", "Destination", "Cabin", "Points", "Valid from"]


def chart(rise, day):
    return [["ANA", "SEA", end, cabin, f"{30 + 20 * CABINS.index(cabin) + rise}k", day] for end, cabin in CELLS]


def choose(page, rows):
    content = workbook(["New prices from Seattle"], [], HEADER, *rows)
    page.set_input_files("[name=file]", {"name": "seattle.xlsx", "mimeType": "application/zip", "buffer": content})


def answer():
    request = {"origin": "SEA", "destination": "HND", "cabin": "business", "currencies": ["amex"], "book_on": str(DAY)}
    found = answer_request(request).json
    return found["chosen"]["points_spent"] if "chosen" in found else found["reason"]


def test_devaluation_day(transactional_db, demo, page):
    publish(workbook(HEADER, *chart(0, None)), source={"slug": "ana-chart"})
    rows = chart(10, DAY)

    sign_in(page, "editor", "editor")
    page.get_by_role("link", name="Chart entries").first.click()
    page.locator(".pp-buttons").get_by_role("link", name="Import").click()
    expect(page.get_by_role("button", name="Publish at once")).to_have_count(0)
    page.get_by_label("Title").fill("ANA notice for Seattle")
    page.get_by_label("Authority").select_option("devaluation-notice")
    page.get_by_label("Published on").fill(str(timezone.now().date()))
    choose(page, [[*rows[0][:4], "40.000", "03/04/2027"], [*rows[1][:2], "Tokio", *rows[1][3:]], *rows[2:]])
    page.get_by_role("button", name="Dry run").click()
    result = page.locator("#import-result")
    expect(result.locator("td:first-child")).to_have_text(["Row 4, cell E4", "Row 4, cell F4", "Row 5, cell C5"])

    choose(page, rows)
    page.get_by_role("button", name="Dry run").click()
    expect(result).to_contain_text("25 added", timeout=30_000)
    expect(result).to_contain_text("24 contradictions would open")

    page.get_by_role("button", name="Submit for review").click()
    expect(page.get_by_text("Submitted for review: 25 added")).to_be_visible()
    assert answer() == 70_000

    sign_in(page, "reviewer", "reviewer")
    page.get_by_role("link", name="ANA notice for Seattle").click()
    expect(page.locator("#impact tr", has_text="SEA–HND business")).to_contain_text("Blocked", timeout=30_000)
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Published as")).to_be_visible()
    published = page.url
    assert answer() == "UNRESOLVED_CONTRADICTION"

    page.goto("/admin/decisions/contradiction/?q=SEA")
    page.locator("#action-toggle").check()
    page.locator("select[name=action]").select_option("decide_by_precedence")
    page.locator("button[name=index]").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Decide 24").click()
    assert answer() == 80_000

    page.goto(published)
    page.get_by_role("link", name="Undo").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Undo").click()
    assert answer() == 70_000
