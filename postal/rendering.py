"""A stored letter as a mail message, in text and HTML."""

import textwrap
from dataclasses import dataclass
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart
from email.utils import format_datetime

from django.template.loader import render_to_string
from django.utils import dateformat
from django.utils.encoding import iri_to_uri
from django.utils.safestring import SafeString

from accounts import server
from accounts.models import Person
from campaigns.markup.times import from_now
from pictures import arms
from postal import addresses, links, pictures
from postal.content import Block
from postal.enclosures import enclosures_of
from postal.hosts import one_line
from postal.models import Letter, Subscription
from postal.reading import LAST_WORDS, REPLY_MARKER
from prose.html import Picture, letter_html
from prose.text import plain_text
from tabletop.drawing.arms import with_own_fields

WIDTH = 72
PORTRAIT_WIDTH = 72
ACCENTS = {"amber": "#8a4d00", "plum": "#6b3380", "crimson": "#9b1c31", "teal": "#0d6169", "moss": "#47601b"}
# Seven bits, as not every server takes eight. Raw headers stay whole: folding would encode a long link or id.
POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")


@dataclass(frozen=True)
class Part:
    """A block with its time and link written out. A link is a `button` if it is what the letter asks for."""

    kind: str
    text: str
    items: list[str]
    url: str
    button: bool
    voices: list[tuple[bool, str]]
    html: str = ""

    @property
    def lines(self) -> list[tuple[int, str]]:
        """Each line of a command's help with its indent, unwrapped again so that it can fit a phone."""
        lines: list[tuple[int, str]] = []
        for line in self.text.splitlines():
            depth = len(line) - len(line.lstrip())
            if lines and depth == lines[-1][0] + 4:
                lines[-1] = (lines[-1][0], f"{lines[-1][1]} {line.strip()}")
            else:
                lines.append((depth, line.strip()))
        return lines


def as_mail(letter: Letter, person: Person) -> EmailMessage:
    campaign = letter.campaign
    subscription = Subscription.of(campaign.pk, person) if campaign else None
    choices = Subscription.of(campaign.parent_id, person) if campaign and campaign.parent_id else subscription
    settings_url = server.absolute(links.settings_path(choices)) if choices else ""
    blocks = letter.blocks
    first_link = next((block for block in blocks if block.kind == "link"), None)
    enclosures = enclosures_of(letter)
    shown = {key: Picture(f"cid:{each.content_id}") for key, each in enclosures.items()}
    parts = [_part(block, person, subscription, block is first_link, shown) for block in blocks]
    origin = campaign.name if campaign else "Regnal"
    if campaign and not campaign.parent_id and campaign.hosted.name not in origin:
        origin += f" · {campaign.hosted.name}"
    marker = REPLY_MARKER if server.reply_address() else ""
    drawing = with_own_fields(letter.picture, arms.for_a_file(campaign)) if campaign and letter.picture else ""
    picture, picture_id = pictures.as_png(drawing), f"{letter.key}@position.invalid"
    page = {
        "marker": marker,
        "origin": origin,
        "title": letter.title,
        "parts": parts,
        "accent": ACCENTS[campaign.hosted.accent] if campaign else "#8f2a22",
        "picture": picture_id if picture else "",
        "settings_url": settings_url,
    }
    mail = EmailMessage(POLICY)
    mail.set_content(_as_text(marker, origin, letter.title, parts, settings_url), cte="quoted-printable")
    mail.add_alternative(render_to_string("postal/letter.html", page), subtype="html", cte="quoted-printable")
    if html := mail.get_body(("html",)):
        for each in enclosures.values():
            _enclose(html, bytes(each.copy.data), each.copy.format, each.content_id, each.name)
        if picture:
            _enclose(html, picture, "png", picture_id, "position.png")
    # Mail programs leave a tag in brackets out when they compare subjects (RFC 5256), so the thread holds.
    tag = _header_text(letter.title.partition(":")[0]).replace("[", "(").replace("]", ")")
    mail["Subject"] = f"[{tag}] {_header_text(campaign.name) if campaign else 'Regnal'}"
    mail["To"] = Address(_header_text(person.name), addr_spec=addresses.in_ascii(person.email))
    for name, value in _plain_headers(letter, settings_url).items():
        if value:
            mail.set_raw(name, value)
    return mail


