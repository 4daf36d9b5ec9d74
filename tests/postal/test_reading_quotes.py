import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postal.reading import REPLY_MARKER, read_message
from tests.postal.raw_mail import LETTER, MARKED_LETTER, mail, multipart, part, quoted

ATTRIBUTIONS = [
    "On Mon, Jan 4, 2027 at 6:26 PM Regnal <play+k3y@example.net> wrote:",
    "On Mon, Jan 4, 2027 at 6:26 PM The War for the Throne <\nplay+k3y@example.net> wrote:",
    "On Mon, Jan 4, 2027 at 6:26 PM The War for the Throne <play@example.net>\nwrote:",
    "On Mon, Jan 4, 2027 at 6:26 PM The Very Long War for the Throne of\nAmber <\nplay@example.net> wrote:",
    "On 4 Jan 2027, at 18:26, Amber wrote:",
    "On 1/4/27 6:26 PM, Amber wrote:",
    "Amber <play@example.net> writes:",
    "---- On Mon, 04 Jan 2027 18:26:00 +0100 Amber <play@example.net> wrote ----",
    "Am 04.01.2027 um 18:26 schrieb Amber\n<play@example.net>:",
    "Amber <play@example.net> schrieb am Mo., 4. Jan. 2027,\n18:26:",
    "Le lun. 4 janv. 2027 à 18:26, Amber <play@example.net> a\nécrit\xa0:",
    "El lun, 4 ene 2027 a las 18:26, Amber (<play@example.net>) escribió:",
    "Em seg., 4 de jan. de 2027 às 18:26, Amber escreveu:",
    "Il giorno 4 gen 2027, alle ore 18:26, Amber ha scritto:",
    "Op ma 4 jan. 2027 om 18:26 schreef Amber <play@example.net>:",
    "Den mån 4 jan. 2027 kl 18:26 skrev Amber <play@example.net>:",
    "W dniu 4.01.2027 o 18:26, Amber pisze:",
    "ma 4. tammik. 2027 klo 18.26 Amber (play@example.net) kirjoitti:",
    "пн, 4 янв. 2027 г. в 18:26, Amber <play@example.net>:",
    '04.01.2027 18:26 пользователь "Amber" <\nplay@example.net> написал:',
    "2027年1月4日(月) 18:26 Amber <play@example.net>:",
    "在 2027年1月4日，18:26，Amber 写道：",
    "2027년 1월 4일 (월) 오후 6:26, Amber <play@example.net>님이 작성:",
    "\u202bבתאריך 4 בינו׳ 2027 ב-18:26 מאת Amber <play@example.net>:\u202c",
    "2027-01-04 18:26 GMT+01:00 Amber <play@example.net>:",
]
UNPREFIXED_OPENINGS = [
    "-----Original Message-----",
    "----- Ursprüngliche Nachricht -----",
    "-------- Message d'origine --------",
    "---------- Forwarded message ---------",
    "Begin forwarded message:",
    "________________________________\nFrom: Amber <play@example.net>\nSent: Monday\nTo: Ann\nSubject: Your turn",
    "*From:* Amber\n*Sent:* Monday, January 4, 2027 6:26 PM\n*To:* Ann",
    "From: Amber\n\nSent: Monday\n\nTo: Ann\n\nSubject: Your turn",
    "Date: Mon, 4 Jan 2027 18:26:00 +0100\nSubject: Your turn\nFrom: play@example.net\nTo: ann@example.org",
    "Von: Amber\nGesendet: Montag, 4. Januar 2027 18:26\nAn: Ann",
    "De\xa0: Amber\nEnvoyé\xa0: lundi 4 janvier 2027 18:26\nÀ\xa0: Ann",
    "От: Amber\nОтправлено: 4 января 2027 г. 18:26\nКому: Ann",
    "发件人：Amber\n发送时间：2027年1月4日 18:26\n收件人：Ann",
    "Oddi wrth: Amber <play@example.net>\nAnfonwyd: 4 Ionawr 2027 18:26\nAt: Ann\nPwnc: Your turn",
    ">>> Amber <play@example.net> 1/4/2027 6:26 PM >>>",
    "On Mon, Jan 4, Amber wrote:",
    "On Jan 4, 2027 6:26 PM, Amber <play@example.net> wrote: It is your turn.",
    "Amber <play@example.net>\n04/01/2027 18:26\n\nTo\nAnn",
    REPLY_MARKER,
    textwrap.fill(REPLY_MARKER, 25),
    f"| {REPLY_MARKER}",
    f"Amber> {REPLY_MARKER}",
    f"On 4 Jan 2027, at 18:26, Amber wrote: {REPLY_MARKER}",
]
HTML_LETTER = "<p>It is your turn.</p><table><tr><td><pre>bid psyche 99</pre></td></tr></table>"
HTML_QUOTES = {
    "gmail": '<div class="gmail_quote"><div class="gmail_attr">Monday:</div><blockquote>{}</blockquote></div>',
    "gmail forward": '<div class="gmail_quote">--- Sent on ---<blockquote>a</blockquote>{}</div>',
    "outlook web": '<hr><div id="x_divRplyFwdMsg"><b>?:</b> Amber</div><div>{}</div>',
    "outlook": "<div><p class=MsoNormal><b>From:</b> Amber<br><b>Sent:</b> 4 January 2027<br></p></div>{}",
    "hotmail": '<hr id="stopSpelling">{}',
    "zimbra": '<hr id="zwchr">{}',
    "yahoo": '<div class="ydp1 yahoo_quoted"><div>Monday</div><div>{}</div></div>',
    "apple": '<blockquote type="cite">On 4 Jan, Amber wrote:</blockquote><blockquote type="cite">{}</blockquote>',
    "thunderbird": '<div class="moz-cite-prefix">Amber wrote:<br></div><BLOCKQUOTE type=cite>{}</BLOCKQUOTE>',
    "aol": "<div>-----Original Message-----<br>From: Amber<br>{}</div>",
    "proton": '<div class="protonmail_quote">{}</div>',
    "yandex": "<p>04.01.2027, 18:26, Amber &lt;<a>play@example.net</a>&gt;:</p><blockquote>{}</blockquote>",
    "unclosed": "<blockquote><blockquote>old</blockquote></div></p>{}",
    "marker alone": f"<div><span>{REPLY_MARKER}</span></div>{{}}",
}


