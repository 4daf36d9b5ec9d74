import json

from campaigns import clock, journal, record
from campaigns.change import locked
from campaigns.draft import BOT, Actor
from tests.harness.party import Party
from tests.tabletop.wager import Options


def wager(players=3, rounds=2, **more):
    """With a grace, so that a full window waits."""
    return Party("wager", players, options=Options(rounds=rounds), **{"grace_minutes": 10, **more})


def stake(party, seat, **on):
    return party.play(seat, "stake", on=on)


def play_round(party):
    """Everyone stakes nothing, so nobody is asked for a tip."""
    for seat in party.game.table.players:
        ask = party.ask(seat, "stake")
        party.submit(seat, ask.prompt, party.game.default(ask.prompt).model_copy(update={"final": True}))
    party.run_jobs()


def play_on(party, moves=1000, until=lambda game: False):
    """The bot makes every move, all in one transaction, which is far quicker than `Party.play_on`."""
    with locked(party.id) as draft:
        game = draft.game
        for _ in range(moves):
            if game.outcome or until(game):
                return
            if window := next((window for window in game.windows() if window.complete), None):
                game.close(window.id)
                draft.write(BOT)
            else:
                prompt = next(prompt for prompt in game.prompts() if prompt.awaited)
                draft.play(BOT, prompt.id, game.suggest(game.ask(prompt.id)))


def pause(party):
    with locked(party.id) as draft:
        clock.pause(draft, Actor("gm", party.gm), "The GM paused the campaign.")


def bodies(party):
    campaign = party.campaign
    return [journal.open_body(campaign, entry.body) for entry in campaign.entries.order_by("seq")]


def story_of(party, seat):
    return [event.text for passage in party.visit(seat).journal()[0] for event in passage.events]


def record_of(party):
    """Without primary and foreign keys, which a rebuild changes."""

    def rows(model):
        names = [field.name for field in model._meta.concrete_fields if not (field.auto_created or field.is_relation)]
        found = model.objects.filter(campaign=party.id).values(*names)
        return sorted(json.dumps(row, sort_keys=True, default=str) for row in found)

    return [rows(model) for model in record.record_models(party.campaign.hosted)]
