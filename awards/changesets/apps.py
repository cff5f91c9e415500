from django.apps import AppConfig


class ChangeSetsConfig(AppConfig):
    name = "awards.changesets"
    verbose_name = "Review"
