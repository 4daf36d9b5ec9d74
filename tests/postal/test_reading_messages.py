import base64
import contextlib
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postal.reading import (
    MAX_BYTES,
    EmptyMessage,
    MessageRefused,
    MessageTooComplex,
    MessageTooLarge,
    MessageUnreadable,
    NotAMessage,
    read_message,
)
from tests.postal.raw_mail import LETTER, mail, multipart, part

RUSSIAN = "Здравствуйте, я пропускаю этот ход и жду следующего письма от ведущего."


def test_the_headers_are_read():
    message = read_message(
        mail(
            "pass",
            From='"bob@example.org" <Ann@Example.org>',
            To='"Amber, the game" <play+K3Y@example.net>, cy@example.org (Cy)',
            Cc="Friends: di@example.org;",
            Delivered_To="play@example.net",
            X_Original_To="play+other@example.net",
            Received="from a by b for <blind@example.net>; Mon, 4 Jan 2027 18:26:00 +0100",
            Subject="=?utf-8?q?Re:_Ch=C3?=\n =?utf-8?q?=A2teau?= d’If",
            Message_ID="<One@example.org>",
            In_Reply_To="<b@example.net> (Amber's message)",
            References="<a@example.net>\n <b@example.net>",
            Date="Mon, 4 Jan 2027 18:26:00 +0100",
        )
    )
    assert message.sender == "ann@example.org"
    assert {address.split("@")[0] for address in message.recipients} == {
        *("play+k3y", "cy", "di", "play", "play+other", "blind")
    }
    assert message.subject == "Re: Château d’If"
    assert (message.message_id, message.in_reply_to) == ("<One@example.org>", "<b@example.net>")
    assert message.references == ("<a@example.net>", "<b@example.net>")
    assert message.date == datetime(2027, 1, 4, 17, 26, tzinfo=UTC)


def test_a_malformed_copy_line_does_not_lose_the_reply():
    assert read_message(mail("pass", Cc="(" * 3_000)).text == "pass"


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("Lee, Ann <ann@example.org>", "ann@example.org"),
        ("Ann B. Lee <ann@example.org>", "ann@example.org"),
        ("ann@example.org <ann@example.org>", "ann@example.org"),
        ("=?utf-8?q?Lee=2C_Zo=C3=AB?= <ann@example.org>", "ann@example.org"),
        ("Zoë <zoë@straße.example>", "zoë@straße.example"),
    ],
)
def test_a_sender_is_read_as_mail_programs_write_it(written, address):
    assert read_message(mail("pass", From=written, Message_ID="<[a1]@example.org>")).sender == address


def test_a_message_from_two_addresses_has_no_sender():
    assert read_message(mail("pass", From="ann@example.org, bob@example.org")).sender == ""


@pytest.mark.parametrize("date", ["soon", "Mon, 44 Jan 2027 18:26:00 +0100", "31 Dec 9999 23:59:59 -2300", None])
def test_an_unreadable_date_is_none(date):
    assert read_message(mail("pass", Date=date)).date is None


def test_a_missing_id_is_a_digest_that_ignores_the_route_but_not_the_words():
    first = read_message(mail("pass\n")).message_id
    assert read_message(mail("pass\n", Received="by b").replace(b"\n", b"\r\n")).message_id == first
    assert read_message(mail("help\n")).message_id != first


@pytest.mark.parametrize(
    ("text", "actual", "label"),
    [
        ("“Château”", "cp1252", "iso-8859-1"),
        ("Château", "utf-8", "us-ascii"),
        ("Château", "utf-8", '""'),
        ("Château", "utf-16", "utf-16"),
        (RUSSIAN, "koi8-r", "KOI8-R"),
        (RUSSIAN, "cp1251", "windows-1251"),
        ("パスします", "iso2022_jp", "ISO-2022-JP"),
        ("パス①", "cp932", "Shift_JIS"),
        ("패스", "cp949", "ks_c_5601-1987"),
    ],
)
def test_text_is_decoded_by_its_label(text, actual, label):
    body = base64.encodebytes(text.encode(actual))
    assert read_message(mail(body, f"text/plain; charset={label}", Content_Transfer_Encoding="BASE64 ")).text == text