def _enclose(html: MIMEPart, data: bytes, kind: str, content_id: str, name: str) -> None:
    html.add_related(data, "image", kind, cid=f"<{content_id}>", filename=name, disposition="inline")


def _plain_headers(letter: Letter, settings_url: str) -> dict[str, str]:
    thread = f"<campaign.{letter.campaign_id.hex}@{addresses.domain()}>" if letter.campaign_id else ""
    return {
        "From": f"Regnal <{addresses.in_ascii(addresses.sender())}>",
        "Reply-To": addresses.for_replies_to(letter),
        "Date": format_datetime(letter.written),
        "Message-ID": addresses.message_id(letter),
        "In-Reply-To": letter.in_reply_to or thread,
        "References": f"{thread} {letter.in_reply_to}".strip(),
        "Auto-Submitted": "auto-replied" if letter.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
        "X-Regnal-Letter": letter.about,
        "List-Unsubscribe": settings_url and f"<{iri_to_uri(settings_url)}>",
        "List-Unsubscribe-Post": settings_url and "List-Unsubscribe=One-Click",
    }


def _header_text(text: str) -> str:
    """A name that looks like an encoded word would be decoded, line breaks and all."""
    return one_line(text, 80).replace("=?", "= ?")


def _part(
    block: Block, person: Person, subscription: Subscription | None, is_first_link: bool, shown: dict[str, Picture]
) -> Part:
    text, path = block.text, block.path
    if block.at:
        local = dateformat.format(block.at.astimezone(person.zone), "l j F, H:i")
        zone = "UTC" if person.time_zone == "UTC" else f"{person.time_zone.rpartition('/')[2].replace('_', ' ')} time"
        text = f"{text} {local} {zone} ({from_now(block.at)})."
    if block.prompt and subscription:
        path = links.decision_path(subscription, block.prompt)
    if block.kind == "prose":
        urls = {name: server.absolute(path) for name, path in block.links.items()}
        html = letter_html(text, urls, shown)
        if block.small:
            html = SafeString(html.replace("<img ", f'<img width="{PORTRAIT_WIDTH}" '))
        return Part("prose", plain_text(text, urls), [], "", False, [], html)
    url = server.absolute(path) if path else ""
    return Part(block.kind, text, block.items, url, is_first_link or bool(block.prompt), block.voices)


def _as_text(marker: str, origin: str, title: str, parts: list[Part], settings_url: str) -> str:
    paragraphs = [marker, f"{origin}\n{title}", *map(_part_as_text, parts)]
    if settings_url:
        paragraphs.append(f"{LAST_WORDS}:\n{settings_url}")
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _part_as_text(part: Part) -> str:
    match part.kind:
        case "heading":
            return f"{part.text}\n{'=' * min(len(part.text), WIDTH)}"
        case "items":
            return "\n".join("- " + textwrap.indent(_wrapped(item, WIDTH - 2), "  ")[2:] for item in part.items)
        case "code":
            return textwrap.indent(part.text, "    ")
        case "post":
            # A roll isn't wrapped, or its reason could start a line and pass for another.
            return "\n".join(_behind_a_bar(text) if typed else text for typed, text in part.voices)
        case "prose":
            return _behind_a_bar(part.text)
        case "link":
            return f"{part.text}:\n{part.url}"
    return _wrapped(part.text, WIDTH)


def _behind_a_bar(text: str) -> str:
    return "\n".join(f"| {line}".rstrip() for line in _wrapped(text, WIDTH - 2).split("\n"))


def _wrapped(text: str, width: int) -> str:
    lines = (textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) for line in text.splitlines())
    return "\n".join(lines)
