"""The editor's pages for forces, objectives and special rules."""

import pytest
from playwright.sync_api import expect

from scenarios.models import StoredScenario
from skirmish.rules import RULES
from skirmish.rules.blank import blank
from skirmish.rules.shipped import scenario_names, standard
from skirmish.rules.terrain import Crossing
from tabletop.scenario_files import setup_for
from tests.harness.live import look
from tests.harness.party import browser_of, new_person
from tests.scenarios.test_cast import Form
from tests.scenarios.worlds import saved

PAGES = ["forces/", "forces/attackers/", "forces/defenders/", "objectives/", "special-rules/"]


class Editing:
    def __init__(self, scenario=None):
        self.gm = new_person("Gwen")
        self.stored, self.client = saved(self.gm, scenario or blank(), RULES.key), browser_of(self.gm)

    def open(self, page):
        return Form(self.client, f"{self.stored.get_absolute_url()}{page}")

    def send(self, page, typed=(), press=None):
        return self.open(page).send(typed, press)

    @property
    def scenario(self):
        return StoredScenario.objects.get(pk=self.stored.pk).scenario

    @property
    def faults(self):
        return setup_for(RULES, self.scenario).faults()


def test_a_new_skirmish_can_be_played_at_once(db):
    browser_of(gm := new_person("Gwen")).post("/scenarios/", {"new": RULES.key})
    assert setup_for(RULES, StoredScenario.objects.get(owner=gm).scenario).problems() == []


@pytest.mark.parametrize("key", scenario_names())
def test_saving_a_page_untouched_changes_nothing(db, key):
    editing = Editing(standard(key))
    for page in PAGES:
        assert editing.send(page).status_code == 302, page
    assert editing.scenario == standard(key)


def test_a_unit_is_built_from_a_new_kind_and_its_keys_follow_the_names(db):
    editing = Editing()
    editing.send("forces/", press="add troops")
    knight = {"name": "Knight", "weapon": "lance", "armour": "plate", "mount": "horse", "shield": "yes"}
    editing.send("forces/", {f"troops.3.{field}": value for field, value in knight.items()})
    editing.send("forces/attackers/", press="add attackers")
    editing.send("forces/attackers/", press="add attackers.2.figures")
    typed = {"name": "Odo’s Knights", "arrives": "3", "figures.0.troop": "knight", "figures.1.name": "Duke Odo"}
    editing.send("forces/attackers/", {f"attackers.2.{field}": value for field, value in typed.items()})
    editing.send("objectives/", {"victory.defenders.objectives.0.kind": "kill"})
    editing.send("objectives/", {"victory.defenders.objectives.0.who": "duke-odo"})
    editing.send("forces/attackers/", {"attackers.2.figures.1.name": "Duke Eudes"})
    editing.send("forces/", {"troops.3.name": "Man at arms"})
    scenario = editing.scenario
    unit, kind = scenario.attackers[2], scenario.troops["man-at-arms"]
    assert (kind.weapon, kind.armour, kind.mount, kind.shield) == ("lance", "plate", "horse", True)
    assert (unit.key, unit.arrives, unit.figures[0].troop) == ("odos-knights", 3, "man-at-arms")
    assert scenario.victory.defenders.objectives[0].who == unit.figures[1].key == "duke-eudes"
    assert editing.faults == []


@pytest.mark.parametrize("name", ["Nobody", "Northern bows", "Archer 1", "騎士", "<b>"])
def test_any_name_gives_a_unit_a_key_of_its_own(db, name):
    editing = Editing()
    editing.send("forces/attackers/", {"attackers.0.name": name}, press="copy attackers 0")
    assert [unit.name for unit in editing.scenario.attackers] == [name, "Southern bows", f"{name} 2"]
    assert editing.faults == []


def test_what_cannot_be_done_is_named_and_the_rest_is_saved(db):
    editing = Editing()
    assert (
        "is still used in Southern swords and Northern swords" in editing.send("forces/", press="remove troops 0").text
    )
    assert "A unit needs a figure" in editing.send("forces/attackers/", press="remove attackers.0.figures 0").text
    typed = {"attackers.0.quality": "11", "attackers.0.name": "", "attackers.1.quality": "4"}
    answer = editing.send("forces/attackers/", typed)
    assert (answer.status_code, answer.text.count('aria-invalid="true"')) == (422, 2)
    assert [(unit.name, unit.quality) for unit in editing.scenario.attackers] == [
        ("Southern swords", 7),
        ("Southern bows", 4),
    ]


