"""What comes out of the decoder, and what it refuses."""

import io
import struct
import zlib
from pathlib import Path

import pytest
from django.db import connection
from PIL import ExifTags, Image, ImageCms

from pictures import decoder, decoding, uploading
from pictures.decoding import decode
from pictures.errors import BadPicture, TooLarge
from tests.harness.party import Party
from tests.pictures.files import drawn, opened

HEIC = Path(__file__).with_name("turned.heic")


def converted(data):
    """The largest copy, from the decoder's own function, which spares each case a process."""
    files = []
    decoder.convert(data, [256, 1200], files)
    return opened(files[0])


def near(image, place, colour):
    return all(abs(one - other) < 12 for one, other in zip(image.getpixel(place), colour, strict=True))


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    photo, exif = Image.new("RGB", (80, 40), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 40, 40))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "private-words"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "private-words"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    file = io.BytesIO()
    photo.save(file, "JPEG", exif=exif, comment="private-words", xmp=b"private-words", icc_profile=profile)
    (copy,) = decode(file.getvalue() + b"private-words").copies
    image = opened(copy.data)
    assert (image.size, near(image, (20, 10), (255, 0, 0)), near(image, (20, 70), (0, 0, 255))) == ((40, 80), 1, 1)
    assert (b"private-words" in copy.data, dict(image.getexif()), "icc_profile" in image.info) == (False, {}, False)


def test_a_phones_heic_is_turned_once():
    """The file holds the picture of the test above, with the same orientation."""
    image = opened(decode(HEIC.read_bytes()).copies[0].data)
    assert (image.size, near(image, (20, 10), (255, 0, 0)), near(image, (20, 70), (0, 0, 255))) == ((40, 80), 1, 1)


@pytest.mark.parametrize(
    ("file", "colour"),
    [
        (drawn("teal", format="WEBP"), (0, 128, 128)),
        (drawn("teal", format="GIF"), (0, 128, 128)),
        (drawn("teal", format="JPEG", progressive=True, icc_profile=b"damaged"), (0, 128, 128)),
        (drawn((0, 255, 255, 0), format="JPEG", mode="CMYK"), (255, 0, 0)),
        (drawn(32768, mode="I;16"), (128, 128, 128)),
        (drawn(1, mode="1"), (255, 255, 255)),
        (drawn((0, 128, 128, 255), mode="RGBA"), (0, 128, 128)),
        (drawn((0, 128, 128, 100), mode="RGBA"), (0, 128, 128, 100)),
        (drawn((90, 100), mode="LA"), (90, 90, 90, 100)),
        (drawn("teal", size=(5000, 1)), (0, 128, 128)),
    ],
    ids=range(10),
)
def test_each_way_of_saving_a_picture_keeps_its_colour(file, colour):
    assert near(converted(file), (0, 0), colour)


def test_an_animation_keeps_its_first_frame_and_says_so():
    decoded = decode(drawn("red", format="GIF", save_all=True, append_images=[Image.new("RGB", (40, 30), "blue")]))
    assert (decoded.moved, near(opened(decoded.copies[0].data), (0, 0), (255, 0, 0))) == (True, True)


def claiming(width, height):
    """A PNG whose header gives that size."""
    png = drawn()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("file", "error", "words"),
    [
        (b"", BadPicture, "is empty"),
        (drawn(format="TIFF"), BadPicture, "is a TIFF picture"),
        (b"%PDF-1.7", BadPicture, "is a PDF"),
        (b"Dear Bob", BadPicture, "isn’t a picture"),
        (drawn(size=(400, 300), format="JPEG")[:900], BadPicture, "is damaged or cut short"),
        (claiming(10_000, 5001), TooLarge, "10,000 by 5,001 pixels: a picture may have at most 50 megapixels"),
        (bytes(20 * 2**20 + 1), TooLarge, "at most 20 MB"),
    ],
    ids=range(7),
)
def test_a_refusal_names_the_file_and_the_cause(file, error, words):
    with pytest.raises(error, match=f"^“it.png” .*{words}|^“it.png” {words}"):
        decode(file, "it.png")


def test_the_decoder_is_held_to_its_memory_cap(tmp_path, monkeypatch):
    starved = tmp_path / "decoder.py"
    starved.write_text(decoding.DECODER.read_text().replace("MOST_MEMORY = 1024**3", "MOST_MEMORY = 150 * 1024**2"))
    monkeypatch.setattr(decoding, "DECODER", starved)
    with pytest.raises(TooLarge, match="too much memory"):
        decode(claiming(7000, 7000))


@pytest.mark.django_db
def test_decoding_is_outside_any_transaction_of_the_uploads(monkeypatch):
    visit, depths = Party("wager").visit("p1"), []
    depths.append(len(connection.atomic_blocks))
    monkeypatch.setattr(
        uploading, "decode", lambda *sent: depths.append(len(connection.atomic_blocks)) or decode(*sent)
    )
    uploading.take(visit, drawn())
    assert depths[0] == depths[1]
