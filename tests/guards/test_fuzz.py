"""Whatever is done to a valid input, its parser reads it or refuses it in words."""

import copy
import gzip
import io
import json
import re
import zipfile
from contextlib import contextmanager
from functools import cache
from random import Random

import pytest
from django.core.management import CommandError
from django.db import transaction

from auctions.bid_sheets.faults import SheetRefused
from auctions.bid_sheets.resolving import resolve_sheet
from auctions.results import as_csv, as_lines
from campaigns import games
from campaigns.lobby import Refused
from houserules import set_files
from postal.reading import MessageRefused, read_message
from regnal.backups import format, saving
from tabletop.commands import read_commands, write_command
from tabletop.dice import Dice
from tabletop.errors import Illegal
from tabletop.selfplay import Playout
from tabletop.setup import Setup
from tabletop.spreadsheets import read_worksheets
from tabletop.table_import import read_tables
from tabletop.text_files import Unreadable
from talk import old_markup, rolls, tables, writing
from tests.archives.files import Arrived, Forgery, exported, finished_wager, regnal, say
from tests.auctions.test_bid_sheets import CLEAN, workbook
from tests.guards.spoiling import TIMES, fuzz
from tests.harness.forms import form_values
from tests.harness.party import Party
from tests.houserules.desk import Gm
from tests.postal.raw_mail import MARKED_LETTER, mail, multipart, part, quoted

EVERY_GAME = pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)


@contextmanager
def read_or_refused(*refusals):
    try:
        yield
    except refusals as refusal:
        said = str(refusal)
    else:
        return
    assert said.strip().encode()


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@cache
def positions(key):
    """A game as it stood when each verb was first on offer, in its first moves."""
    rules, found = games.hosted(key).rules, {}
    playout = Playout(rules, seed=1, players=max(2, rules.players[0]), checks=False)
    playout.rng = Random(1)
    playout._start()
    while playout.moves < min(10 * TIMES, 60) and not (game := playout.game).outcome:
        for ask in (ask for seat in game.table.seats for ask in game.asks(seat)):
            for offer in ask.offers:
                if offer.verb not in found:
                    found[offer.verb] = copy.deepcopy(game), ask, offer
        playout._advance()
    return list(found.values())


@EVERY_GAME
@fuzz(40)
def test_commands_with_each_games_offers(game, spoil):
    position, ask, offer = spoil.pick(positions(game.key))
    reading = read_commands(spoil.text(write_command(offer, offer.sample(spoil.rng))), ask.offers)
    assert all(str(problem).encode() for problem in reading.problems)
    for command in reading.commands:
        with read_or_refused(Illegal):
            position.check(ask.prompt, command.move)


HTML = f"<div>bid &amp; 4<br></div><blockquote type=cite><p style='display:none'>{MARKED_LETTER}</blockquote>"
REPORT = "Reporting-MTA: dns; a.example\n\nFinal-Recipient: rfc822; b@example.org\nAction: failed\nStatus: 5.1.1\n"
MESSAGES = [
    mail(f"bid 4\n\nOn Monday, Regnal <a@example.org> wrote:\n{quoted(MARKED_LETTER)}", Subject="=?utf-8?q?Zo=C3=AB?="),
    mail(
        "YmlkIDQ=", "text/plain; charset=utf-16; format=flowed", Content_Transfer_Encoding="base64", References="<a@b>"
    ),
    multipart("alternative", part("bid 4"), part(HTML, "text/html"), Date="Mon, 4 Jan 2027 10:00:00 +0100"),
    multipart("related", part(HTML, "text/html; name*=utf-8''a"), Cc='Us: a@b, (c) "d" <e@f>;'),
    multipart("report", part("No"), part(REPORT, "message/delivery-status"), part(mail("x"), "message/rfc822")),
]


@fuzz(150)
def test_mail(spoil):
    with read_or_refused(MessageRefused):
        message = read_message(spoil.bytes(spoil.pick(MESSAGES)))
        assert b"\0" not in f"{message.text}{message.subject}{message.sender}{message.message_id}".encode()


