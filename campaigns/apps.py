from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import_module("campaigns.advance")  # Registers its job.
        autodiscover_modules("hosting")
