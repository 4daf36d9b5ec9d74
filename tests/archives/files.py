"""Exports as a test makes, reads and forges them. The forger knows only what docs/programmers/export.md says."""

import base64
import hashlib
import io
import json
import zipfile
import zlib
from urllib.parse import urlsplit

from django.core.management import call_command
from django.urls import reverse

from accounts.models import Person
from campaigns.models import Campaign
from talk.models import Thread, slug_of
from talk.posting import post
from tests.harness.party import Party, browser_of, new_person

SHORT = {
    "throne-war": {"war": False, "raises": 1},
    "fandonia": {"turns": 2},
    "blood-royale": {"rounds": 1},
    "civilized": {"years": 3, "countries": 2},
}


def short_options(game):
    return game.rules.demo_options(2).model_copy(update=SHORT.get(game.key, {}))


def say(party, seat, text, audience="*", title=""):
    thread = Thread(campaign=party.campaign, audience=audience, title=title, slug=slug_of(audience, title))
    post(thread, party.people[seat], text, None)


def regnal(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out)
    return json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()


def exported(party, folder):
    regnal("export", party.id, path := folder / f"{party.id}.zip")
    return path


def claim(link, person):
    return browser_of(person).post(urlsplit(link).path, follow=True)


def leave(person, **more):
    return browser_of(person).post(
        reverse("delete-account"), {"email": f" {person.email.upper()}", **more}, follow=True
    )


def own_data(browser):
    return json.loads(browser.get(reverse("own-data")).getvalue())


class Arrived(Party):
    """An imported campaign, whose places new people have claimed."""

    def __init__(self, path):
        self.printed = regnal("import", path, "--json")
        self.id = Campaign.objects.get(pk=self.printed["id"]).pk
        self.url, self.api_url = self.campaign.get_absolute_url(), f"/api/v1/campaigns/{self.id}"
        for link in dict.fromkeys(each["link"] for each in [self.printed["gm"], *self.printed["seats"]]):
            assert claim(link, new_person("Newcomer")).status_code == 200
        self.gm = Person.objects.get(pk=self.campaign.gm_id)
        self.people = {seat.key: seat.person for seat in self.campaign.seats.all() if seat.person} | {"gm": self.gm}

    def resume(self):
        self.browser("gm").post(f"{self.url}manage/resume/")


def finished_wager(**details):
    party = Party("wager", **details)
    party.play("p1", "give", to="p2", coins=1)
    party.play_on()
    assert party.campaign.status == "finished"
    return party


class Forgery:
    def __init__(self, path):
        with zipfile.ZipFile(path) as zipped:
            self.parts = {name: zipped.read(name) for name in zipped.namelist()}
        self.path = path.with_name("forged.zip")
        self.manifest = json.loads(self.parts.pop("manifest.json"))
        self.cover = json.loads(self.parts["campaign.json"])
        self.bodies = [json.loads(line) for line in self.parts["journal.jsonl"].splitlines()]
        self.lines = [json.loads(line) for line in self.parts["states.jsonl"].splitlines()]

    def first(self, wanted):
        return next(body for body in self.bodies if wanted(body))

    def state(self, seq):
        return json.loads(zlib.decompress(base64.b64decode(self.lines[seq - 1]["state"])))

    def set_state(self, seq, state):
        data = state if isinstance(state, bytes) else json.dumps(state).encode()
        self.lines[seq - 1]["state"] = base64.b64encode(zlib.compress(data)).decode()

    def save(self, chain=True, checksums=True):
        texts = [json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode() for body in self.bodies]
        if chain and texts:
            head = ""
            for text, line in zip(texts, self.lines, strict=True):
                head = line["hash"] = hashlib.sha256(head.encode() + text + base64.b64decode(line["state"])).hexdigest()
            self.cover["head"] = head
        self.parts["journal.jsonl"] = b"".join(text + b"\n" for text in texts)
        for name, values in (("campaign.json", [self.cover]), ("states.jsonl", self.lines)):
            self.parts[name] = "".join(json.dumps(value) + "\n" for value in values).encode()
        if checksums:
            self.manifest["parts"] = {name: hashlib.sha256(data).hexdigest() for name, data in self.parts.items()}
        with zipfile.ZipFile(self.path, "w", zipfile.ZIP_DEFLATED) as zipped:
            for name, data in (self.parts | {"manifest.json": json.dumps(self.manifest)}).items():
                zipped.writestr(name, data)
        return self.path
