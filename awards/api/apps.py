from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "awards.api"
    verbose_name = "API"
