from django.apps import AppConfig


class DecisionsConfig(AppConfig):
    name = "decisions"

    def ready(self) -> None:
        from awards import bundles, transaction, triggers
        from decisions import portable, records
        from decisions.models import UserDecision

        triggers.watch(UserDecision)
        transaction.before_commit(records.keep_in_step)
        bundles.SECTIONS["decisions"] = bundles.Section(portable.dump, portable.load)
