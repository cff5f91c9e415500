from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AwardsConfig(AppConfig):
    name = "awards"
    verbose_name = "Content"

    def ready(self) -> None:
        from awards import roles, strays, transaction, triggers
        from awards.models import UnknownPlace

        triggers.watch(UnknownPlace)
        transaction.before_commit(strays.list_unknown_places)
        post_migrate.connect(triggers.install, sender=self)
        post_migrate.connect(roles.create_groups, sender=self)
