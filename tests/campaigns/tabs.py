"""Open play pages that do what live.js does, without a browser or a socket."""

import re
from html.parser import HTMLParser

from django.conf import settings

from campaigns.live.watchers import Watcher, send_changes
from campaigns.play_page import mark_seen
from tests.harness.secrecy import comparable

HEADING = ("home-link", "eyebrow")
PARTS = (*HEADING, "main", "sealed", "standing", "players", "latest", "notes")
ASK = re.compile(r"p\d+-\d+")
STUB = re.compile(r'<template id="(?!no-address)([^"]+)" data-unchanged(?:="(\w+)")?></template>')
# What marks an entry as new lasts until its list is next drawn.
UNCOMPARED = r'<span class="tag accent">New</span>| new(?=")|<p><a[^>]*>Read all that happened[^<]*</a></p>|\s+'


class Elements(HTMLParser):
    """`found` has the HTML of the elements that can be sent alone, by id, and `digests` those of the `{% part %}`s."""

    def __init__(self, text):
        super().__init__()
        self.text, self.open, self.found, self.digests = text, {}, {}, {}
        self.lines = [0, *(match.end() for match in re.finditer("\n", text))]
        self.feed(text)

    @property
    def at(self):
        return self.lines[self.getpos()[0] - 1] + self.getpos()[1]

    def handle_starttag(self, tag, attributes):
        for part in self.open.values():
            part[2] += part[0] == tag
        name, digest = dict(attributes).get("id"), dict(attributes).get("data-part")
        if digest:
            self.digests[name] = digest
        if digest or name in PARTS or (tag == "section" and ASK.fullmatch(name or "")):
            self.open[name] = [tag, self.at, 1]

    def handle_endtag(self, tag):
        for name, part in list(self.open.items()):
            part[2] -= part[0] == tag
            if not part[2]:
                self.found[name] = self.text[self.open.pop(name)[1] : self.at] + f"</{tag}>"


class Tab:
    def __init__(self, party, seat):
        self.party, self.person, self.client = party, party.people[seat], party.browser(seat)
        self.fetch()

    def fetch(self):
        self.html, self.digests = {}, {}
        self.show(self.client.get(self.party.url).text, self.party.campaign.revision)
        session = self.client.cookies[settings.SESSION_COOKIE_NAME].value
        self.watcher = Watcher(self.person.pk, session, self.person.password, self.revision, dict(self.digests))
        assert frames_for(self.party, [self.watcher]) == {}

    def show(self, html, revision):
        def kept(stub):
            assert self.digests.get(stub[1]) == stub[2], f"The page doesn't have the {stub[1]} that it was to keep."
            return self.html[stub[1]]

        fresh = Elements(STUB.sub(kept, html))
        if "main" in fresh.found:
            self.html, self.digests = {name: self.html[name] for name in HEADING if name in self.html}, {}
            for name in sorted(fresh.found.keys() - {"main"}, key=lambda name: -len(fresh.found[name])):
                fresh.found["main"] = fresh.found["main"].replace(fresh.found[name], name)
        if "latest" in fresh.found:
            for name in [name for name in self.digests if name.startswith("lately-")]:
                del self.html[name], self.digests[name]
        self.html |= fresh.found
        self.digests |= fresh.digests
        self.revision = revision

    def post(self, values):
        """Send a move's form as htmx does."""
        report = " ".join([str(self.revision), *(f"{name}={digest}" for name, digest in self.digests.items())])
        answer = self.client.post(self.party.url, values, headers={"HX-Request": "true", "Regnal-Shows": report})
        if "Regnal-Revision" in answer:
            self.show(answer.text, int(answer["Regnal-Revision"]))
        return answer

    @property
    def parts(self):
        return {name: re.sub(UNCOMPARED, "", comparable(self.party, html)) for name, html in self.html.items()}


def frames_for(party, watchers):
    frames = {}
    mark_seen(send_changes(party.id, watchers, frames.update))
    return frames


def push(party, tabs):
    """What each tab was sent: "main", "parts", "nothing" after its own move, or "fetch" if it had to fetch itself."""
    frames, sent = frames_for(party, [tab.watcher for tab in tabs.values()]), {}
    for seat, tab in tabs.items():
        if (frame := frames.get(tab.watcher)) is None:
            continue
        if frame.html:
            assert frame.after == tab.revision or (frame.whole and frame.after < tab.revision)
            tab.show(frame.html, frame.revision)
            sent[seat] = "main" if frame.whole else "parts"
        elif frame.after and frame.revision == tab.revision:
            sent[seat] = "nothing"
        else:
            tab.fetch()
            sent[seat] = "fetch"
    return sent


def tabs_at(party, *seats):
    party.add_spectator()
    return {seat: Tab(party, seat) for seat in seats or party.people}
