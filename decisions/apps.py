from django.apps import AppConfig


class DecisionsConfig(AppConfig):
    name = "decisions"

    def ready(self) -> None:
        from awards import triggers
        from decisions.models import UserDecision

        triggers.watch(UserDecision)
