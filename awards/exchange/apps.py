from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "awards.exchange"
    verbose_name = "Import and export"
