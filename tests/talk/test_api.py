import pytest

from tabletop.characters import Character
from talk.models import Post
from tests.harness.party import Party
from tests.library.shelf import write
from tests.pictures.files import uploaded

pytestmark = pytest.mark.django_db

CHARACTERS = {"p1": [Character("c1", "Éowyn of Rohan")], "gm": [Character("n1", "Dworkin")]}


@pytest.fixture
def party(monkeypatch):
    party = Party("wager")
    monkeypatch.setattr(party.campaign.hosted.rules, "characters", lambda view, seat: CHARACTERS.get(seat, []))
    return party


def send(party, seat, path, **body):
    return party.api(seat).post(f"{party.api_url}/threads{path}", body, content_type="application/json")


def get(party, seat, path=""):
    return party.api(seat).get(f"{party.api_url}/threads{path}")


def start(party, seat, readers):
    return f"/{send(party, seat, '', title='Scene', readers=readers).json()['id']}/posts"


def test_a_thread_is_started_listed_and_closed_to_the_rest(party):
    made = send(party, "p1", "", title="Plot", readers=["p2"]).json()
    assert (made["title"], made["readers"]) == ("Plot", ["p1", "p2"])
    assert send(party, "p2", "", title="Plot", readers=["p1", "p2"]).json() == made
    table, plot = get(party, "p2").json()["threads"]
    assert (table["readers"], plot, get(party, "gm").json()["threads"]) == (None, made, [table])
    assert get(party, "p2", f"/{made['id']}/posts").json() == {"posts": [], "more": False}
    assert get(party, "gm", f"/{made['id']}/posts").status_code == 404
    assert send(party, "gm", f"/{made['id']}/posts", text="Hi").status_code == 404
    assert send(party, "p3", f"/{table['id']}/posts", text="Hi").json()["number"] == 1
    for body in ({"readers": ["p9"]}, {"title": "Readers left out"}, {"readers": None, "title": "x" * 61}):
        assert send(party, "p1", "", **body).status_code == 422


def test_a_post_has_all_that_was_sent_and_a_key_acts_once(party, monkeypatch):
    posts, picture = start(party, "gm", None), uploaded(party, "p1")
    whispers = [{"to": ["p2"], "text": "Run"}]
    body = {"text": "Hail\n/roll 2d6+1", "key": "k", "as": "eowyn", "whispers": whispers, "pictures": [picture.key]}
    made = send(party, "p1", posts, **body).json()
    assert (made["author"], made["as"], made["text"], made["hidden"]) == ("p1", "Éowyn of Rohan", body["text"], False)
    assert (made["whispers"], made["rolls"]) == (
        whispers,
        [{"asked": "2d6+1", "total": Post.objects.get().rolls[0]["total"]}],
    )
    assert [url.endswith(picture.get_absolute_url()) for url in made["pictures"]] == [True]
    assert send(party, "p1", posts, **body).json() == made
    assert get(party, "p2", posts).json()["posts"] == [made]
    assert get(party, "gm", posts).json()["posts"] == [made | {"whispers": []}]
    monkeypatch.setattr("talk.api.POSTS_AN_ANSWER", 1)
    send(party, "p2", posts, text="Two")
    answers = [get(party, "p3", f"{posts}?after={after}").json() for after in (0, 1, 10**30)]
    assert [(len(each["posts"]), each["more"]) for each in answers] == [(1, True), (1, False), (0, False)]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ({"as": "Dworkin"}, "isn't one of your characters"),
        ({"whispers": [{"to": ["p3"], "text": "Psst"}]}, "isn't in this scene"),
        ({"whispers": [{"to": [], "text": "Psst"}]}, "Choose who hears"),
        ({"whispers": [{"to": ["p2"], "text": "/roll d6"}]}, "can't hold a roll"),
        ({"text": "", "whispers": [{"to": ["p2"], "text": "Psst"}]}, "goes inside a post"),
        ({"text": "Hi\n/w Bob psst"}, "looks like a whisper"),
        ({"pictures": ["nonsense"]}, "takes the ids"),
    ],
)
def test_a_post_in_doubt_is_refused_whole(party, body, fault):
    posts = start(party, "p1", ["p2", "gm"])
    answer = send(party, "p1", posts, **{"text": "Hello", **body})
    assert (answer.status_code, fault in answer.json()["detail"]) == (422, True)
    assert get(party, "p1", posts).json()["posts"] == []


def test_a_gm_speaks_as_any_npc_and_its_portrait_goes_with_the_post(party):
    posts, portrait = start(party, "gm", ["p1"]), uploaded(party, "gm")
    page = write(party, "gm", "Moire", "Secret", "", kind="npc")
    type(page).objects.update(portrait=portrait.key)
    made = [send(party, "gm", posts, text="Hm", **{"as": name}) for name in ("n1", "moire", "<b>A guard", "Bob")]
    assert [each.json().get("as") for each in made] == ["Dworkin", "Moire", "<b>A guard", None]
    sight = [party.api(seat).get(made[1].json()["portrait"]).status_code for seat in ("p1", "p2")]
    assert sight == [200, 404]
    assert "&lt;b&gt;A guard" in party.browser("p1").get(f"{party.url}talk{posts.removesuffix('posts')}").text


def test_a_gm_hides_a_post_only_where_they_can_read(party):
    shared, private = start(party, "p1", ["gm", "p2"]), start(party, "p1", ["p2"])
    for posts in (shared, private):
        send(party, "p1", posts, text="Rude")
    tries = [("p2", f"{shared}/1"), ("gm", f"{private}/1"), ("gm", f"{shared}/2")]
    assert [send(party, seat, f"{path}/hide").status_code for seat, path in tries] == [403, 404, 404]
    hidden = send(party, "gm", f"{shared}/1/hide").json()
    assert (hidden["hidden"], hidden["text"], get(party, "p2", shared).json()["posts"]) == (True, "", [hidden])


def test_a_post_with_a_key_that_isnt_known_is_refused_by_name(party):
    table = party.api("p1").get(f"{party.api_url}/threads").json()["threads"][0]["id"]
    for name, value in {"readers": ["p2"], "whisper": [{"to": ["p2"], "text": "Now"}]}.items():
        answer = send(party, "p1", f"/{table}/posts", text="For Bob", key="k", **{name: value})
        assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, name)
    assert send(party, "p1", f"/{table}/posts", text="For Bob", **{"\ud800\0": 1}).status_code == 422
    assert not Post.objects.exists()
