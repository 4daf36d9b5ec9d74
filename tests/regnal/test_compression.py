import gzip

import pytest

ZIPPED = {"Accept-Encoding": "br, gzip"}


@pytest.mark.parametrize("path", ["/static/vendor/htmx/htmx.min.js", "/games/wager/rules/"])
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_text_is_zipped_whole_and_only_for_those_who_ask(client, db, path):
    plain, zipped = client.get(path), client.get(path, headers=ZIPPED)
    assert gzip.decompress(zipped.content) == b"".join(plain)
    assert int(zipped["Content-Length"]) == len(zipped.content)
    assert "Accept-Encoding" in plain["Vary"]
    assert not client.get(path, headers={"Accept-Encoding": "gzip;q=0"}).has_header("Content-Encoding")


def test_a_font_is_left_as_it_is(client, db):
    font = client.get("/static/vendor/alegreya/alegreya-latin-600-normal.woff2", headers=ZIPPED)
    assert (font.status_code, font.has_header("Content-Encoding")) == (200, False)
