from playwright.sync_api import expect

from tests.harness.live import look
from tests.harness.party import Party, new_person
from tests.harness.programs import eventually
from tests.relays.hooking import proclaim


def test_the_owner_lists_a_host_and_the_running_server_posts_to_it(browser, chat, settings):
    settings.REGNAL_WEBHOOK_HOSTS = ""
    owner = browser.open(new_person("Olga", is_superuser=True), "/server/settings/")
    owner.get_by_label("Hosts, one to a line").fill(chat.origin)
    owner.get_by_role("button", name="Save the hosts").click()
    owner.goto("/account/")
    owner.get_by_role("button", name="Make the address").click()
    assert "BEGIN:VCALENDAR" in owner.request.get(owner.get_by_label("Calendar address").input_value()).text()
    look(owner, "relays-account")

    party = Party("wager")
    gm = browser.open(party.gm, party.url + "manage/")
    gm.get_by_text("Connect a channel").click()
    gm.get_by_label("Webhook address").fill("our channel")
    gm.get_by_role("button", name="Connect it").click()
    expect(gm.locator(".fault")).to_contain_text("isn't a web address")
    look(gm, "relays-refused")
    gm.get_by_label("Webhook address").fill(chat.discord)
    gm.get_by_role("button", name="Connect it").click()
    expect(gm.locator("#webhook-status")).to_contain_text("The last message went")
    look(gm, "relays-manage")
    proclaim(party, "Let the stakes be high.")
    eventually(lambda: len(chat.received) == 2, "the event to be posted")
    assert chat.take()[1].endswith("• Let the stakes be high.")

    ann = browser.open(party.people["p1"], party.url + "preferences/")
    look(ann, "relays-preferences")
    ann.goto(party.url + "journal/")
    ann.get_by_role("link", name="public report").click()
    ann.get_by_label("Markdown").check()
    ann.get_by_role("button", name="Show the report").click()
    expect(ann.get_by_label("The report")).to_contain_text("- Let the stakes be high.")
    look(ann, "relays-report")
