from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "houserules"
    verbose_name = "House rules"

    def ready(self) -> None:
        from campaigns import hooks
        from campaigns.games import Tab
        from houserules import own_tables
        from houserules.models import SavedSet
        from talk import tables

        hooks.TABS.append(Tab("Rules", "house-rules", lambda visit: True, pinned=True))
        tables.SOURCES.append(own_tables.shelf)
        hooks.SECTIONS["account"].append(
            hooks.Section("houserules/_account.html", lambda page: {"sets": SavedSet.listed(page["user"])})
        )
