from django.apps import AppConfig


class RulingsConfig(AppConfig):
    name = "rulings"

    def ready(self) -> None:
        from campaigns import hooks
        from campaigns.api import api
        from campaigns.games import Tab
        from campaigns.hooks import SECTIONS, Section
        from rulings import panels, petitions, ruling
        from rulings.api import router

        hooks.TABS.append(Tab("Rulings", "rulings", panels.has_a_tab, unread=panels.waiting_count))
        hooks.PRIVATE_NEWS.append(petitions.news)
        hooks.committing.connect(ruling.close_petitions)
        SECTIONS["banner"].append(Section("rulings/_lens.html", panels.lens))
        SECTIONS["manage"].insert(0, Section("rulings/_stepping_in.html"))
        SECTIONS["play"].append(
            Section("rulings/_spoiled.html", lambda page: {"spoiled": panels.spoiled_orders(page["visit"])})
        )
        api.add_router("", router)