def spoilt_workbook(spoil):
    with zipfile.ZipFile(io.BytesIO(cache(workbook)())) as good, zipfile.ZipFile(data := io.BytesIO(), "w") as bad:
        chosen = spoil.pick([name for name in good.namelist() if name.startswith("xl/") and "theme" not in name])
        for name in good.namelist():
            bad.writestr(name, spoil.bytes(good.read(name)) if name == chosen else good.read(name))
    return data.getvalue()


@fuzz(80)
def test_bid_sheets(spoil):
    as_cells = spoil.json([line.split(",") for line in CLEAN.splitlines()])
    lines = (",".join(map(str, row)) if type(row) is list else str(row) for row in as_cells)
    sheets = [spoil.bytes(CLEAN.encode()), "\n".join(lines).encode(errors="replace")]
    with read_or_refused(Unreadable, SheetRefused):
        resolved = resolve_sheet(
            read_worksheets(spoil.pick(sheets) if spoil.rng.random() < 0.8 else spoilt_workbook(spoil))
        )
        assert as_csv(resolved.view)
        assert "".join(as_lines(resolved.view, resolved.events)).encode()


@fuzz(80)
def test_roll_tables_in_json_and_workbooks(spoil):
    """tests/tabletop/test_table_import.py spoils the kinds that are text."""
    results = [{"type": 0, "text": f"<b>{n}</b>", "weight": 1, "range": [n, n], "description": "d"} for n in (1, 2)]
    foundry = spoil.json({"name": "Weather", "formula": "1d2", "description": "<p>Sky</p>", "results": results})
    name, data = (
        ("a.json", json.dumps(foundry).encode()) if spoil.rng.random() < 0.8 else ("a.xlsx", spoilt_workbook(spoil))
    )
    with read_or_refused(Unreadable):
        assert all(table.rows and repr(table).encode() for table in read_tables(data, name))


@EVERY_GAME
@fuzz(4)
def test_house_rule_files_with_a_checksum_that_matches(game, spoil):
    whole = json.loads(set_files.write_set(set_files.HouseRules("Ours", Setup.new(game.rules), [])))
    whole["content"]["own_tables"] = [{"name": "Sky", "dice": "1d2", "rows": [{"low": 1, "high": 2, "label": "Rain"}]}]
    content = whole["content"]
    spoil.json(spoil.pick([content, content, content["own_tables"], content["setup"]["options"]]))
    whole["sha256"] = set_files.checksum(content)
    with read_or_refused(Refused):
        assert set_files.write_set(set_files.read_set(json.dumps(whole).encode(), game.rules))


@pytest.fixture
def party(db, game):
    return Party(game.key, max(2, game.rules.players[0]))


@EVERY_GAME
@fuzz(2)
def test_the_editors_forms(party, spoil):
    gm = Gm.of(party)
    page = spoil.pick([each for each in gm.root.walk() if each.is_page and not each.is_catalogue])
    url = f"{gm.url}edit/{''.join(f'{step}/' for step in page.path)}"
    shown = gm.client.get(url).text
    posted = spoil.form(form_values(shown, "editor"))
    if (buttons := re.findall(r'name="_do" value="([^"]*)"', shown)) and spoil.rng.random() < 0.3:
        posted["_do"] = spoil.text(spoil.pick(buttons))
    with taken_back():
        assert gm.client.post(url, posted.urlencode(), FORM).status_code in (200, 302, 404, 409, 422)


FORM = "application/x-www-form-urlencoded"


@EVERY_GAME
@fuzz(3)
def test_move_forms(party, spoil):
    """Each example takes the game a move further, so a long run meets every form."""
    asks = [(seat, ask) for seat in party.people for ask in party.visit(seat).asks if ask.offers]
    if not asks:
        return
    seat, ask = spoil.pick(asks)
    client, chosen = party.browser(seat), {"_prompt": ask.prompt, "_verb": spoil.pick(ask.offers).verb}
    shown = client.post(party.url, chosen | {"_suggest": "1"}).text
    forms = [form_values(shown, name) for name in re.findall(r'<form[^>]*hx-post[^>]* id="([^"]+)"', shown)]
    forms = [form for form in forms if form.get("_prompt") == [ask.prompt]]
    assert forms or ask.free  # A free action may have a page of its own.
    posted = spoil.form(forms[0] if forms else {name: [value] for name, value in chosen.items()})
    posted[spoil.pick(["_final", "_final", "_preview", "_more"])] = "1"
    with taken_back():
        assert client.post(party.url, posted.urlencode(), FORM).status_code in (200, 204, 302, 409, 422)
    seq = party.campaign.seq
    party.play_on(until=lambda: party.campaign.seq > seq)


