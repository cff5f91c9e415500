from django.apps import AppConfig


class ImpactConfig(AppConfig):
    name = "decisions.impact"

    def ready(self) -> None:
        from awards.changesets import impact
        from awards.revisions import feed
        from decisions.impact.assess import assess
        from decisions.impact.feed import changed_contradictions

        impact.register(assess)
        feed.register(changed_contradictions)
