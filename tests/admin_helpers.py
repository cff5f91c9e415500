"""Use the admin as a browser would: open a page, change some fields and send the whole form back."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from tests.factories import UserFactory


def signed_in(role, **fields):
    client = Client()
    client.force_login(UserFactory(role=role, **fields))
    return client


def url(model, view="changelist", *args):
    if not isinstance(model, type):
        view, args = "change" if view == "changelist" else view, [model.pk]
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def text(response):
    return " ".join(html.fromstring(response.content.decode()).get_element_by_id("main").text_content().split())


class Form:
    """The first form in a page's content that has this field."""

    def __init__(self, client, response, having="reason"):
        self.client = client
        self.page = html.fromstring(response.content.decode())
        form = self.page.xpath(f"//*[@id='content']//form[.//*[@name='{having}']]")[0]
        request = response.wsgi_request
        self.action = form.get("action") or request.get_full_path()
        self.values = {}
        for name, value in form.form_values():
            self.values.setdefault(name, []).append(value)

    def __getitem__(self, name):
        return self.values.get(name, [""])[0].strip()

    def submit(self, **changes):
        """A value of None leaves a field out, as for a cleared checkbox."""
        values = {name: value for name, value in (self.values | changes).items() if value is not None}
        return self.client.post(self.action, values, follow=True)


def open_form(client, address, having="reason"):
    return Form(client, client.get(address, follow=True), having)


def start_action(client, action, rows, **extra):
    data = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows], **extra}
    return client.post(url(type(rows[0])), data, follow=True)


def count_queries(client, address):
    client.get(address)  # Brings the records up to date, and fills Django's caches.
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)
