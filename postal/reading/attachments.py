"""The files in a message, and which of them are pictures that its writer meant to send."""

import re
from email.message import EmailMessage
from urllib.parse import unquote

from postal.reading.body import own_words
from postal.reading.markers import Envelope
from postal.reading.markup import html_lines
from postal.reading.message import Attachment, Standing, Why
from postal.reading.mime import body_parts, is_attachment, own_parts, payload_bytes, printable, text_of

# A picture among the words that is shown no taller than this is a logo or an icon.
TALLEST_LOGO = 120
_DIGITAL_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
# The ids and the names that our letters give their pictures.
_OUR_PICTURE = re.compile(r"@position\.invalid$|^position\.png$|^regnal-letter-\d+\.")
_PICTURE_NAME = re.compile(r"\.(?:jpe?g|png|webp|gif|hei[cf]|svg|bmp|tiff?|avif)$", re.IGNORECASE)
_LOGO_NAME = re.compile(r"logo|signature|^outlook-", re.IGNORECASE)
_IMAGE = re.compile(r"(?P<link><a\s[^<>]{0,2000}+>\s*+)?(?P<tag><img\s[^<>]{0,4000}+>)", re.IGNORECASE)
_SOURCE = re.compile(r"""cid:([^"'\s>]++)""", re.IGNORECASE)
_HEIGHT = re.compile(r"""\sheight=["']?(\d{1,5})(?![\d%])""", re.IGNORECASE)
_MARK = re.compile(r"\[picture-(\d{1,4})-of-this-message\]")
_SIGN_OFF = re.compile(
    r"^(?:(?:with )?(?:kind|best|warm\w*|many) )?(?:regards|wishes|best|sincerely|thanks|cheers|yours \w+)[,.!]? *$",
    re.IGNORECASE | re.MULTILINE,
)


def attachments_of(mail: EmailMessage) -> tuple[Attachment, ...]:
    """Those that the sender added. The pictures of our own quoted letter aren't among them."""
    files = [part for part in own_parts(mail) if _is_a_file(part)]
    standings = _standings(mail) if files else {}
    found = []
    for part in files:
        content_id = str(part.get("content-id", "")).strip("<> ")
        standing = standings.get(content_id, Standing.ATTACHED)
        if standing == Standing.OURS or _OUR_PICTURE.search(content_id):
            continue
        kind = {"image": "a picture", "message": "an attached message"}.get(part.get_content_maintype(), "a file")
        name = printable(part.get_filename() or kind)
        is_picture = kind == "a picture" or bool(_PICTURE_NAME.search(name))
        if _OUR_PICTURE.search(name):
            standing = Standing.QUOTED
        elif standing != Standing.QUOTED and content_id in standings and _LOGO_NAME.search(name):
            standing = Standing.SIGNATURE
        found.append(Attachment(name, payload_bytes(part) if is_picture else None, standing))
    return tuple(found)


def _is_a_file(part: EmailMessage) -> bool:
    if part.get_content_maintype() == "multipart" or part.get_content_type() in _DIGITAL_SIGNATURES:
        return False
    return part.get_content_maintype() != "text" or is_attachment(part)


def _standings(mail: EmailMessage) -> dict[str, Standing]:
    """For each picture that the HTML shows. It is put in as a word, and falls where the sender's words would."""
    ids: list[str] = []
    logos = set()

    def marked(image: re.Match[str]) -> str:
        source = _SOURCE.search(image["tag"])
        if source is None:
            return image[0]
        ids.append(unquote(source[1]))
        height = _HEIGHT.search(image["tag"])
        if image["link"] or (height and int(height[1]) <= TALLEST_LOGO):
            logos.add(ids[-1])
        return f"{image['link'] or ''}<div>[picture-{len(ids) - 1}-of-this-message]</div>"

    def ids_in(text: str) -> list[str]:
        return [ids[int(number)] for number in _MARK.findall(text) if int(number) < len(ids)]

    pages = [text_of(part) for part in body_parts(mail, "text/html") if part.get_content_type() == "text/html"]
    lines = [line for page in pages for line in html_lines(_IMAGE.sub(marked, page))]
    if not ids:
        return {}
    own, left_out = own_words(lines, Envelope.of(mail))
    standings = dict.fromkeys(ids, Standing.QUOTED)
    for piece in left_out:
        if piece.why == Why.LETTER:
            standings |= dict.fromkeys(ids_in(piece.text), Standing.OURS)
        elif piece.why in (Why.SIGNATURE, Why.FOOTER, Why.BELOW):
            standings |= dict.fromkeys(ids_in(piece.text), Standing.SIGNATURE)
    words, *signed = _SIGN_OFF.split(own, maxsplit=1)
    standings |= dict.fromkeys(ids_in("".join(signed)), Standing.SIGNED_OFF)
    standings |= dict.fromkeys(ids_in(words), Standing.IN_THE_TEXT)
    return standings | dict.fromkeys(logos.intersection(ids_in(own)), Standing.SIGNATURE)
