import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from campaigns.models import Campaign, Member
from tests.harness.live import open_socket
from tests.harness.party import Party, new_person


def revision(socket):
    return json.loads(socket.recv(60))["revision"]


def test_a_socket_hears_where_the_campaign_stands_and_then_each_change(live):
    party = Party("wager")
    with open_socket(live, party, party.people["p1"]) as socket:
        first = revision(socket)
        party.play("p2", "stake", on={"odd": 3})
        assert json.loads(socket.recv(60)) == {"revision": first + 1}


def test_a_change_whose_hint_was_lost_is_found_when_the_page_checks(live):
    party = Party("wager")
    with open_socket(live, party, party.people["p1"]) as socket:
        revision(socket)
        Campaign.objects.update(revision=99)
        socket.send("?")
        assert revision(socket) == 99


def test_outsiders_and_other_origins_are_refused(live):
    party, owner = Party("wager"), new_person("Owner", is_superuser=True)
    ann = party.people["p1"]
    for person, origin in [(None, live.url), (owner, live.url), (ann, "http://127.0.0.1:1"), (ann, "null")]:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(live, party, person, origin)


def test_someone_who_is_put_out_loses_their_socket(live):
    party = Party("wager")
    with open_socket(live, party, party.add_spectator()) as socket:
        revision(socket)
        Member.objects.filter(person=party.people["public"]).delete()
        socket.send("?")
        with pytest.raises(ConnectionClosed):
            socket.recv(60)


def test_an_oversized_request_is_refused_whether_or_not_it_declares_its_length(live):
    url, megabyte = f"{live.url}{Party('wager').api_url}/moves", b" " * 2**20
    for content in (megabyte * 3, iter([megabyte] * 3)):
        refused = httpx.post(url, content=content, trust_env=False, timeout=60)
        assert (refused.status_code, "2 MB" in refused.json()["detail"]) == (413, True)


def test_a_client_that_sends_everything_before_it_listens_gets_its_413_too(live):
    request = Request(f"{live.url}{Party('wager').api_url}/moves", b" " * 8 * 2**20)
    with pytest.raises(HTTPError, match="413"):
        build_opener(ProxyHandler({})).open(request, timeout=60)
