from django.apps import AppConfig


class TalkConfig(AppConfig):
    name = "talk"

    def ready(self) -> None:
        from campaigns import hooks
        from campaigns.games import Tab
        from talk import unread

        hooks.TABS.append(Tab("Talk", "talk", lambda visit: True, unread.unread_count, pinned=True))
        hooks.SECTIONS["home"].append(
            hooks.Section("talk/_unread.html", lambda page: {"unread": unread.unread_threads(page["user"])})
        )
        hooks.PRIVATE_NEWS.append(unread.posts_heard)
