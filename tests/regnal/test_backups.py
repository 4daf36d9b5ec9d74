"""Backing up and restoring on the test database, and so on both kinds."""

import gzip
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts import links
from accounts.models import Link, Person
from campaigns import clock, lobby
from campaigns.change import locked
from campaigns.draft import Actor
from campaigns.models import Campaign, Job, Status
from regnal import presence
from regnal.backups import format, saving
from tests.archives.files import exported, regnal
from tests.harness.party import Party, new_person
from tests.pictures.files import uploaded

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def run(command, path):
    call_command(command, str(path), stdout=(printed := io.StringIO()))
    return printed.getvalue()


def parts_of(path):
    with path.open("rb") as file:
        return [format.check(file), *format.contents(file)]


def rows_of(path):
    tables = {}
    for part in parts_of(path)[1:]:
        if isinstance(part, format.Table):
            rows, columns = tables.setdefault(part.table, []), part.columns
        else:
            rows.append(dict(zip(columns, part, strict=True)))
    return tables


def rewritten(path, edit):
    """With a checksum that matches."""
    parts = parts_of(path)
    edit(parts)
    format.write(packed := io.BytesIO(), parts)
    return packed.getvalue()


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "server.jsonl.gz"


def test_a_backup_holds_every_installed_models_table_and_only_its_owner_can_read_it(backup):
    run("backup", backup)
    assert set(rows_of(backup)) == {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_move_made_during_a_backup_is_not_held_up_and_is_wholly_left_out(backup, monkeypatch):
    party, columns_of = Party("wager", 2), saving.columns_of

    def move():
        party.play("p1", "stake")
        connection.close()

    def move_between_tables(model):
        if model._meta.db_table == "campaigns_entry":
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(move).result()
        return columns_of(model)

    monkeypatch.setattr(saving, "columns_of", move_between_tables)
    run("backup", backup)
    tables = rows_of(backup)
    assert tables["campaigns_campaign"][0]["seq"] == len(tables["campaigns_entry"]) == party.campaign.seq - 1


def test_a_restored_server_is_paused_with_new_dice_and_its_time_left(backup, settings):
    finished, party, broken = Party("wager", 2), Party("wager", 2), Party("wager", 2)
    finished.play_on()
    unstarted = lobby.create_campaign(party.gm, party.game.setup, "Not yet")
    party.play("p1", "stake")
    Campaign.objects.filter(pk=broken.id).update(snapshot=b"no game")
    Job.objects.filter(campaign=broken.id).delete()
    links.sign_in_link(party.gm)
    before, ending = party.campaign, everything()["campaigns.Entry"]
    left = party.visit("p2").deadline - timezone.now()
    run("backup", backup)
    party.play("p2", "stake")
    latecomer, revision = new_person("Late"), party.campaign.revision

    with time_machine.travel(timezone.now() + timedelta(days=3)):
        printed = run("restore", backup)
        after = party.campaign
        assert (after.status, after.paused_by_clock, after.earlier_secrets) == (Status.PAUSED, False, [before.secret])
        assert after.secret != before.secret
        assert after.revision > revision
        assert after.commitment in str(party.visit("p2").journal()[0][-1].events)
        assert party.visit("gm").waiting_on == ["p2"]
        assert everything()["campaigns.Entry"][: len(ending)] == ending
        assert (finished.campaign.status, finished.campaign.earlier_secrets) == (Status.FINISHED, [])
        assert broken.campaign.status == Status.PAUSED
        assert Campaign.objects.get(pk=unstarted.pk).secret != unstarted.secret
        assert not Link.objects.exists()
        assert not Person.objects.filter(pk=latecomer.pk).exists()
        kept = settings.REGNAL_DATA / "backups" / re.search(r"before-restore\S+", printed)[0]
        assert latecomer.email in str(rows_of(kept)["accounts_person"])

        with locked(party.id) as draft:
            clock.resume(draft, Actor("gm", party.gm), "On we go.")
        assert abs(party.visit("p2").deadline - timezone.now() - left) < timedelta(hours=1)
        party.play_on()
        assert party.campaign.status == Status.FINISHED


def test_a_move_meant_for_a_prompt_that_a_restore_lost_is_refused_and_the_game_still_verifies(backup, tmp_path):
    party = Party("wager", 2)
    first = party.ask("p1", "stake").prompt

    def next_stake():
        party.play_on(until=lambda: any(ask.step == "stakes" and ask.prompt != first for ask in party.visit("p1").asks))
        return party.ask("p1", "stake").prompt

    run("backup", backup)
    lost = [next_stake()]
    for _ in range(2):
        run("restore", backup)
        with locked(party.id) as draft:
            clock.resume(draft, Actor("gm", party.gm), "On we go.")
        assert party.ask("p1", "stake").prompt == first
        now = next_stake()
        for prompt in lost:
            move = {"prompt": prompt, "verb": "stake", "args": {}, "key": prompt}
            assert party.api("p1").post(f"{party.api_url}/moves", move, "application/json").status_code == 409
        lost.append(now)
    party.play_on()
    assert regnal("verify", exported(party, tmp_path), "--json")["replayed"]


def text_of(path):
    return gzip.decompress(path.read_bytes())


def flipped(packed):
    return packed[:-6] + bytes([packed[-6] ^ 1]) + packed[-5:]


def lose_the_people(parts):
    start = parts.index(next(part for part in parts if getattr(part, "table", "") == "accounts_person")) + 1
    while isinstance(parts[start], list):
        del parts[start]


SPOILT = [
    ("is empty", lambda path: b""),
    ("isn't a backup", lambda path: b"name,psyche\nAnn,40\n"),
    ("isn't a backup", lambda path: b"[" * 100_000),
    ("UTF-16", lambda path: text_of(path).decode().encode("utf-16")),
    ("cut short", lambda path: path.read_bytes()[:-9]),
    ("cut short", lambda path: text_of(path).rpartition(b'{"sha256"')[0]),
    ("damaged", lambda path: flipped(path.read_bytes())),
    ("altered", lambda path: gzip.compress(text_of(path).replace(b'"Ann"', b'"Eve"'))),
    ("later Regnal", lambda path: json.dumps({"kind": "regnal-backup", "format": 2}).encode()),
    ("later Regnal", lambda path: rewritten(path, lambda parts: setattr(parts[0], "regnal", "99.0.0"))),
    ("later Regnal", lambda path: rewritten(path, lambda parts: parts[0].migrations.append(("talk", "9999_next")))),
    ("don't fit their tables", lambda path: rewritten(path, lose_the_people)),
]


def test_a_spoilt_file_is_refused_and_nothing_changes(backup, tmp_path):
    party = Party("wager", 2)
    run("backup", backup)
    party.play("p1", "stake")
    before = everything()
    for words, spoil in SPOILT:
        (tmp_path / "spoilt").write_bytes(spoil(backup))
        with pytest.raises(CommandError, match=f"spoilt can't be restored.*{words}.*Nothing was changed"):
            run("restore", tmp_path / "spoilt")
        assert everything() == before, words


def test_a_backup_that_was_unpacked_and_saved_on_windows_reads_the_same(backup, tmp_path):
    run("backup", backup)
    (tmp_path / "copy").write_bytes(b"\xef\xbb\xbf" + text_of(backup).replace(b"\n", b"\r\n") + b"\r\n")
    assert parts_of(tmp_path / "copy") == parts_of(backup)


def test_text_that_only_sqlite_can_hold_is_kept_there_and_fitted_to_postgresql_with_a_word_of_it(backup):
    new_person("Ann")
    run("backup", backup)

    def rename(parts):
        row = next(part for part in parts if isinstance(part, list) and "Ann" in part)
        row[row.index("Ann")] = "A\0" + "n" * 50

    backup.write_bytes(rewritten(backup, rename))
    outcome = ("accounts_person.name" in run("restore", backup), Person.objects.get().name)
    assert outcome == {"postgresql": (True, "A?" + "n" * 38), "sqlite": (False, "A\0" + "n" * 50)}[connection.vendor]


def test_no_server_starts_during_a_restore():
    with presence.alone(), pytest.raises(CommandError, match="being restored"):
        presence.running()


def test_a_backup_is_not_written_over_the_servers_own_data(settings, tmp_path):
    for place, words in [
        (settings.REGNAL_DATA / "secret-key", "its own data"),
        (tmp_path, "isn't a file"),
        (tmp_path / "missing" / "backup", "can't be written: No such file"),
    ]:
        with pytest.raises(CommandError, match=words):
            run("backup", place)


def test_pictures_come_back_from_a_backup(backup):
    party = Party("wager", 2)
    sent = {uploaded(party, "p1", f"#{n}{n}0").copy_at("small").data_url for n in range(7)}
    run("backup", backup)
    party.campaign.pictures.all().delete()
    run("restore", backup)
    assert {picture.copy_at("small").data_url for picture in party.campaign.pictures.all()} == sent
