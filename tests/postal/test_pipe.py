"""`regnal mail receive`, as a mail server runs it."""

import re
import shutil
import time

import pytest

from tests.harness.deployment import ROOT, read
from tests.harness.programs import eventually, need, need_root
from tests.postal.post_office import REPLY_ADDRESS, PostOffice
from tests.postal.postfix import Postfix
from tests.postal.raw_mail import mail
from tests.postal.unprivileged import install_for_everyone

TRY_AGAIN = 75


def assert_asks_for_a_retry(deployment, saying):
    done = deployment.regnal("mail", "receive", input=mail("bid 1").decode(), check=False)
    assert (done.returncode, saying in done.stderr, "Traceback" in done.stderr) == (TRY_AGAIN, True, False), done.stderr


def test_the_pipe_makes_no_folder_key_or_database(deployment):
    data = deployment.folder / "data"
    assert_asks_for_a_retry(deployment, f"No server keeps its data in {data}")
    assert not data.exists()
    data.mkdir()
    assert_asks_for_a_retry(deployment, "No server keeps its data")
    deployment.env["REGNAL_SECRET_KEY"] = "a key"
    assert_asks_for_a_retry(deployment, "No server has used the database")
    assert list(data.iterdir()) == []


@pytest.mark.parametrize(
    ("settings", "database", "saying"),
    [
        ({"REGNAL_MAIL_DELAY": "soon"}, b"", "REGNAL_MAIL_DELAY must be a number"),
        ({"DJANGO_SETTINGS_MODULE": "half_installed"}, b"", "No module named"),
        ({}, b"", "No server has used the database"),
        ({}, b"damaged" * 1000, "not a database"),
    ],
    ids=["a wrong setting", "a missing module", "an empty database", "a damaged database"],
)
def test_any_fault_of_the_servers_asks_for_a_retry(deployment, settings, database, saying):
    (deployment.folder / "data").mkdir()
    (deployment.folder / "data" / "regnal.sqlite3").write_bytes(database)
    deployment.env |= {"REGNAL_SECRET_KEY": "a key", **settings}
    assert_asks_for_a_retry(deployment, saying)


def recipe(deployment):
    """The settings, the alias and the command, from the manual itself."""
    section = (ROOT / "docs/hosts/mail.md").read_text().partition("## Use your own mail server")[2]
    settings, alias, forward = [re.sub(r"(?m)^ +", "", block) for block in section.split("```")[1:6:2]]
    forward = forward.replace("/srv/regnal", str(deployment.folder))
    forward = forward.replace("/home/regnal/.local/bin/regnal", " ".join(deployment.program))
    return settings, alias.replace("regnal", "nobody"), forward


def test_the_postfix_recipe_plays_replies_in_order_and_keeps_them_while_the_server_is_broken(deployment):
    need_root("Only root can start Postfix.")
    deployment.lay_database()
    command = install_for_everyone(deployment.folder)  # Postfix runs no command as root.
    deployment.program = [command]
    settings, alias, forward = recipe(deployment)
    postfix = deployment.enter_context(Postfix()).start(settings, f'{alias}\nbare: "|{command} mail receive"\n')
    (postfix.folder / "forward").write_text(forward)
    as_nobody = [need("setpriv", install="util-linux"), "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
    deployment.program[:0] = as_nobody

    office = PostOffice().open()
    deployment.callback(office.close)
    for path in (deployment.folder, deployment.folder / "data", deployment.folder / "data" / "regnal.sqlite3"):
        shutil.chown(path, "nobody")
    dotenv = deployment.folder / ".env"
    good = f"REGNAL_DATA=data\nEMAIL_URL={office.url}\nREGNAL_REPLY_ADDRESS={REPLY_ADDRESS}\nREGNAL_MAIL_DELAY=0\n"
    dotenv.write_text(good)
    demo = deployment.serve().demo("throne-war", 2)
    seat = demo["seats"][0]
    api = deployment.api(demo, seat)

    def letters(about, count=1):
        found = [each for each in office.received if (each.to, each.about) == (seat["email"], about)]
        return found if len(found) >= count else []

    (turn,) = eventually(lambda: letters("turn"), "the turn letter")
    address = turn.mail["Reply-To"]

    dotenv.write_text(f"{good}REGNAL_URL=nonsense\n")
    status = postfix.deliver(turn.to, address, turn.reply("bid psyche 11, pattern 50"))
    assert re.match("deferred .*REGNAL_URL must be", status), status
    first_second = int(time.time())
    eventually(lambda: int(time.time()) > first_second, "the next second")
    dotenv.write_text(good)
    assert postfix.deliver(turn.to, address, turn.reply("bid psyche 22, pattern 50")).startswith("sent")
    assert postfix.retry().startswith("sent")

    receipt, refusal = eventually(lambda: letters("answer", 2), "both answers")
    assert "your reply was played" in receipt.prose, receipt.text
    assert "That one stands" in refusal.prose
    assert read(api)["orders"][0]["args"]["bids"]["psyche"] == 22

    # An alias alone runs the command as another user and in another folder, where there is no server.
    status = postfix.deliver(turn.to, "bare@example.net", turn.reply("bid psyche 33, pattern 50"))
    assert re.match("deferred .*No server keeps its data", status), status
