import json

from playwright.sync_api import expect

from campaigns.models import Job
from devices import vapid
from devices.models import Device
from tests.devices.service import Phone
from tests.harness.live import look, press
from tests.harness.party import Party, browser_of
from tests.harness.programs import eventually
from tests.postal.post_office import make_due

# Chromium would subscribe at Google's service, so this hands out the loopback one's subscription instead.
SUBSCRIBING = """
const subscription = { toJSON: () => (%s), unsubscribe: async () => localStorage.removeItem("subscribed") };
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscribed = applicationServerKey;
  return subscription;
};
Notification.requestPermission = async () => window.permission ?? "granted";
"""
# A browser without a screen shows no notifications, so what the worker asks to show is noted, and then tapped.
PUSH_AND_TAP = """async (data) => {
  let shown;
  self.registration.showNotification = async (title, options) => (shown = { title, ...options });
  const fire = (event) => new Promise((done) => self.dispatchEvent(Object.assign(event, { waitUntil: done })));
  await fire(new PushEvent("push", { data }));
  await fire(Object.assign(new Event("notificationclick"), { notification: { ...shown, close() {} } }));
  return shown;
}"""
KEPT = "caches.open('offline').then((cache) => cache.keys()).then((all) => all.map(({ url }) => new URL(url).pathname))"


def with_worker(browser, person, path):
    page = browser.open(person, path, width=360, service_workers="allow")
    page.wait_for_function("() => !!navigator.serviceWorker.controller")
    return page


def test_the_switch_turns_pushes_on_a_tap_opens_the_decision_and_leaving_ends_them(browser, service):
    party, phone, key = Party("wager"), Phone(service), vapid.make_keys().public
    ann = with_worker(browser, party.people["p1"], "/")
    ann.context.add_init_script(SUBSCRIBING % json.dumps(phone.subscription))
    ann.goto("/account/")
    switch, status = ann.get_by_role("switch", name="Notify this device"), ann.locator("#notify-status")
    ann.evaluate("window.permission = 'denied'")
    switch.click()
    expect(status).to_contain_text("blocks notifications")
    expect(switch).not_to_be_checked()
    ann.evaluate("window.permission = 'granted'")
    switch.click()
    expect(status).to_contain_text("Notifications are on")
    look(ann, "devices-switch", axe=True)
    assert ann.evaluate("localStorage.subscribed") == key
    make_due("notice")
    eventually(lambda: len(service.received) == 2, "the greeting and the turn")
    (push,) = [push for push in phone.take() if push["tag"] != "greeting"]

    ann.goto(party.url)
    shown = ann.context.service_workers[0].evaluate(PUSH_AND_TAP, json.dumps(push))
    assert (shown["title"], shown["body"]) == ("The trial: your turn", push["body"])
    expect(ann.locator(f"[id='{party.ask('p1').prompt}']:target")).to_be_in_viewport()

    ann.goto("/account/")
    expect(switch).to_be_enabled()
    expect(switch).to_be_checked()
    ann.get_by_role("button", name="Sign out").click()
    ann.wait_for_function("() => !localStorage.subscribed")
    assert not Device.objects.exists()
    assert not Job.objects.filter(failures__gt=0).exists()


def test_a_subscription_ends_when_another_account_is_used_without_signing_out(browser, service, settings):
    party, _ = Party("wager"), vapid.make_keys()
    page = with_worker(browser, party.people["p1"], "/")
    page.context.add_init_script(SUBSCRIBING % json.dumps(Phone(service).subscription))
    page.goto(party.url + "preferences/")
    page.get_by_role("switch").click()
    expect(page.locator("#notify-status")).to_contain_text("Notifications are on")
    cookie = browser_of(party.people["p2"]).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": browser.url}])
    page.goto("/")
    page.wait_for_function("() => !localStorage.subscribed")


def test_offline_the_app_says_so_and_keeps_the_draft_though_it_is_closed(browser, live):
    party = Party("wager")
    ann = with_worker(browser, party.people["p1"], party.url)
    ann.reload()
    expect(ann.locator("body[data-connected]")).to_be_attached()
    party.edit(lambda game: game.table.tell("A comet passes.", rule="W2"))
    expect(ann.locator("#main")).to_contain_text("A comet passes.")
    ann.locator("[name='on.odd']").fill("3")
    context = ann.context
    context.set_offline(True)
    expect(ann.locator("#connection")).to_contain_text("You are offline")
    ann.locator("[name='on.even']").fill("2")
    look(ann, "devices-gone-offline")
    ann.close()
    live.stop()

    ann = context.new_page()
    ann.goto(party.url)
    expect(ann.get_by_role("heading")).to_have_text("You are offline")
    look(ann, "devices-offline", axe=True)
    assert [path for path in ann.evaluate(KEPT) if not path.startswith("/static/")] == ["/offline/"]
    assert "Ann" not in ann.content()

    live.start()
    context.set_offline(False)
    expect(ann.locator("[name='on.odd']")).to_have_value("3")
    expect(ann.locator("[name='on.even']")).to_have_value("2")
    press(ann, ann.locator("form:has([name='on.odd']) button.primary"))
    assert party.ask("p1").order.move["on"] == {"odd": 3, "even": 2}
    assert ann.evaluate("localStorage.length") == 0
