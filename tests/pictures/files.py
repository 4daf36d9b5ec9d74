"""Pictures for tests to send."""

import io

from PIL import Image

from pictures import uploading
from pictures.decoding import Decoded
from pictures.models import Copy


def drawn(colour="red", size=(40, 30), format="PNG", mode="RGB", **options):
    out = io.BytesIO()
    Image.new(mode, size, colour).save(out, format, **options)
    return out.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def uploaded(party, seat, colour="red"):
    """A picture that a seat or the GM has uploaded, without the cost of the decoder."""
    copy = Copy(side=256, width=40, height=30, format="jpeg", data=drawn(colour, format="JPEG"))
    return uploading.store(party.campaign, party.visit(seat).person, Decoded([copy], False), f"{colour}.jpg")
