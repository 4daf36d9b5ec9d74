from dataclasses import dataclass


@dataclass(frozen=True)
class Character:
    """Someone as whom a post can be written. `key` stays the same if they are renamed.

    `portrait` is the id of one of the campaign's pictures. Whoever reads the post sees it, and the name.
    """

    key: str
    name: str
    portrait: str = ""
