import pytest
from playwright.sync_api import expect

from tests.decisions.assistant.models import LONDON, TOKYO, serve_model

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def ask(page, question):
    page.get_by_label("Ask about a trip").fill(question)
    with page.expect_navigation(timeout=90_000):
        page.get_by_role("button", name="Ask", exact=True).click(no_wait_after=True)


def test_refuse_decide_prove(page, demo, settings, loopback):
    settings.POINTPROOF_DEMO = True
    serve_model(loopback(), settings, ("solve", TOKYO), "It costs 48,000 points.")
    page.goto("/solver/")
    page.get_by_role("link", name="Assistant").click()
    ask(page, "SFO to NRT in business, with Amex and Chase?")
    expect(page.locator(".said")).to_contain_text("I cannot give a price")
    expect(page.locator(".claim h3")).to_have_text(["claims 90,000 points", "claims 85,000 points"])
    expect(page.locator(".price")).to_have_count(0)

    serve_model(loopback(), settings, ("solve", TOKYO), "ANA is cheapest at 90,000 points.")
    page.get_by_role("button", name="If sources disagree, decide by precedence").click()
    expect(page.locator(".proof .cost")).to_have_text(["90,000", "95,000", "95,000", "105,000"])
    expect(page.locator(".said")).to_contain_text("ANA is cheapest at 90,000 points. Decided")


def test_on_a_phone_a_wallet_carries_over_to_the_solver_and_the_limit_keeps_the_question(
    page, demo, settings, loopback
):
    settings.POINTPROOF_ASK_PER_HOUR = 1
    question = "JFK to LHR in business. I have 40,000 Amex and 17,500 Chase. </textarea><script>throw 1</script>"
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/agent/")
    expect(page.get_by_role("heading", name="The assistant is off")).to_be_visible()

    serve_model(loopback(), settings, ("solve", LONDON), "")
    page.reload()
    ask(page, question)
    expect(page.locator(".figure")).to_have_text("57,500 points")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    solver = page.get_by_role("link", name="Open this trip in the solver").get_attribute("href")
    ask(page, question)
    expect(page.get_by_role("alert")).to_contain_text("this hour's questions")
    expect(page.get_by_label("Ask about a trip")).to_have_value(question)

    page.goto(solver)
    expect(page.locator(".steps li")).to_contain_text(["Send 40,000 Amex", "Send 17,500 Chase"])
