"""How a picture is named in written text, and where it is served. Nothing here asks who may see it."""

import re
from uuid import UUID

from django.urls import reverse

# With `picture:` before it, a key is too long to be a name, which reaches a game without being checked for pictures.
KEY_LENGTH = 36
KEY = f"[0-9a-f]{{{KEY_LENGTH}}}"
SCHEME = "picture:"
REFERENCE = re.compile(f"{SCHEME}({KEY})")
# The longest side of each copy, in pixels.
SIZES = {"small": 256, "medium": 1200, "large": 2400}


def keys_in(text: str) -> list[str]:
    return list(dict.fromkeys(REFERENCE.findall(text)))


def markdown(key: str, words: str = "") -> str:
    plain = re.sub(r"[\W_]+", " ", words).strip()[:60]
    return f"![{plain or 'Picture'}]({SCHEME}{key})"


def address(campaign_id: UUID, key: str, size: str = "medium") -> str:
    path = reverse("picture", args=[campaign_id, key])
    return path if size == "medium" else f"{path}?size={size}"