@cache
def shelf():
    return tables.shelf_of(Party("fandonia", 3).campaign)


@fuzz(80)
def test_rolls_on_tables_in_talk(db, spoil):
    """tests/talk/test_rolls.py tries formulas."""
    text = f"**Hm**\n/roll on {spoil.pick(shelf()).name} +2 for [luck](x)\n/roll 2d6+1 to hit"
    with read_or_refused(Refused):
        text = writing.tidy(spoil.text(text))
        assert old_markup.render(text)
        assert all(rolls.throw(each, Dice(b"secret"), shelf()).text for each in writing.rolls_asked(text))


@pytest.fixture
def export(db, tmp_path):
    party = finished_wager()
    say(party, "p1", "Well played")
    return exported(party, tmp_path)


@fuzz(10)
def test_exports_with_checksums_and_a_chain_that_match(export, spoil):
    forgery = Forgery(export)
    match spoil.rng.randrange(5):
        case 0:
            spoil.json(forgery.cover)
        case 1 | 2:
            spoil.json(spoil.pick(forgery.bodies))
        case 3:
            seq = spoil.pick([1, len(forgery.lines), spoil.rng.randint(1, len(forgery.lines))])
            forgery.set_state(seq, spoil.json(forgery.state(seq)))
        case 4:
            name = spoil.pick([name for name, data in forgery.parts.items() if data and name.endswith(".jsonl")])
            lines = spoil.json([json.loads(line) for line in forgery.parts[name].splitlines()])
            forgery.parts[name] = "".join(json.dumps(line) + "\n" for line in lines).encode()
    forgery.bodies = json.loads(json.dumps(forgery.bodies, ensure_ascii=False).encode(errors="replace"))
    path = forgery.save()
    with read_or_refused(CommandError):
        assert regnal("verify", path)
    with taken_back(), read_or_refused(CommandError):
        arrived = Arrived(path)
        gm = arrived.browser("gm")
        for page in ("", "journal/", "journal/trust/", "talk/", "journal/chronicle.html"):
            assert gm.get(arrived.url + page, follow=True).status_code == 200


@pytest.fixture
def backup(transactional_db, tmp_path):
    Party("wager")
    saving.save(path := tmp_path / "good.gz")
    return path


@fuzz(60)
def test_a_spoilt_backup_is_refused_or_reads_the_same(backup, spoil):
    good, text = backup.read_bytes(), gzip.decompress(backup.read_bytes())
    header, _, rest = text.partition(b"\n")
    bad_header = json.dumps(spoil.json(json.loads(header))).encode() + b"\n" + rest
    file = io.BytesIO(spoil.pick([spoil.bytes(good), spoil.bytes(text), bad_header]))
    with read_or_refused(format.Unusable):
        format.check(file)
        assert list(format.contents(file)) == list(format.contents(io.BytesIO(good)))


@pytest.mark.skipif(TIMES == 1, reason="Each restore makes every table again: run `python -m benchmarks.fuzz`.")
@fuzz(1)
def test_a_backup_with_a_checksum_that_matches(backup, spoil):
    lines = [json.loads(line) for line in gzip.decompress(backup.read_bytes()).splitlines()[:-1]]
    # The permissions, which are most of its rows, are of no interest.
    spoil.json(spoil.pick([line for line in lines[1:] if type(line) is dict or len(line) > 4]))
    with (path := backup.with_name("bad.gz")).open("wb") as file:
        format.write(file, lines)
    with read_or_refused(CommandError):
        assert regnal("restore", path)
