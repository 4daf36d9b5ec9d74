"""The cast editor's forms, as a browser with no script sends them."""

from html.parser import HTMLParser

import pytest

from scenarios.models import StoredScenario
from tests.harness.party import browser_of, new_person
from tests.scenarios.worlds import Lobby, saved, world

pytestmark = pytest.mark.django_db
GAMES = ["civilized", "blood-royale", "fandonia"]


class Form(HTMLParser):
    """What the page's inputs hold, and their placeholders."""

    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.values, self.placeholders, self.name = client, url, {}, {}, None
        self.text = client.get(url).text
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self.name = has["name"] if tag in ("select", "textarea") else self.name
        self.in_prose = tag == "textarea"
        if tag == "option" and "selected" in has:
            self.values.setdefault(self.name, []).append(has["value"])
        elif tag == "input" and (has["type"] in ("text", "hidden") or "checked" in has):
            self.values.setdefault(has["name"], []).append(has["value"])
            self.placeholders[has["name"]] = has.get("placeholder")

    def handle_data(self, data):
        if getattr(self, "in_prose", False) and data.strip():
            self.values[self.name] = [data]

    def handle_endtag(self, tag):
        self.in_prose = False

    def send(self, typed=(), press=None):
        return self.client.post(self.url, self.values | dict(typed) | ({"_do": press} if press else {}))


class Editing:
    def __init__(self, ruleset="fandonia", scenario=None):
        gm = new_person("Gwen")
        self.stored, self.client = saved(gm, scenario or world(ruleset), ruleset), browser_of(gm)
        self.url, self.key = f"{self.stored.get_absolute_url()}cast/", self.stored.scenario.sides[0].key
        self.side = f"sides.{self.key}"

    @property
    def scenario(self):
        return StoredScenario.objects.get(pk=self.stored.pk).scenario

    def form(self, path=""):
        return Form(self.client, self.url + path)

    def side_form(self):
        return self.form(f"sides/{self.key}/")


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_form_sent_back_as_it_came_changes_nothing_and_each_list_takes_a_row(ruleset):
    editing = Editing(ruleset)
    for form in (editing.form(), editing.side_form()):
        assert form.send().status_code == 302
    assert editing.scenario == editing.stored.scenario
    assert editing.side_form().send({f"{editing.side}.name": "Mercia"}, f"add {editing.side}.goals").status_code == 302
    assert editing.form().send({"year": "−264", "names.male": "Åke;  Bo\r\nCy,"}, "add-side").status_code == 302
    scenario = editing.scenario
    assert (scenario.sides[0].name, len(scenario.sides[0].goals), len(scenario.sides)) == ("Mercia", 1, 4)
    assert (scenario.year, scenario.names.male) == (-264, ["Åke", "Bo", "Cy"])
    assert scenario.sides[0].secret_briefing == "hidden-0-words"


def test_an_empty_box_shows_what_the_campaign_will_start_with():
    scenario = world("fandonia")
    scenario.sides[0].noble.name, scenario.monarch.status = "", None
    lobby = Lobby(scenario, "fandonia")
    shown = Form(browser_of(lobby.gm), f"{lobby.stored.get_absolute_url()}cast/").placeholders
    lobby.start()
    page = browser_of(lobby.ann).get(lobby.url)
    court = page.context["view"].court
    assert shown["sides.house-1.noble.name"] == court.noble("p1").name
    assert shown["monarch.status"] == str(court.people[court.monarch].status)


def test_a_slip_keeps_its_text_and_costs_nothing_else():
    editing = Editing()
    typed = {"pp": "lots", "ip": "1,001", "noble.name": "Ida", "about": "x" * 301}
    page = editing.side_form().send({f"{editing.side}.{name}": text for name, text in typed.items()})
    assert page.status_code == 422
    for words in ('value="lots"', "Write a whole number.", "at most 1000", "at most 300 characters", "3 marked boxes"):
        assert words in page.text
    house = editing.scenario.sides[0]
    assert (house.noble.name, house.pp, house.ip, house.about) == ("Ida", 10, 10, "")


def test_two_tabs_keep_each_others_changes_and_are_told_of_a_clash():
    editing = Editing()
    one, two = editing.form(), editing.form()
    one.send({"realm": "Lune", "monarch.name": "Otho"})
    page = two.send({"year": "1604", "monarch.name": "Odo"})
    assert "Someone else has just made this “Otho”" in page.text
    scenario = editing.scenario
    assert (scenario.realm, scenario.year, scenario.monarch.name) == ("Lune", 1604, "Otho")


def test_a_button_sent_twice_acts_once_and_typing_never_lands_in_a_row_that_has_moved():
    editing = Editing()
    heirs, form = editing.scenario.heirs, editing.form()
    assert [form.send(press="remove heirs 0").status_code for _ in range(2)] == [302, 422]
    assert "“Pia” wasn’t saved" in form.send({"heirs.1.name": "Pia"}).text
    assert editing.scenario.heirs == heirs[1:]
    form = editing.form()
    assert [form.send(press="up heirs 1").status_code for _ in range(2)] == [302, 422]
    assert editing.scenario.heirs == [heirs[2], heirs[1], heirs[3]]


def test_generated_rows_can_be_taken_over_and_a_long_list_has_its_own_page():
    editing = Editing()
    editing.form("lists/courtiers/").send(press="generate courtiers")
    assert editing.scenario.courtiers == []
    form = editing.form()
    assert "lists/courtiers/" in form.send(press="adopt courtiers").url
    names = [each.name for each in editing.scenario.courtiers]
    assert len(names) == 30
    assert ", ".join(names) in form.text


def test_a_removed_country_leaves_its_land_unclaimed():
    editing = Editing("civilized")
    editing.client.post(f"{editing.url}sides/{editing.key}/remove/")
    scenario = editing.scenario
    assert (len(scenario.sides), scenario.map.lands_of(editing.key)) == (2, [])
    assert scenario.map.grid == editing.stored.scenario.map.grid
    assert editing.client.get(f"{editing.url}sides/{editing.key}/").url == editing.url


@pytest.mark.parametrize("ruleset", ["civilized", "blood-royale"])
def test_a_removed_sides_treaties_and_wars_go_with_it(ruleset):
    scenario = world(ruleset)
    gone, second, third = (side.key for side in scenario.sides)
    pairs = [{"one": one, "other": other} for one, other in [(gone, second), (second, third), (third, gone)]]
    rows = {"treaties": [pair | {"kind": "peace"} for pair in pairs]}
    rows |= {"wars": pairs} if ruleset == "civilized" else {}
    editing = Editing(ruleset, type(scenario).model_validate(scenario.model_dump() | rows))
    editing.client.post(f"{editing.url}sides/{gone}/remove/")
    for name in rows:
        assert [(row.one, row.other) for row in getattr(editing.scenario, name)] == [(second, third)]


def test_royals_outlive_a_removed_patron():
    scenario = world("fandonia")
    gone, other = (side.key for side in scenario.sides[:2])
    heirs = [{"name": "Pia", "patron": gone}, {"name": "Leo", "patron": other}]
    royals = {"heirs": heirs, "pretender": {"name": "Odo", "patron": gone}}
    editing = Editing("fandonia", type(scenario).model_validate(scenario.model_dump() | royals))
    editing.client.post(f"{editing.url}sides/{gone}/remove/")
    left = [(each.name, each.patron) for each in (*editing.scenario.heirs, editing.scenario.pretender)]
    assert left == [("Pia", ""), ("Leo", other), ("Odo", "")]
