from playwright.sync_api import expect

from realms.models import Battle
from realms.rules.geography import neighbours
from realms.rules.options import Options
from realms.rules.state import Scholar, War
from tabletop import hexes
from tests.harness.live import look, press
from tests.harness.party import Party


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_solo_year_with_a_treaty_and_a_battle_on_the_table(browser):
    party = Party("civilized", 1, options=Options(years=2), gm_plays=True)
    world = party.game.table.state.world
    me = next(iter(world.countries))
    enemy = neighbours(world, me)[0]
    friend = next(key for key in world.countries if key not in (me, enemy))
    capital = world.cities[world.countries[me].capital]

    def set_the_scene(game):
        """The enemy is strong and at the gates, so it will stand and fight."""
        world = game.table.state.world
        world.wars.append(War(attacker=enemy, defender=me, since=1, last_fought=1))
        world.countries[enemy].army = {"blades": 7, "cavalry": 3, "elephants": 2}
        world.countries[enemy].camp = next(hex for hex in hexes.neighbours(capital.hex) if hex in world.map.land)
        world.countries[me].scholars = {"sappho": Scholar(name="Sappho", speciality="poet", city=capital.key)}
        for country in world.countries.values():
            for person in country.people.values():
                person.political = 3

    party.edit(set_the_scene)
    page = browser.open(party.people["p1"], party.url)
    page.get_by_text("Choose how battles are fought").first.click()
    page.get_by_role("radio", name="At the table").check()
    press(page, button(page, "Choose how battles are fought"))
    page.get_by_role("link", name="Write a poem").click()
    page.get_by_label("Sappho the Poet").check()
    page.get_by_label("Title").fill("To the harbour")
    page.get_by_label("Text", exact=True).fill("The ships come in at evening,\nand the gulls take a tithe.")
    press(page, button(page, "Write for the chronicle"))

    page.get_by_label(f"Granary in {capital.name}").check()
    expect(page.locator("#bill")).to_contain_text("cost 35 of your 100")
    page.locator("[name='propose.0.to']").select_option(friend)
    page.locator("[name='propose.0.treaty']").select_option("pact")
    expect(page.locator(".draft")).to_contain_text("Agreed on 6 to King: 8 chances in 13")
    page.locator("[name='propose.0.donations']").fill("3")
    expect(page.locator(".draft")).to_contain_text("Agreed on 3 to King: 11 chances in 13")
    press(page, button(page, "Give the spring's orders"))
    expect(page.locator("[data-faults]")).to_contain_text("20 more than the 100 in your treasury")
    page.locator("[name='propose.0.donations']").fill("2")
    expect(page.locator("#bill")).to_contain_text("cost 95 of your 100")
    look(page, "realms-spring")
    press(page, button(page, "Give the spring's orders"))

    answer = page.locator("#news .event", has_text="your defensive pact")
    answer.locator("summary").click()
    expect(answer).to_contain_text("Target 3")
    expect(answer.locator(".face.card")).to_be_visible()
    while button(page, "Accept").count():
        look(page, "realms-audience")
        press(page, button(page, "Accept").first)
    expect(page.get_by_role("heading", name="Summer orders")).to_be_visible()
    page.locator(f"[data-hex='{capital.hex}']").click()
    expect(page.locator("[name=march]")).to_have_value(capital.key)
    page.locator("[name=march]").select_option(enemy)
    look(page, "realms-summer")
    press(page, button(page, "Give marching orders"))

    expect(page.locator(".order-of-battle")).to_contain_text("Elephants")
    page.get_by_role("radio", name=me.title(), exact=True).check()
    page.get_by_label(f"Blades of {enemy.title()}").fill("7")
    page.get_by_label(f"Cavalry of {enemy.title()}").fill("3")
    page.get_by_label(f"Elephants of {enemy.title()}").fill("2")
    page.get_by_label(f"Spears of {me.title()}").fill("1")
    look(page, "realms-battle", axe=True)
    press(page, button(page, "Enter the result"))
    expect(page.get_by_role("heading", name="Autumn orders")).to_be_visible()
    press(page, button(page, "Give marching orders"))
    expect(page.locator(".banner")).to_contain_text("Spring, year 2")
    battle = Battle.objects.first()
    assert (battle.on_table, {battle.attacker_lost, battle.defender_lost}) == (True, {12, 1})
    assert party.visit("p1").deadline is None

    for name, path, text in (
        ("chronicle", "annals/", "the gulls take a tithe"),
        ("map", "world/", capital.name),
        ("countries", "countries/", "Automated"),
        ("characters", f"countries/{me}/", "Sappho the Poet"),
        ("maps", f"countries/{me}/maps/", "Granary"),
        ("records", f"countries/{me}/records/", "Carried forward"),
        ("treaties", "treaties/", "Your standing abroad"),
    ):
        page.goto(party.url + path)
        expect(page.locator("main")).to_contain_text(text)
        look(page, f"realms-{name}")
