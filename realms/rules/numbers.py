"""The house rules' plain numbers, labelled for the house-rules editor. Sums are for one year."""

from typing import Annotated, get_args

from pydantic import ConfigDict, Field

from tabletop.cards import RANKS, rank_name
from tabletop.editable import FixedKeys, OneOf
from tabletop.maps import Terrain
from tabletop.model import Model
from tabletop.table_types import Percent

MOST_QUALITY, MOST_PEOPLE, MOST_UNITS, OLDEST = 20, 100, 100, 120
CHANCE = "The highest card that does it, from Ace 1 to King 13. With 0, none does."
GROUND = {terrain: terrain.capitalize() for terrain in get_args(Terrain) if terrain != "sea"}
CARDS = {rank: rank_name(number) for number, rank in enumerate(RANKS, 1)}

Money = Annotated[int, Field(ge=0, le=10_000)]
Price = Annotated[int, Field(ge=1, le=10_000)]
Chance = Annotated[int, Field(ge=0, le=13)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Count = Annotated[int, Field(ge=0, le=MOST_UNITS)]
Divisor = Annotated[int, Field(ge=1, le=100)]
Quality = Annotated[int, Field(ge=1, le=MOST_QUALITY)]
Threshold = Annotated[int, Field(ge=0, le=MOST_QUALITY)]
Age = Annotated[int, Field(ge=0, le=OLDEST)]
Years = Annotated[int, Field(ge=1, le=200)]
Ground = Annotated[str, Field(title="Kind of ground"), OneOf(GROUND)]


class Chances(Model):
    model_config = ConfigDict(title="Highest card")

    yearly: Chance = Field(title="In yearly turns")
    five_year: Chance = Field(title="In five-year turns")


class Sums(Model):
    model_config = ConfigDict(title="Sum")

    yearly: Money = Field(title="In yearly turns")
    five_year: Money = Field(title="In five-year turns")


class Paces(Model):
    model_config = ConfigDict(title="Hexes")

    yearly: int = Field(ge=1, le=30, title="In yearly turns")
    five_year: int = Field(ge=1, le=30, title="In five-year turns")


class Economy(Model):
    model_config = ConfigDict(title="Trade and upkeep")

    building_upkeep: Money = Field(title="Upkeep of a building")
    road_cost: Price = Field(title="Cost of a section of road")
    road_trade: Money = Field(title="Trade on a section of road")
    transport_cost: Price = Field(title="Cost of a transport")
    transport_upkeep: Money = Field(title="Upkeep of a transport")
    transports_an_agreement: int = Field(ge=1, le=12, title="Transports for each sea trade agreement")
    warship_cost: Price = Field(title="Cost of a warship")
    warship_upkeep: Money = Field(title="Upkeep of a warship")
    most_ships: Divisor = Field(title="Largest fleet", description="One that is larger already can't launch more.")
    most_growth: Count = Field(title="Most growth of a city", description="Above its natural size.")
    desertion: Divisor = Field(title="Desertion", description="Bankruptcy costs one element in so many, rounded up.")


class Disorder(Model):
    model_config = ConfigDict(title="Disorder")

    base: Bonus = Field(title="In every city")
    crowded_from: int = Field(ge=0, le=1000, title="Population that is crowded")
    crowded: Bonus = Field(title="In a crowded city")
    unrest: Bonus = Field(title="In a city lately raided or conquered")
    conquest_years: Years = Field(title="Years of unrest after a conquest")
    popular_from: Threshold = Field(
        title="Popularity that calms", description="A ruler's or a governor's: 1 less for each point from here up."
    )
    unpopular_to: Threshold = Field(title="Popularity that stirs", description="This or lower adds 1.")
    royal_marriage: Bonus = Field(title="Calm from a royal marriage", description="In the capital.")
    riot_deaths: Count = Field(title="Population lost in a riot")


class Calamity(Model):
    model_config = ConfigDict(title="Plague and famine")

    plague: Chances = Field(title="Plague strikes on", description=CHANCE)
    famine: Chances = Field(title="Famine strikes on", description="Any card above the plague's, up to this one.")
    defeated: Chance = Field(title="It is defeated on", description=CHANCE)
    guarded: Bonus = Field(title="Bonus from a building that guards against it")
    deaths: Count = Field(title="Population lost")


class People(Model):
    model_config = ConfigDict(title="Characters")

    by_card: Annotated[dict[Annotated[str, OneOf(CARDS)], Quality], FixedKeys()] = Field(
        title="A quality by its card", description="For Popularity, Military Aptitude, Political Ability and Loyalty."
    )
    ceiling: Quality = Field(title="Highest quality that can be learned")
    adult: Age = Field(title="Age for a post")
    largest_family: int = Field(ge=1, le=12, title="Largest house", description="At this size it has no more children.")
    study: Chances = Field(title="A student improves on", description=CHANCE)
    weds_from: Age = Field(title="Age for a match at home")
    wedding: Chances = Field(title="Someone marries on", description=CHANCE)
    births_until: Age = Field(title="Last age for a child")
    birth: Chances = Field(title="A child is born on", description=CHANCE)
    old: Age = Field(title="Age from which an Ace kills")
    ageing: Divisor = Field(title="Years for each further card that kills")
    disloyal_to: Threshold = Field(title="Loyalty that is disloyal", description="This or lower embezzles, or rebels.")
    embezzled_percent: Percent = Field(title="Percentage that a disloyal governor embezzles")
    wedding_loyalty: Threshold = Field(title="Loyalty from a marriage by treaty")
    throne: Bonus = Field(title="A ruler's advantage against a rebel")
    palace: Bonus = Field(title="Further advantage from a palace")
    rebellion_losses: Count = Field(title="Elements lost in a rebellion")


class Diplomacy(Model):
    model_config = ConfigDict(title="Diplomacy")

    mission_cost: Money = Field(title="Cost of a new mission")
    mission_upkeep: Money = Field(title="Upkeep of a mission")
    most_proposals: int = Field(ge=1, le=7, title="Most proposals in a spring")
    most_donations: int = Field(ge=1, le=20, title="Most donations counted in a proposal")
    most_contingents: int = Field(ge=1, le=20, title="Most contingents in a treaty")
    plain_target: Chance = Field(title="Target without political bargaining", description="A higher card agrees.")
    unwelcome_years: Count = Field(title="Years before a lost mission can return", description="C12.")
    peace_years: Years = Field(title="Years that a peace treaty lasts")
    repudiate_years: Count = Field(
        title="Years that a threat holds", description="Then an automated country throws off the treaty (CH7)."
    )


class Warfare(Model):
    model_config = ConfigDict(title="War")

    most_elements: Divisor = Field(title="Largest army", description="One that is larger already can't recruit.")
    element_upkeep: Money = Field(title="Upkeep of an element")
    march: Paces = Field(title="A season's march")
    slow_ground: dict[Ground, Annotated[int, Field(ge=1, le=10, title="Count of hexes")]] = Field(
        title="Slow ground", description="What a hex of it counts as on the march. Any other counts 1."
    )
    open_ground: list[Ground] = Field(max_length=len(GROUND), title="Open ground", description="Any other is rough.")
    strength_a_point: Divisor = Field(title="Strength for each point in battle")
    margin_a_loss: Divisor = Field(title="Margin for each further loss", description="The loser always loses one.")
    most_losses: Divisor = Field(title="Most elements that the loser loses")
    close_margin: Count = Field(title="Margin up to which the winner loses an element")
    general_killed: Chance = Field(title="A beaten general is killed on", description=CHANCE)
    general_captured: Chance = Field(title="Or else is captured on", description=CHANCE)
    general_wounded: Chance = Field(title="Or else is wounded on", description=CHANCE)
    ransom: Money = Field(title="A general's ransom")
    plunder_an_element: Money = Field(title="Plunder for each raiding element")
    siege: Count = Field(title="A city's defence", description="The besiegers' card and bonuses must beat it.")
    siege_capital: Bonus = Field(title="Further defence of a capital")
    besiegers_a_point: Divisor = Field(title="Besieging elements for each point")
    garrison_a_point: Divisor = Field(title="Garrison elements for each point")
    siege_losses: Count = Field(title="Elements lost in a failed siege")
    sack_percent: Percent = Field(title="Percentage of the treasury lost with a sacked capital")
    ship_points: Bonus = Field(title="Points for each warship in a sea fight")
    lapse_years: Years = Field(title="Years without fighting that end a war")


class Crossings(Model):
    model_config = ConfigDict(title="Seas and rivers")

    voyage: Paces = Field(title="A season's voyage", description="Hexes of sea, times the scenario's scale.")
    elements_a_transport: Count = Field(title="Elements that a transport carries")
    hire: Money = Field(title="Cost of carrying each other element")
    drowned: Count = Field(title="Elements lost when a fleet turns an army back")
    landing: Bonus = Field(title="In battle, for an army that has just landed")
    fording: int = Field(ge=0, le=10, title="Further count of a river hex on the march", description="Without a road.")
    river: Bonus = Field(title="In battle, for the defender of a river hex")


class Score(Model):
    model_config = ConfigDict(title="Scoring")

    population: int = Field(ge=0, le=1000, title="Points for each point of population")
    treasury_a_point: Price = Field(title="Treasury that makes one point")
    wonder: Money = Field(title="Points for a Wonder")
