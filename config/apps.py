from django.apps import AppConfig


class ConfigConfig(AppConfig):
    name = "config"
    verbose_name = "Access"

    def ready(self) -> None:
        from config import token_admin  # noqa: F401
