from playwright.sync_api import expect

from accounts import server
from tests.accounts.people import code_for
from tests.accounts.provider import CLIENT, SECRET
from tests.harness.live import look
from tests.harness.party import PASSWORD, new_person


def click(page, name, role="button"):
    page.get_by_role("main").get_by_role(role, name=name).click()


def test_a_passkey_and_an_app_are_added_and_then_asked_for(browser, live):
    ann, url = new_person("Ann"), f"http://localhost:{live.port}"  # A passkey can't be made for a number.
    page = browser.open(path=f"{url}/account/", width=360)
    tools = page.context.new_cdp_session(page)
    tools.send("WebAuthn.enable")
    key = {"protocol": "ctap2", "transport": "internal", "hasUserVerification": True, "isUserVerified": True}
    key = tools.send("WebAuthn.addVirtualAuthenticator", {"options": key})

    def give_password():
        page.goto(f"{url}/account/")
        if "login" not in page.url:
            click(page, "Sign out")
            page.goto(f"{url}/account/")
        page.get_by_label("Email address").fill(ann.email)
        page.get_by_label("Password").fill(PASSWORD)
        click(page, "Sign in")

    give_password()
    click(page, "Second factor", "link")
    click(page, "Add a passkey", "link")
    look(page, "new-passkey", axe=True)
    click(page, "Add the passkey")
    expect(page.locator("#codes li")).to_have_count(10)
    look(page, "recovery-codes", axe=True)
    click(page, "I have kept them", "link")
    click(page, "Add an authenticator app", "link")
    secret = page.locator("#key").inner_text()
    page.get_by_label("Code", exact=True).fill("12345")
    click(page, "Add the app")
    look(page, "new-app", axe=True)
    page.get_by_label("Code", exact=True).fill(code_for(secret))
    click(page, "Add the app")
    look(page, "signing-in", axe=True)

    give_password()
    look(page, "second-factor", axe=True)
    click(page, "Use your passkey")
    expect(page.get_by_role("heading", name="Your account")).to_be_visible()

    tools.send("WebAuthn.clearCredentials", key)
    give_password()
    click(page, "Use your passkey")
    expect(page.get_by_text("No passkey was given")).to_be_visible()
    page.get_by_label("Code").fill(code_for(secret))
    click(page, "Sign in")
    click(page, "Second factor", "link")
    click(page, "Remove My passkey", "link")
    click(page, "Remove it")
    expect(page.get_by_text("That passkey is removed.")).to_be_visible()


def test_an_owner_sets_up_a_provider_and_a_newcomer_joins_by_it(browser, live, provider):
    page = browser.open(new_person("Olga", is_superuser=True), "/account/")
    click(page, "Open the owner’s pages", "link")
    click(page, "Signing in", "link")
    page.get_by_label("Another, by OpenID Connect").check()
    for label, text in [("Its name", "Club"), ("Its issuer", provider.url), ("Client ID", CLIENT), ("secret", SECRET)]:
        page.get_by_label(label).fill(text)
    look(page, "owner-providers")
    click(page, "Add it")
    assert page.get_by_label("Redirect address").input_value() == server.absolute("/account/with/club/back/")
    look(page, "owner-provider")
    click(page, "People", "link")
    click(page, "Make an invitation")
    link = page.get_by_label("For anyone").input_value()

    provider.vouch_for("pat", "pat@example.org")
    page = browser.open(path="/account/login/", width=360)
    look(page, "sign-in-with", axe=True)
    click(page, "Go on with Club")
    expect(page.get_by_text("this server is by invitation. Ask a GM")).to_be_visible()
    look(page, "unknown-identity", axe=True)
    page.goto(link)
    click(page, "Go on with Club")
    expect(page.get_by_label("Email address")).to_have_value("pat@example.org")
    look(page, "welcome-by-provider", axe=True)
    click(page, "Make my account")
    expect(page.get_by_role("heading", name="Welcome, Pat")).to_be_visible()
