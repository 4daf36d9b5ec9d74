"""The game in docs/programmers/adding-a-game.md, saved from that page and installed as it says."""

import json
import re
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from playwright.sync_api import expect

from regnal import environment
from tests.harness.deployment import ROOT, Deployment, play_suggested, read
from tests.harness.live import browsing, look, press
from tests.harness.programs import eventually
from tests.postal.dovecot import Dovecot, Inbox
from tests.postal.post_office import REPLY_ADDRESS, PostOffice

PAGE = (ROOT / "docs" / "programmers" / "adding-a-game.md").read_text()
FILES = dict(re.findall(r"^`(salvage/\S+)`\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "salvage").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_it_is_four_tidy_files_of_under_150_lines_in_all(folder):
    assert len(FILES) == 4
    assert sum(text.count("\n") for text in FILES.values()) < 150
    ruff = [sys.executable, "-m", "ruff", "check", "--no-cache", "--config", ROOT / "pyproject.toml", "--ignore", "I"]
    assert subprocess.run([*ruff, folder], capture_output=True, text=True).stdout.strip() == "All checks passed!"


@pytest.mark.slow
def test_the_process_that_makes_a_new_database_finds_it_too_and_its_failure_stops_the_server(folder):
    start = f"import sys; sys.path.append({str(folder)!r}); from regnal.cli import main; main()"
    with Deployment([sys.executable, "-c", start], REGNAL_GAMES="salvage") as server:
        (server.folder / "data").mkdir()
        server.sql("CREATE TABLE django_content_type (of_another_program)")
        server.refuses("serve", "--port", 0, saying='"django_content_type" already exists', timeout=120)


@pytest.mark.browser
def test_it_is_played_to_its_end_by_browser_api_and_mail(folder):
    with Deployment(PYTHONPATH=str(folder), REGNAL_GAMES="salvage") as server:
        played = json.loads(server.regnal("selfplay", "salvage", "--games", 20, "--random", "--json").stdout)
        assert (played["finished"], played["rules_seen"]) == (20, ["SH1", "SH2", "SH3"])

        office, inbox = PostOffice().open(), Inbox(server.enter_context(Dovecot()).start(), "salvage")
        server.callback(office.close)
        server.env |= {"EMAIL_URL": office.url, "REGNAL_REPLY_ADDRESS": REPLY_ADDRESS, "REGNAL_IMAP_URL": inbox.url}
        server.env |= {"REGNAL_MAIL_DELAY": "0", "REGNAL_IMAP_INTERVAL": "0.2"}
        server.quicken_migrations()
        server.regnal("migrate")
        demo = server.serve().demo("salvage", 3)
        by_browser, by_api, by_mail = demo["seats"]
        gm, api = server.api(demo, demo["gm"]), server.api(demo, by_api)
        browser = server.enter_context(browsing(server.url))
        page = browser.open(path=by_browser["link"], width=360)
        page.get_by_role("button", name="Sign in as").click()
        expect(page.get_by_text("save some for a richer wreck")).to_be_visible()
        page.get_by_role("textbox", name="Divers").fill("13")
        press(page, page.get_by_role("button", name="Send them"))
        expect(page.get_by_role("alert")).to_contain_text("Divers must be from 0 to 12, not 13.")
        look(page, "salvage")
        assert read(api)["view"]["divers"] == {"p2": 12}

        def take_turns():
            if "p1" in read(gm)["waiting_on"]:
                page.reload()
                if page.get_by_role("textbox", name="Divers").count():
                    page.get_by_role("textbox", name="Divers").fill("1")
                press(page, page.locator("[data-plays]").first)
            play_suggested(api)
            while office.received:
                letter = office.received.pop(0)
                if (letter.to, letter.about) == (by_mail["email"], "turn"):
                    inbox.deliver(letter.reply("send 4" if "Send your divers" in letter.text else "deeper"))
            return read(gm)["status"] == "finished"

        eventually(take_turns, "the ending", seconds=300, pause=0.2)
        expect(page.get_by_role("region", name="The ending")).to_contain_text("Victory to")
        divers = read(gm)["view"]["divers"]
        assert (divers["p1"], divers["p3"]) == (9, 0)
        entries = [json.loads(body) for (body,) in server.sql("SELECT body FROM campaigns_entry")]
        routes = {(entry["seat"], entry["route"]) for entry in entries if entry["move"]}
        assert routes == {("p1", "web"), ("p2", "api"), ("p3", "mail")}


@pytest.mark.parametrize(("named", "words"), [("salvage", "Python can't find"), ("json", "no hosting.py")])
def test_a_game_that_cannot_be_installed_is_named(named, words, monkeypatch):
    monkeypatch.setenv("REGNAL_GAMES", named)
    with pytest.raises(ImproperlyConfigured, match=f"REGNAL_GAMES names {named}.*{words}"):
        environment.games("REGNAL_GAMES")
