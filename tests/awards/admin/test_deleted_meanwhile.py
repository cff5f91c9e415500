from awards.models import AwardChartEntry
from awards.services.edits import delete_document
from tests.admin_helpers import Form, open_form, signed_in, text, url
from tests.factories import REVIEWER, EntryFactory


def test_a_form_whose_document_was_deleted_keeps_what_was_typed(db):
    client = signed_in("editor")
    form = open_form(client, url(EntryFactory(slug="draft", status="draft")))
    delete_document(actor=REVIEWER, collection="chart_entries", slug="draft")

    reply = form.submit(points="85,000", reason="A typo")

    assert "was deleted after you opened it" in text(reply)
    assert not AwardChartEntry.objects.exists()
    again = Form(client, reply)
    assert (again["points"], again["reason"]) == ("85,000", "A typo")
    again.submit()
    assert list(AwardChartEntry.objects.values_list("slug", "points", "status")) == [("draft", 85_000, "draft")]
