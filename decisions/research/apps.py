from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ResearchConfig(AppConfig):
    name = "decisions.research"

    def ready(self) -> None:
        from decisions.research import index

        post_migrate.connect(index.install, sender=self)