@pytest.mark.parametrize(
    "save",
    [
        lambda raw: raw.replace(b"\n", b"\r\n"),
        lambda raw: raw.replace(b"\n", b"\r"),
        lambda raw: b"\xef\xbb\xbf\n" + raw,
        lambda raw: b"From ann@example.org Mon Jan  4 18:26:00 2027\n" + raw,
    ],
)
def test_a_message_reads_the_same_however_it_was_saved(save):
    raw = mail("bid psyche 4\npass\n\n> old")
    assert read_message(save(raw)) == read_message(raw)


def test_attachments_and_attached_messages_are_not_the_sender_s_words():
    raw = multipart(
        "mixed",
        part("bid psyche 99", Content_Disposition="attachment"),
        part("help"),
        part("AAAA", "image/png"),
        part("pass"),
        part("bid psyche 99", 'text/plain; name="notes.txt"'),
        part(mail(LETTER), "message/rfc822"),
    )
    assert read_message(raw).text == "help\npass"
    names = [file.name for file in read_message(raw).attachments]
    assert names == ["a file", "a picture", "notes.txt", "an attached message"]


def test_an_empty_plain_part_gives_way_to_the_html():
    related = multipart("related", part("<p>pass</p>", "text/html"), part("AAAA", "image/png"))
    assert read_message(multipart("alternative", part(" "), related)).text == "pass"


def test_a_message_of_exactly_the_limit_is_read():
    def with_picture(size):
        return multipart("mixed", part("pass"), part(b"A" * size, "image/png"))

    raw = with_picture(10_000_000 + MAX_BYTES - len(with_picture(10_000_000)))
    assert len(raw) == MAX_BYTES
    assert read_message(raw).text == "pass"
    with pytest.raises(MessageTooLarge, match="30 MB"):
        read_message(raw + b"\n")


@pytest.mark.parametrize(
    ("raw", "refusal"),
    [
        (b"", EmptyMessage),
        (b" \r\n\r\n", EmptyMessage),
        (b"bid psyche 4\n", NotAMessage),
        (b"Note: this is a list\n\nmilk", NotAMessage),
        (b"\x89PNG\r\n\x1a\n\x00\x00", NotAMessage),
        (b"Content-Type: message/rfc822\n\n" * 2_000, MessageTooComplex),
        (multipart("mixed", *[part("a")] * 600), MessageTooComplex),
        (mail("a\n" * 600_000), MessageTooComplex),
        (mail("a" * 10_000_001), MessageTooComplex),
        (b"".join(b"Cc: %d%s@b\n" % (n, b"a" * 3_000) for n in range(40)) + mail("pass"), MessageTooComplex),
        (mail("Château".encode("latin-1")), MessageUnreadable),
        *((mail("pass", f"text/plain; charset={name}"), MessageUnreadable) for name in ("no", "zlib", "punycode")),
        (mail("pass", "text/plain; " + "(" * 3_000), MessageUnreadable),
        (mail("pass", X_Folded="badly\nover two lines"), MessageUnreadable),
    ],
    ids=lambda value: getattr(value, "__name__", "bytes"),
)
def test_each_refusal_has_its_name(raw, refusal):
    with pytest.raises(refusal):
        read_message(raw)


FRAGMENTS = st.sampled_from(
    b'\n|\n\n|\r|From: |From: mailer-daemon@x\n|Date: |Message-ID: |Subject: |=?utf-8?b?|=?x?q?|?=|<|>|@|"|(|;|\x00'
    b"|\xff|Content-Type: |text/html|text/plain|multipart/mixed; boundary=b\n|\n--b\n|\n--b--\n|message/rfc822\n"
    b"|message/delivery-status\n|; charset=|; charset*=|; charset*0*=|; boundary*=|utf-7|utf-16|idna|''|+2AA-"
    b"|; format=flowed|Content-Transfer-Encoding: |base64\n|x-uuencode\n|quoted-printable\n|begin 644 a\n|<![|<!--"
    b"|<blockquote>|</div>|&#xD800;|&#0;|Action: failed\n|Final-Recipient: |wrote:|-- \n".split(b"|")
)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(FRAGMENTS | st.binary(max_size=6), max_size=40))
def test_any_bytes_are_read_as_storable_text_or_refused(fragments):
    with contextlib.suppress(MessageRefused):
        message = read_message(b"To: a@b\n" + b"".join(fragments))
        stored = [message.text, message.subject, message.message_id, message.bounce.reason if message.bounce else ""]
        assert b"\x00" not in "".join(stored).encode()
