"""Builds messages byte by byte, as other people's programs write them."""

from postal.reading import REPLY_MARKER

LETTER = "It is your turn. For example:\n\nbid psyche 99\n\nThe deadline is Friday."
MARKED_LETTER = f"{REPLY_MARKER}\n\n{LETTER}"


def mail(body, content_type="text/plain; charset=utf-8", **headers):
    """A header given as None is left out. An underscore in a header's name is a hyphen."""
    usual = {"From": "Ann <ann@example.org>", "To": "play+k3y@example.net", "Subject": "Re: Your turn"}
    every = usual | headers | {"Content-Type": content_type}
    head = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in every.items() if value is not None)
    return head.encode() + b"\n" + (body if isinstance(body, bytes) else body.encode())


def part(body, content_type="text/plain; charset=utf-8", **headers):
    return mail(body, content_type, From=None, To=None, Subject=None, **headers)


def multipart(subtype, *parts, **headers):
    boundary = f"edge{sum(map(len, parts))}x"
    body = b"".join(b"--%s\n%s\n" % (boundary.encode(), each) for each in parts) + b"--%s--\n" % boundary.encode()
    return mail(body, f'multipart/{subtype}; boundary="{boundary}"', **headers)


def quoted(text):
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
