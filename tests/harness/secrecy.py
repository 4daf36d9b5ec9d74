"""Everything that one person can get out of the server about a campaign, in a form that can be compared."""

import html
import re
from urllib.parse import urljoin

from django.urls import reverse

from campaigns.navigation import tabs_of

MOST_PAGES = 40
INCIDENTAL = [
    r'name="(csrfmiddlewaretoken|_key)" value="[^"]*"',
    r"<time.*?</time>",
    r"[MTWFS][a-z]+day(?= \d)",
    r"\d\d? [A-Z][a-z]+( \d{4})?, \d\d:\d\d",  # Twins may be made on either side of a minute.
    r' data-part="[0-9a-f]+"',  # A digest of the element's own HTML, which holds the campaign's id.
    r'link-\d+|/join/[^"]+',
    r"\d{4}-\d\d-\d\dT[\d:.]+Z",
]


def comparable(party, text):
    for pattern in INCIDENTAL:
        text = re.sub(pattern, "…", text, flags=re.DOTALL)
    return text.replace(str(party.id), "ID")


def pages_of(party, seat, most=MOST_PAGES):
    """Every page and download of the campaign that tabs and links lead to, nearest first. Each must open."""
    visit = party.visit(seat)
    tabs = sorted(tabs_of(visit), key=lambda tab: (tab not in visit.hosted.tabs, tab.under == "Settings"))
    browser, pages = party.browser(seat), {}
    waiting = [party.url, *(reverse(tab.route, args=[party.id]) for tab in tabs)]
    while waiting and len(pages) < most:
        url = waiting.pop(0)
        if url not in pages:
            response = browser.get(url, follow=True, headers={"Regnal-Unfold": "1"})
            assert response.status_code == 200, f"{url} gave {response.status_code} to {seat}"
            pages[url] = response.getvalue().decode(errors="replace")
            links = (urljoin(url, html.unescape(link)) for link in re.findall(r'(?:href|src)="([^"#]+)', pages[url]))
            waiting += [link for link in links if link.startswith(party.url)]
    return pages


def everything_seen(party, seat, most=MOST_PAGES):
    api, seen = party.api(seat), pages_of(party, seat, most)
    for url in (party.api_url, f"{party.api_url}/setup", f"{party.api_url}/journal?after=0"):
        seen[url] = api.get(url).content.decode()
    visit = party.visit(seat)
    rules = visit.hosted.rules
    seen["for letters"] = repr((rules.summary(visit.view), rules.picture(visit.view)))
    return {comparable(party, url): comparable(party, text) for url, text in seen.items()}


def assert_looks_the_same(one, other, seat):
    assert_same_sight(everything_seen(one, seat), everything_seen(other, seat), seat)


def assert_same_sight(first, second, seat):
    assert list(first) == list(second)
    for url in first:
        differing = [
            pair for pair in zip(first[url].split("\n"), second[url].split("\n"), strict=False) if len(set(pair)) > 1
        ]
        assert first[url] == second[url], f"{url} tells {seat} something: {str(differing[:1])[:2000]}"
