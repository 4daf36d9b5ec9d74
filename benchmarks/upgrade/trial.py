"""What people did before the upgrade, and what must be true after it."""

import html
import json
import re
from collections import Counter
from typing import Any
from urllib.parse import urljoin, urlsplit

from django.urls import is_valid_path

from benchmarks.upgrade.server import Server
from tests.frozen.releases import lost
from tests.harness.deployment import play_suggested, read
from tests.harness.programs import eventually

REFUSED, UNWRITTEN = "Said while the mail was down.", "Said as the server stopped."
BATTLE = "table battle"


class Trial:
    def __init__(self, server: Server) -> None:
        self.server, self.deployment, self.office = server, server.deployment, server.office
        self.stocked = json.loads(server.call_old("stock"))
        self.campaigns = self.stocked["campaigns"]
        server.start()
        eventually(server.is_done_with_mail, "1.0.0's letters")
        self.old_letters, self.office.received = self.office.received, []
        self.people = {
            (name, seat): person for name, each in self.campaigns.items() for seat, person in each["people"].items()
        }
        self.apis = {key: self.deployment.api(self.campaigns[key[0]], each) for key, each in self.people.items()}
        self.browsers = {key: self.deployment.signed_in(person) for key, person in self.people.items()}
        self.owner = self.deployment.signed_in(self.stocked["owner"])
        self.seen = {key: read(api) for key, api in self.apis.items()}
        self.told = {key: api.get("journal?after=0").json()["entries"] for key, api in self.apis.items()}

    def stop_with_letters_unsent(self) -> str:
        self.office.close()
        self.server.call_old("say", "p1", REFUSED)
        failed = "postal_letter WHERE state = 'waiting' AND problem <> ''"
        eventually(lambda: self.server.count(failed) >= len(self.campaigns), "letters to fail")
        self.server.stop()
        self.server.call_old("say", "p2", UNWRITTEN)
        self.office.open()
        return f"1.0.0 sent {len(self.old_letters)} letters, and failed to send {self.server.count(failed)}"

    def upgrade(self) -> str:
        self.server.upgrade()
        backups = [path.name for path in (self.deployment.folder / "data" / "backups").iterdir()]
        assert backups, "The upgrade made no backup."
        return f"Upgraded, leaving {', '.join(backups)}"

    def everyone_sees_what_they_saw(self) -> str:
        for key, api in self.apis.items():
            before, now = self.seen[key], read(api)
            for part in ("status", "phase", "view", "orders", "waiting_on"):
                assert not (gone := lost(before[part], now[part])), (key, part, gone)
            entries = api.get("journal?after=0").json()["entries"]
            assert not (gone := lost(self.told[key], entries[: len(self.told[key])])), (key, gone)
        sealed = {name for (name, seat), seen in self.seen.items() if seat == "p1" and seen["orders"]}
        assert sealed == set(self.campaigns) - {BATTLE}, sealed
        return "Old tokens show the same views, journals and sealed orders"

    def unsent_letters_go_once(self) -> str:
        eventually(self.server.is_done_with_mail, "the unsent letters", seconds=300)
        for name, campaign in self.campaigns.items():
            for seat, words in (("p2", REFUSED), ("p1", UNWRITTEN)):
                theirs = [each for each in self.office.received if each.to == campaign["people"][seat]["email"]]
                assert [words in letter.prose for letter in theirs].count(True) == 1, (name, seat, words)
        copies = Counter(letter.mail["Message-ID"] for letter in [*self.old_letters, *self.office.received])
        assert set(copies.values()) == {1}, "A letter went twice."
        return f"{len(self.office.received)} letters went, once each"

    def old_links_work(self) -> str:
        stranger = self.deployment.client(base_url=self.deployment.url, follow_redirects=True)
        paths = {path for letter in self.old_letters for path in letter.paths}
        for path in [self.stocked["invitation"], *paths]:
            stranger.get(path).raise_for_status()
        for campaign in self.campaigns.values():
            browser = self.deployment.signed_in({"link": campaign["people"]["p2"]["spare_link"]})
            talk = browser.get(f"/campaigns/{campaign['id']}/talk/").raise_for_status()
            assert "Ann" in talk.text
        return f"An invitation, unused sign-in links and {len(paths)} links in old letters work"

    def every_page_opens(self) -> str:
        opened = _crawl(self.owner, "/", "/")
        for (name, seat), browser in self.browsers.items():
            if seat != "p2":
                home = f"/campaigns/{self.campaigns[name]['id']}/"
                opened += _crawl(browser, home, home)
        return f"{opened} pages opened with the sign-ins of 1.0.0"

    def replies_are_played(self) -> str:
        for name in sorted(set(self.campaigns) - {BATTLE}):
            self._reply(name)
        return "In each game, a reply to 1.0.0's letter was played and answered"

    def _reply(self, name: str) -> None:
        address, command = self.people[name, "p2"]["email"], self.seen[name, "p2"]["suggested"]["command"]
        letter = [each for each in self.old_letters if (each.to, each.about) == (address, "turn")][-1]
        self.deployment.regnal("mail", "receive", input=letter.reply(command).decode())
        (answer,) = eventually(
            lambda: [each for each in self.office.received if (each.to, each.about) == (address, "answer")], "an answer"
        )
        owed = read(self.apis[name, "p2"])["suggested"]
        assert not owed or owed["prompt"] != self.seen[name, "p2"]["suggested"]["prompt"], answer.text

    def the_table_battle_is_reported(self) -> str:
        api, prompt = self.apis[BATTLE, "p1"], self.seen[BATTLE, "p1"]["suggested"]["prompt"]
        result = {"winner": self.stocked["victor"], "defender-lost": {"spears": 4}}
        api.post("moves", json={"prompt": prompt, "verb": "result", "args": result, "key": "won"}).raise_for_status()
        witness = self.apis[BATTLE, "p2"]
        confirm = {"prompt": read(witness)["suggested"]["prompt"], "verb": "confirm", "args": {}, "key": "yes"}
        witness.post("moves", json=confirm).raise_for_status()
        assert ", on the table." in api.get("journal?after=0").text
        return "The table battle was reported and confirmed"

    def every_game_is_finished(self) -> str:
        for name, campaign in self.campaigns.items():

            def is_over(apis: Any = tuple(self.apis[name, seat] for seat in campaign["people"])) -> bool:
                return not any(map(play_suggested, apis)) and read(apis[0])["status"] == "finished"

            eventually(is_over, f"the end of {name}", seconds=300)
        eventually(self.server.is_done_with_mail, "the last letters")
        assert not self.server.count("campaigns_job WHERE failures > 0"), "A job failed."
        assert "Traceback" not in self.server.logs()
        return "Every game was played to its end, with no failed job or logged error"


def _route_of(path: str) -> str:
    match = is_valid_path(urlsplit(path).path)
    return match.route if match else path


def _crawl(browser: Any, start: str, within: str) -> int:
    """Follows links, to one page of each route. None may fail, or ask for a sign-in."""
    waiting, kinds = [start], set()
    while waiting:
        path = waiting.pop()
        if (kind := _route_of(path)) in kinds:
            continue
        kinds.add(kind)
        page = browser.get(path, follow_redirects=True, headers={"Regnal-Unfold": "1"}).raise_for_status()
        assert page.url.path != "/account/login/", path
        if "html" in page.headers["Content-Type"]:
            links = (urljoin(path, html.unescape(link)) for link in re.findall(r'(?:href|src)="([^"#]+)', page.text))
            waiting += [link for link in links if link.startswith(within)]
    return len(kinds)
