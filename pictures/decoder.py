"""A program that re-encodes one picture. `pictures.decoding` runs it, so that a bad file can't hurt the server.

It is given the most megapixels to read and the longest side of each copy, and the file on standard input. It writes
a line of JSON, and then the copies' bytes. It imports nothing of Regnal's.
"""

import io
import json
import sys
from typing import Any

import pi_heif  # type: ignore[import-untyped]
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "HEIF"]
MOST_MEMORY = 1024**3  # For every 50 megapixels allowed.
HEAVY = 3_000_000  # A copy of more bytes than this is made again, less finely.


def main() -> None:
    megapixels, *sides = map(int, sys.argv[1:])
    if sys.platform == "linux":
        import resource

        memory = MOST_MEMORY * megapixels // 50
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    files: list[bytes] = []
    try:
        answer = convert(sys.stdin.buffer.read(), sorted(sides), files, megapixels)
    except UnidentifiedImageError:
        answer = {"fault": "format"}
    except MemoryError:
        answer = {"fault": "memory"}
    sys.stdout.buffer.write(json.dumps(answer).encode() + b"\n" + b"".join(files))


def convert(data: bytes, sides: list[int], files: list[bytes], megapixels: int = 50) -> dict[str, Any]:
    Image.MAX_IMAGE_PIXELS = None
    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
    image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    if image.width * image.height > megapixels * 1_000_000:
        return {"fault": "pixels", "width": image.width, "height": image.height}
    moved = image.format in ("GIF", "WEBP", "PNG") and getattr(image, "is_animated", False)
    image = upright_in_srgb(image, sides[-1])
    # The first size that holds the whole picture is the last that is needed.
    needed = [side for side, smaller in zip(sides, [0, *sides], strict=False) if smaller < max(image.size)]
    copies = []
    for side in reversed(needed):
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        kind, encoded = encode(image)
        files.append(encoded)
        copies.append(
            {"side": side, "width": image.width, "height": image.height, "format": kind, "length": len(encoded)}
        )
    return {"copies": copies, "moved": moved}


def upright_in_srgb(image: Image.Image, side: int) -> Image.Image:
    """At most `side` pixels each way, as RGB, or as RGBA if any of it can be seen through."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data and image.mode != "RGBA":
        image = image.convert("RGBA")
    elif image.mode in ("P", "1"):
        image = image.convert("RGB")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    image = ImageOps.exif_transpose(image)
    clear = image.mode == "RGBA" and image.getchannel("A").getextrema()[0] != 255
    if image.mode == "RGBA" and not clear:
        image = image.convert("RGB")
    mode = "RGBA" if clear else "RGB"
    image = with_profile_applied(image, profile, mode) if profile else image.convert(mode)
    image.info.clear()
    return image


def with_profile_applied(image: Image.Image, profile: bytes, mode: str) -> Image.Image:
    try:
        converted = ImageCms.profileToProfile(
            image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode
        )
    except ImageCms.PyCMSError:  # Browsers too ignore a profile that is damaged, or is for another kind of picture.
        converted = None
    return converted or image.convert(mode)


def encode(image: Image.Image) -> tuple[str, bytes]:
    """JPEG or PNG, since some mail programs show nothing else."""
    if image.mode == "RGBA":
        data = saved(image, "PNG")
        if len(data) > HEAVY:
            data = saved(image.quantize(), "PNG")
        return "png", data
    data = saved(image, "JPEG", quality=85, subsampling="4:4:4")
    if len(data) > HEAVY:
        data = saved(image, "JPEG", quality=70)
    return "jpeg", data


def saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


if __name__ == "__main__":
    main()
