from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import_module("campaigns.advance")  # Registers its job.
        from campaigns import hooks
        from campaigns.views.preferences import clock_panels

        hooks.SECTIONS["preferences"].insert(0, hooks.Section("campaigns/_my_clock.html", clock_panels))
        autodiscover_modules("hosting")
