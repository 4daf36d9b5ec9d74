"""Talk and a webhook on real PostgreSQL, Redis and Celery."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.harness.programs import eventually
from tests.relays.conftest import chat  # noqa: F401

pytestmark = pytest.mark.xdist_group("production")


def test_rolls_made_at_once_are_each_kept_once_pushed_and_relayed(production, chat):  # noqa: F811
    demo = production.demo("throne-war", 3)
    production.python(f"""
from relays.models import HostList, Webhook
HostList.objects.update_or_create(pk=1, defaults={{"origins": ["{chat.origin}"]}})
Webhook.objects.create(campaign_id="{demo["id"]}", service="slack", url="{chat.slack}", greet=False)
""")
    link, url = demo["seats"][0]["link"], demo["url"] + "talk/"
    with (
        httpx.Client(trust_env=False, timeout=60) as page,
        production.socket(demo, production.signed_in(demo["seats"][1])) as socket,
    ):
        page.get(link)
        page.post(link, data={"csrfmiddlewaretoken": page.cookies["regnal_csrf"]})
        form = {"csrfmiddlewaretoken": page.cookies["regnal_csrf"], "_key": "form"}

        def send(number):
            return page.post(url, data={**form, "text": f"/roll d6 try {number // 2}"}).status_code

        with ThreadPoolExecutor(8) as pool:
            assert set(pool.map(send, range(8))) == {302}
        eventually(lambda: json.loads(socket.recv(60)).get("heard") == 4, "the posts to be pushed")
        assert sorted(re.findall(r"“try (\d)”", page.get(url).text)) == list("0123")
    eventually(lambda: str(chat.received).count("“try") == 4, "the worker to post the rolls")
    assert "s3cret" not in production.log("worker")
