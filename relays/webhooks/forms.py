import re
from typing import Any

from django import forms

from relays.models import LONGEST_URL
from relays.origins import read_origins, read_url
from relays.webhooks import hosts
from relays.webhooks.services import SERVICES, recognise

# Room is left for what `recognise` adds.
LONGEST_TYPED_URL = LONGEST_URL - 20


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook address",
        max_length=LONGEST_TYPED_URL,
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off", "spellcheck": "false"}),
        help_text="In Discord: the channel’s settings, Integrations, Webhooks. In Slack: an app’s Incoming Webhooks.",
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id="webhook-%s")

    def clean_url(self) -> str:
        try:
            url = read_url(self.cleaned_data["url"].strip("<>"))
            if not hosts.is_listed(url):
                allowed = ", ".join(hosts.in_short(hosts.listed())) or "nowhere"
                raise ValueError(f"The owner of this server lets webhooks go only to: {allowed}.")
            self.cleaned_data["service"], url = recognise(url)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if len(str(url)) > LONGEST_URL:
            raise forms.ValidationError("That address is too long to be a webhook's.")
        return str(url)


class OwnWebhookForm(WebhookForm):
    mention = forms.CharField(
        label="Your user ID there",
        required=False,
        max_length=40,
        help_text="Optional, for a ping. Copy it from your profile (in Discord, in Developer Mode).",
    )
    private = forms.BooleanField(
        label="Only I can read that channel",
        required=False,
        help_text="Otherwise it isn’t told of decisions that the other players mustn’t know you have.",
    )

    def clean_mention(self) -> str:
        mention: str = self.cleaned_data["mention"].strip("<@!>")
        service = SERVICES.get(self.cleaned_data.get("service", ""))
        if mention and service and not re.fullmatch(service.user_id, mention):
            raise forms.ValidationError(service.user_id_example)
        return mention


class HostsForm(forms.Form):
    hosts = forms.CharField(
        label="Hosts, one to a line",
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
        help_text="Anyone in a campaign can have this server call them. Leave it empty to turn webhooks off.",
    )

    def clean_hosts(self) -> list[str]:
        try:
            return read_origins(self.cleaned_data["hosts"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
