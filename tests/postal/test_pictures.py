"""Pictures in replies and in letters."""

import email
import email.policy

import pytest

from pictures.models import Picture, Portrait
from postal.reading import Standing, read_message
from postal.replies import receive
from tabletop.characters import Character
from talk.models import Post
from tests.harness.party import Party
from tests.pictures.files import drawn, opened

PHOTO, LOGO = drawn("green", (800, 600), "JPEG"), drawn("blue", (200, 60))
IMAGE = '<img src="cid:one@x">'


def reply_with(letter, text, html="", inline=(), attached=()):
    reply = email.message_from_bytes(letter.reply(text), policy=email.policy.default)
    if html:
        reply.add_alternative(html, subtype="html")
        page = reply.get_body(("html",))
        for content_id, name, data in inline:
            page.add_related(data, "image", "png", cid=f"<{content_id}>", filename=name, disposition="inline")
    for name, data in attached:
        reply.add_attachment(data, "application", "octet-stream", filename=name)
    return reply.as_bytes()


def pictures_of(letter):
    return [part for part in letter.mail.walk() if part.get_content_maintype() == "image"]


@pytest.mark.parametrize(
    ("html", "standing"),
    [
        (f"<div>Look:</div>{IMAGE}<div>Fine, eh?</div>", Standing.IN_THE_TEXT),
        (f'<div>Look</div><div class="gmail_signature">Ann{IMAGE}</div>', Standing.SIGNATURE),
        (f"<div>Look</div><div>--&nbsp;</div><div>Ann</div>{IMAGE}", Standing.SIGNATURE),
        (f'<div>Look</div><a href="https://example.org">{IMAGE}</a>', Standing.SIGNATURE),
        ('<div>Look</div><img width=180 height=48 src="cid:one@x">', Standing.SIGNATURE),
        (f"<p>Look</p><p>Kind regards,</p><p>Ann</p><p>{IMAGE}</p>", Standing.SIGNED_OFF),
        (f"<div>Look</div><blockquote>Earlier{IMAGE}</blockquote>", Standing.QUOTED),
        ("<div>Look</div>", Standing.ATTACHED),
    ],
)
def test_a_picture_is_known_by_where_it_stands(html, standing):
    message = email.message.EmailMessage()
    message["From"] = "ann@example.org"
    message.set_content(html, subtype="html")
    message.add_related(LOGO, "image", "png", cid="<one@x>", filename="image001.png")
    assert [file.standing for file in read_message(message.as_bytes()).attachments] == [standing]


def test_a_mailed_picture_is_posted_and_mailed_on_and_is_not_posted_again_when_quoted(table):
    html = f'<div>say: Our keep.</div><div class="gmail_signature">Ann{IMAGE}</div>'
    files = [("The keep.jpg", PHOTO), ("plan.svg", b"<svg/>")]
    receive(reply_with(table.letter, "say: Our keep.\n[image: a.png]", html, [("one@x", "a.png", LOGO)], files))
    picture, letters = Picture.objects.get(), table.office.letters(table.party)
    assert Post.objects.get().text == f"Our keep.\n\n![The keep](picture:{picture.key})"
    for named in ("“a.png”: Taken for part of your signature", "“plan.svg”: That file is an SVG drawing"):
        assert named in letters[table.ann].prose

    heard = letters[table.bob]
    (enclosed,) = pictures_of(heard)
    content_id = enclosed["Content-ID"].strip("<>")
    assert (opened(enclosed.get_content()).size, f'src="cid:{content_id}"' in heard.html) == ((800, 600), True)
    # Gmail gives a quoted picture an id of its own.
    quoted = (
        f'<div>Handsome.</div><blockquote class="gmail_quote">{heard.html.replace(content_id, "ii_1")}</blockquote>'
    )
    receive(reply_with(heard, "Handsome.", quoted, [("ii_1", "image.png", enclosed.get_content())]))
    assert (Post.objects.get(number=2).text, Picture.objects.count()) == ("Handsome.", 1)
    assert "Left out" not in table.office.letters(table.party)[table.bob].prose


def test_a_picture_with_no_clear_place_is_named_and_not_kept(table):
    receive(reply_with(table.letter, "stake odd 4", attached=[("cat.jpg", PHOTO)]))
    assert ("“cat.jpg”: Not used" in table.office.collect()[0].prose, table.stakes) == (True, {"odd": 4})
    receive(reply_with(table.letter, "say: Hello.\nwhisper Bob: Look.", attached=[("cat.jpg", PHOTO)]))
    assert "who is to see the picture" in table.office.collect()[0].prose
    assert (Picture.objects.count(), Post.objects.count()) == (0, 0)


def test_a_portrait_and_arms_arrive_by_mail(table, monkeypatch):
    family = [Character("king", "King Otto"), Character("heir", "Prince Otto")]
    rules = type(table.party.campaign.hosted.rules)
    monkeypatch.setattr(rules, "characters", lambda rules, view, seat: family if seat == table.ann else [])

    def answer_to(text):
        receive(reply_with(table.letter, text, attached=[("me.jpg", PHOTO)]))
        return table.office.letters(table.party)[table.ann]

    assert "- portrait King Otto - portrait Prince Otto" in answer_to("portrait Otto").prose
    assert len(pictures_of(answer_to("Hi,\n\nPortrait of prince"))) == 1
    assert Portrait.objects.get().character == "heir"
    answer_to("Arms")
    assert table.party.visit(table.ann).seat.arms == Picture.objects.get().key
    assert "Attach one picture" in table.answer_to("arms").prose


@pytest.mark.slow
def test_a_write_up_by_mail_takes_its_map(office):
    party = Party("civilized", 2)
    letter = next(iter(office.letters(party).values()))
    receive(reply_with(letter, 'write title "A survey" text Here are our roads.', attached=[("Roads.jpg", PHOTO)]))
    picture = Picture.objects.get()
    assert [party.api(seat).get(picture.get_absolute_url()).status_code for seat in ("p1", "p2")] == [200, 200]


@pytest.mark.slow
def test_a_picture_of_20_mb_can_come_by_mail(table):
    largest = PHOTO.ljust(20 * 1024 * 1024, b"\0")
    receive(reply_with(table.letter, "say: The map", attached=[("map.jpg", largest)]).replace(b"\n", b"\r\n"))
    assert Picture.objects.get().markdown in Post.objects.get().text
