"""Copies of a campaign's scenario, for a file, an account or a rematch."""

from accounts.models import Person
from campaigns import storage
from campaigns.models import Campaign
from campaigns.visit import Visit
from scenarios import keeping
from scenarios.campaign_world import stored_for
from scenarios.models import StoredScenario
from scenarios.sources import Source


def with_its_options(stored: StoredScenario, secrets: bool = True) -> Source:
    """A campaign's scenario takes that campaign's options with it, where they aren't the standard ones."""
    if stored.campaign:
        setup = storage.setup_of(stored.campaign)
        standard, chosen = setup.rules.options_model().model_dump(), setup.options.model_dump()
        declared = [name for name, field in setup.rules.options_model.model_fields.items() if field.title]
        declared = [name for name in declared if name not in getattr(setup.rules.scenarios, "lobby_options", ())]
        options = {name: str(chosen[name]) for name in declared if chosen[name] != standard[name]}
        scenario = stored.scenario.model_copy(update={"options": options})
        if setup.rules.scenarios:
            scenario = setup.rules.scenarios.packed(scenario, setup.tables)
        stored = StoredScenario(pk=stored.pk, campaign=stored.campaign, ruleset=stored.ruleset)
        stored.hold(scenario)
    return Source.of_stored(stored, secrets)


def save_copy(stored: StoredScenario, person: Person, secrets: bool = True) -> StoredScenario:
    """In the person's account."""
    source = with_its_options(stored, secrets)
    return keeping.keep(source.game, source.scenario, person, pictures=source.pictures())


def carry_over(played: Visit, campaign: Campaign) -> None:
    """Give a new lobby the scenario of an old campaign, with the secret briefings only if its new GM has read them."""
    if stored := stored_for(played.campaign):
        source = Source.of_stored(stored, secrets=played.sees_all)
        keeping.keep(source.game, source.scenario, played.person, campaign, source.pictures())
