import pytest
from django.core.exceptions import ImproperlyConfigured

from relays.models import Webhook
from relays.origins import read_origins, read_url
from relays.webhooks import hosts
from relays.webhooks.services import recognise
from tests.harness.party import Party, browser_of, new_person
from tests.relays.hooking import connect, connected, proclaim, run_webhooks

pytestmark = pytest.mark.django_db


def test_discord_and_slack_are_listed_by_default():
    assert {"https://discord.com", "https://hooks.slack.com"} <= set(hosts.listed())


def test_an_address_that_is_not_exactly_a_listed_hosts_is_refused(chat, unlisted_chat):
    party, listed, other = Party("wager"), chat.origin[7:], unlisted_chat.origin[7:]
    for url, fault in {
        unlisted_chat.slack: "lets webhooks go only to",
        f"https://{listed}/services/x": "lets webhooks go only to",
        f"http://{other}/?to={listed}": "lets webhooks go only to",
        f"http://{other}#@{listed}/": "lets webhooks go only to",
        f"http://{listed}@{other}/": "user name",
        f"{listed}/services/x": "a web address",
        f"http://{listed}/a\tb": "a web address",
        f"http://{listed}/{'é' * 200}": "too long",
        "my channel": "a web address",
    }.items():
        assert fault in connect(party, url).text, url
    assert not Webhook.objects.exists()


def test_the_owner_keeps_the_list_and_a_host_taken_off_it_gets_no_more(chat, settings):
    settings.REGNAL_WEBHOOK_HOSTS = ""
    party, owner = Party("wager"), browser_of(new_person("Olga", is_superuser=True))
    assert party.browser("gm").post("/account/webhook-hosts/", {"hosts": chat.origin}).status_code == 403
    assert "isn&#x27;t a host" in owner.post("/account/webhook-hosts/", {"hosts": chat.slack}).text
    owner.post("/account/webhook-hosts/", {"hosts": chat.origin})
    assert connected(party, chat, chat.slack)
    owner.post("/account/webhook-hosts/", {"hosts": ""})
    proclaim(party, "News")
    run_webhooks()
    assert chat.received == []
    assert "no longer lets" in Webhook.objects.get(stopped=True).fault


def test_the_environment_wins(chat, settings):
    owner = browser_of(new_person("Olga", is_superuser=True))
    assert owner.post("/account/webhook-hosts/", {"hosts": ""}).status_code == 403
    assert hosts.listed() == [chat.origin]
    settings.REGNAL_WEBHOOK_HOSTS = "none"
    assert hosts.listed() == []
    settings.REGNAL_WEBHOOK_HOSTS = "*.example.org"
    with pytest.raises(ImproperlyConfigured, match=r"REGNAL_WEBHOOK_HOSTS: “\*.example.org” isn't a host"):
        hosts.listed()


def test_a_list_is_read_as_people_write_it():
    written = "Chat.Example.org,\r\n https://chat.example.org:443/  chat.example.org:8065"
    assert read_origins(written) == ["https://chat.example.org", "https://chat.example.org:8065"]


def test_discords_address_keeps_its_thread_and_loses_its_slack_ending(chat):
    service, url = recognise(read_url(f"{chat.discord}/slack?thread_id=7"))
    assert (service, str(url)) == ("discord", f"{chat.discord}?thread_id=7&wait=true")


@pytest.mark.parametrize("service", ["DISCORD", "SLACK"])
def test_a_link_to_a_channel_is_told_from_a_webhook(chat, monkeypatch, service):
    monkeypatch.setattr(hosts, service, [chat.origin])
    with pytest.raises(ValueError, match=r"isn't a.* webhook"):
        recognise(read_url(f"{chat.origin}/channels/1/2"))