def test_a_page_that_is_out_of_date_changes_no_other_unit(db):
    editing = Editing()
    stale = editing.open("forces/attackers/")
    editing.send("forces/attackers/", press="remove attackers 0")
    assert "wasn’t saved" in stale.send({"attackers.0.quality": "2", "attackers.0.figures.0.count": "9"}).text
    assert editing.scenario.attackers == blank().attackers[1:]


def test_objectives_combine_and_a_place_is_chosen_by_its_name(db):
    scenario, bridge = blank(), Crossing(key="bridge-1", name="The Old Bridge", points=((20, 16), (20, 20)))
    scenario.terrain = scenario.terrain.model_copy(update={"crossings": (bridge,)})
    editing, ours = Editing(scenario), "victory.attackers"
    editing.send("objectives/", press=f"add {ours}.objectives")
    editing.send("objectives/", {f"{ours}.objectives.1.kind": "hold", f"{ours}.needs": "2"})
    assert ">The Old Bridge</option>" in editing.open("objectives/").text
    editing.send("objectives/", {f"{ours}.objectives.1.at": "20/18", f"{ours}.objectives.1.turns": "2"})
    assert "Hold the Old Bridge for 2 turns running" in editing.open("objectives/").text
    assert (editing.scenario.victory.attackers.needs, editing.faults) == (2, [])
    editing.send("objectives/", press=f"remove {ours}.objectives 0")
    assert editing.scenario.victory.attackers.needs == 1


def test_parts_are_put_in_and_left_out(db):
    editing = Editing()
    editing.send("special-rules/", {"_button": "add-prize", "parts.mist": "yes", "parts.sticks": "2"})
    editing.send("special-rules/", {"parts.prize.name": "the pay chest", "lessons": "Go north, fast.\r\n\r\nThen run."})
    scenario = editing.scenario
    assert (scenario.parts.prize.name, scenario.parts.mist, scenario.parts.sticks) == ("the pay chest", True, 2)
    assert (scenario.lessons, editing.faults) == (["Go north, fast.", "Then run."], [])
    editing.send("special-rules/", {"_button": "no-prize", "parts.mist": "", "parts.sticks": ""})
    assert editing.scenario.parts == blank().parts


def test_another_game_has_none_of_these_pages(db):
    stored = saved(gm := new_person("Gwen"))
    assert {browser_of(gm).get(f"{stored.get_absolute_url()}{page}").status_code for page in PAGES} == {404}


def test_a_gm_builds_a_force_that_is_saved_as_it_is_typed(browser):
    editing = Editing()
    page = browser.open(editing.gm, f"{editing.stored.get_absolute_url()}forces/", width=360)
    page.locator("#side-attackers").get_by_label("Name").fill("The Duke’s men")
    page.get_by_role("button", name="Add a kind of figure").click()
    kind = page.locator("#row-troops-3")
    expect(kind.get_by_label("Name")).to_be_focused()
    kind.get_by_label("Name").fill("Knight")
    kind.get_by_label("Mount").select_option("Horse")
    expect(page.locator("#save-state")).to_have_text("All saved.")
    look(page, "forces", axe=True)
    page.get_by_role("link", name="Next: units").click()
    page.get_by_label("Kind").first.select_option("Knight")
    page.get_by_label("Sets up hidden").last.check()
    look(page, "forces-units", axe=True)
    page.get_by_role("link", name="Objectives", exact=True).click()
    page.get_by_label("Aim").first.select_option("Hold a place")
    page.get_by_label("Where").select_option("The middle of the table")
    expect(page.get_by_text("Hold the middle of the table")).to_be_visible()
    look(page, "objectives", axe=True)
    page.get_by_role("link", name="Next: special rules").click()
    page.get_by_role("button", name="Add a prize").click()
    expect(page.get_by_label("Drawn as")).to_be_visible()
    look(page, "special-rules", axe=True)
    first, second = editing.scenario.attackers
    assert (first.figures[0].troop, second.hidden, editing.faults) == ("knight", True, [])
