import logging

from django.apps import AppConfig


class RelaysConfig(AppConfig):
    name = "relays"

    def ready(self) -> None:
        from campaigns import hooks
        from campaigns.hooks import SECTIONS, Section
        from relays import panels
        from relays.webhooks import delivery, hosts

        hosts.from_environment()  # A mistyped setting stops the server at its start.
        hooks.committing.connect(delivery.queue)
        SECTIONS["manage"].append(Section("relays/_webhook.html", panels.campaign_webhook))
        SECTIONS["preferences"].append(Section("relays/_webhook.html", panels.own_webhook))
        SECTIONS["account"].append(Section("relays/_calendar.html", panels.calendar))
        SECTIONS["account"].append(Section("relays/_hosts.html", panels.listed_hosts))
        SECTIONS["journal"].append(Section("relays/_report_link.html"))
        # Below this level httpx logs each address, and a webhook's address is its password.
        logging.getLogger("httpx").setLevel(logging.WARNING)