def text_of(body, content_type="text/plain; charset=utf-8"):
    return read_message(mail(body, content_type)).text


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
@pytest.mark.parametrize(
    "layout",
    ["pass\n\n{said}\n\n{quoted}", "pass\n{said}\n{quoted}", "{said}\n{quoted}\n\npass", "pass\n{said}\n{bare}"],
)
def test_an_attribution_goes_with_its_quote(attribution, layout):
    assert text_of(layout.format(said=attribution, quoted=quoted(LETTER), bare=LETTER)) == "pass"


@pytest.mark.parametrize(
    "attribution",
    [
        "Amber wrote:",
        "Quoting Amber:",
        "Ar 4 Ion 2027, 18:26, Amber <play@example.net> ysgrifennodd",
        "2027/1/4 Amber <play@example.net>",
        "On Mon, Jan 4, 2027 at 6:26 PM, Amber <play@example.net\n> wrote:",
        "------- Original Message -------\nOn Monday, January 4th, 2027 at 18:26, Amber wrote:",
    ],
)
def test_a_slighter_attribution_is_known_by_the_quote_after_it(attribution):
    assert text_of(f"help\n{attribution}\n\n{quoted(LETTER)}\n\npass") == "help\n\npass"


@pytest.mark.parametrize("opening", UNPREFIXED_OPENINGS)
def test_everything_after_the_opening_of_an_unprefixed_quote_is_dropped(opening):
    assert text_of(f"pass\n\n{opening}\n\n{LETTER}") == "pass"


def test_a_divider_run_on_from_the_reply_still_divides():
    assert text_of(f"pass-------- Original message --------From: Amber {LETTER}") == "pass"


def test_answers_between_quotes_are_all_kept():
    body = f"Amber wrote:\n{quoted(MARKED_LETTER)}\nbid psyche 4\n > And then?\n>> Older\npass"
    assert text_of(body) == "bid psyche 4\n\npass"


