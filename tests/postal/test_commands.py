import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from postal import checkup
from tests.harness.deployment import read
from tests.harness.programs import eventually, free_port
from tests.postal.post_office import REPLY_ADDRESS, PostOffice
from tests.postal.raw_mail import MARKED_LETTER, mail, quoted


def test_mail_read_says_how_a_message_is_read_with_no_database(tmp_path):
    path, out = tmp_path / "reply.eml", StringIO()
    path.write_bytes(mail(f"Hello\n\n{quoted(MARKED_LETTER)}"))
    call_command("mail", "read", str(path), "--json", stdout=out)
    assert json.loads(out.getvalue()) == {"kind": "reply", "text": "Hello"}
    path.write_bytes(b"\x89PNG\r\n")
    for bad, why in [
        (path, "not a mail message"),
        (tmp_path / "gone.eml", "can't be read"),
        (tmp_path, "can't be read"),
    ]:
        with pytest.raises(CommandError, match=f"{bad}.*{why}"):
            call_command("mail", "read", str(bad))


def test_a_demo_seat_gets_its_letter_and_moves_through_the_pipe_beside_a_running_server(deployment):
    office = PostOffice().open()
    deployment.callback(office.close)
    deployment.env |= {"EMAIL_URL": office.url, "REGNAL_REPLY_ADDRESS": REPLY_ADDRESS, "REGNAL_MAIL_DELAY": "0"}
    demo = deployment.serve().demo("throne-war", 2)
    seat = demo["seats"][0]
    api = deployment.api(demo, seat)

    def letter(about):
        return next((each for each in office.received if (each.to, each.about) == (seat["email"], about)), None)

    turn, suggested = eventually(lambda: letter("turn"), "the turn letter"), read(api)["suggested"]
    deployment.regnal("mail", "receive", input=turn.reply(suggested["command"]).decode())
    assert [order["args"] for order in read(api)["orders"]] == [suggested["args"]]
    assert suggested["command"] in eventually(lambda: letter("answer"), "the receipt").prose

    refused = deployment.regnal("mail", "receive", input="", check=False)
    assert (refused.returncode, refused.stderr.strip()) == (1, "CommandError: Standard input: The message is empty.")
    deployment.env["REGNAL_IMAP_URL"] = f"imap://play:sesame@127.0.0.1:{free_port()}"
    doctor = deployment.regnal("doctor", "--json", check=False)
    verdicts = {each["part"]: each["verdict"] for each in json.loads(doctor.stdout)["findings"]}
    assert (doctor.returncode, verdicts["Database"], verdicts["SMTP"], verdicts["IMAP"]) == (1, "ok", "ok", "mend")
    assert "sesame" not in doctor.stdout + doctor.stderr


def test_the_doctor_says_what_to_mend(office, inbox, settings, monkeypatch):
    monkeypatch.setattr(checkup, "TICKER_SECONDS", 0)
    monkeypatch.setattr(checkup, "WORKER_SECONDS", 0)
    assert [checkup.outgoing().verdict, checkup.incoming().verdict, checkup.workers().verdict] == ["ok", "ok", "note"]
    office.close()
    settings.REGNAL_IMAP_URL, settings.REDIS_URL = f"{inbox.url}/Replies", f"redis://127.0.0.1:{office.port}"
    expected = {
        checkup.outgoing: "Nothing answers at",
        checkup.incoming: "has no folder “Replies”",
        checkup.redis: "Start Redis",
        checkup.workers: "celery -A regnal beat",
    }
    for examine, advice in expected.items():
        finding = examine()
        assert (finding.verdict, advice in finding.words) == ("mend", True), finding
