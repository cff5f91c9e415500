from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ResearchConfig(AppConfig):
    name = "decisions.research"

    def ready(self) -> None:
        from awards.watching import events
        from decisions.research import index, proposals

        events.LISTENERS.append(proposals.propose_from_page)
        post_migrate.connect(index.install, sender=self)