def test_the_spilled_end_of_a_rewrapped_quote_is_quoted():
    full = "> When you have made up your mind about the auction, you might reply with"
    assert text_of(f"help\n\n{full}\nbid psyche 99\n> or the like.") == "help"


@pytest.mark.parametrize(
    "words",
    [
        "send\nfrom: Avalon\nto: Rebma\ncargo: 4",
        "The king wrote:\nno quarter.",
        "Sent from my castle with love",
        "Get the phone, Bob",
        "On 4 May 2027 I am away.\nHere are my orders:\npass",
        "one\n\n---\n\ntwo",
        "4 > 3",
    ],
)
def test_words_that_only_resemble_a_quote_or_signature_are_kept(words):
    assert text_of(words) == words
    assert text_of(f"{words}\n\n{ATTRIBUTIONS[0]}\n{quoted(LETTER)}") == words
    assert text_of(f"{words}\n\nFrom: Amber <play@example.net>\nSent: Monday\nTo: Ann\n\n{LETTER}") == words


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nAnn\nbid high, bid often",
        "--\nAnn",
        "Sent from my iPhone",
        "Sent from my Verizon, Samsung Galaxy smartphone",
        "Sent from Yahoo Mail on Android",
        "Sent with Proton Mail secure email.",
        "Get Outlook for iOS<https://example.org/app>",
        "Von meinem iPhone gesendet",
        "Envoyé de mon iPad",
        "Enviado desde mi móvil",
        "Отправлено с iPhone",
        "iPhoneから送信",
    ],
)
def test_a_signature_is_dropped(signature):
    assert text_of(f"pass\n\n{signature}\n\n{quoted(LETTER)}") == "pass"


def test_a_reply_below_the_quote_survives_a_signature_above_it():
    assert text_of(f"-- \nAnn\n\n{quoted(LETTER)}\n\npass") == "pass"


def test_flowed_lines_are_joined_but_never_across_a_quote():
    body = "> bid psyche \n> 99 \nbid psyche 4, \npattern 5\n From Ann\n-- \nAnn"
    assert text_of(body, "text/plain; format=flowed") == "bid psyche 4, pattern 5\nFrom Ann"
    assert text_of("bid psy \nche 4", "text/plain; format=Flowed; DelSp=Yes") == "bid psyche 4"


@pytest.mark.parametrize("client", HTML_QUOTES)
def test_html_only_mail_loses_its_quote(client):
    head = "<head><title>Re</title><style>p {color: red}</style></head><!--[if mso]><p>x</p><![endif]-->"
    body = f"<html>{head}<div>bid&nbsp;<b>psy</b>che\n 4</div><div>pass</div>{HTML_QUOTES[client].format(HTML_LETTER)}"
    assert text_of(body, "text/html") == "bid psyche 4\npass"


def test_an_answer_between_gmail_s_blockquotes_is_kept():
    body = '<div class="gmail_quote">Monday:<blockquote>a</blockquote><div>pass</div><blockquote>b</blockquote></div>'
    assert text_of(body, "text/html") == "pass"


def test_hidden_text_and_marked_signatures_are_dropped_from_html():
    body = '<div style="display: none">bid</div><div>pass<div class="gmail_signature">Ann, Queen</div></div>'
    assert text_of(body, "text/html") == "pass"


def test_a_quote_marked_only_in_the_html_is_dropped():
    rich = part(f"pass<blockquote>{HTML_LETTER}</blockquote>", "text/html")
    assert read_message(multipart("alternative", part("pass\nIt is your turn.\nbid psyche 99"), rich)).text == "pass"


def test_lines_come_as_typed_when_only_the_plain_text_was_wrapped():
    typed = "say " + "all work and no play " * 8 + "ends"
    raw = multipart("alternative", part(textwrap.fill(typed, 72)), part(f"<div>{typed}</div>", "text/html"))
    assert read_message(raw).text == typed


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=60), st.sampled_from([quoted(MARKED_LETTER), MARKED_LETTER]), st.booleans())
def test_whatever_is_written_above_our_letter_its_example_never_comes_through(words, letter, flowed):
    assert "psyche 99" not in text_of(f"{words}\n{letter}", "text/plain" + "; format=flowed" * flowed)
