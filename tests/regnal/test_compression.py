import httpx
import pytest

ZIPPED = {"Accept-Encoding": "br;q=0, gzip"}


@pytest.fixture
def get(live):
    with httpx.Client(base_url=live.url, trust_env=False, timeout=60) as client:
        del client.headers["Accept-Encoding"]
        yield client.get


@pytest.mark.parametrize("path", ["/static/vendor/htmx/htmx.min.js", "/games/wager/rules/"])
def test_text_is_zipped_whole_and_only_for_those_who_ask(get, path):
    plain, zipped = get(path), get(path, headers=ZIPPED)
    assert (plain.status_code, zipped.headers["Content-Encoding"], zipped.content) == (200, "gzip", plain.content)
    assert int(zipped.headers["Content-Length"]) == zipped.num_bytes_downloaded < plain.num_bytes_downloaded
    assert "Accept-Encoding" in plain.headers["Vary"]
    assert "Content-Encoding" not in get(path, headers={"Accept-Encoding": "gzip;q=0"}).headers


def test_a_static_file_is_smaller_still_for_a_browser_that_takes_brotli(get):
    script, both = "/static/vendor/htmx/htmx.min.js", {"Accept-Encoding": "gzip, br"}
    zipped, smaller = get(script, headers=ZIPPED), get(script, headers=both)
    assert (smaller.headers["Content-Encoding"], smaller.content) == ("br", zipped.content)
    assert smaller.num_bytes_downloaded < zipped.num_bytes_downloaded
    assert get("/games/wager/rules/", headers=both).headers["Content-Encoding"] == "gzip"


def test_a_font_is_left_as_it_is(get):
    font = get("/static/vendor/alegreya/alegreya-common-600-normal.woff2", headers=ZIPPED)
    assert (font.status_code, "Content-Encoding" in font.headers) == (200, False)
