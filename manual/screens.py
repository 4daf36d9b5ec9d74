"""Which part of the manual explains each screen. A link to it stands at the screen's foot."""

from django.template import Context

from manual.pages import page_names

LOBBY_FOR_A_GM = "gms/running#invite-your-players"
LOBBY_FOR_A_PLAYER = "players/playing#join-a-game"
A_BATTLE = "players/fighting-by-plans"

# The names of the routes that each page or heading explains.
EXPLAINS = {
    "players/playing": "home",
    "players/playing#join-a-game": "join briefing",
    "players/playing#take-your-turn": "campaign",
    "players/playing#find-your-way-around": "preferences",
    "players/commands": "postal:letters",
    "players/history#read-the-journal": "journal past",
    "players/trust": "trust",
    "players/history#keep-the-chronicle": "chronicle-scenes",
    "players/asking-the-gm#send-a-petition": "petition",
    "players/asking-the-gm": "rulings",
    "players/members#call-a-vote": "members:vote",
    "players/members#resign-or-leave": "members:resign",
    "players/members#keep-private-notes": "members:notes",
    "players/talk": "talk thread",
    "players/talk#start-a-thread": "new-thread",
    "players/talk#change-or-withdraw-a-post": "post",
    "players/talk#run-a-scene": "scene",
    "players/talk#report-a-post": "report-post",
    "players/library": "library page new-page edit-page page-version",
    "players/library#choose-who-reads-it": "page-readers",
    "players/library#search-a-campaign": "search",
    "players/writing#change-your-portrait-or-arms": "pictures",
    "players/account": "account",
    "players/account#add-a-second-factor": "mfa_index",
    "players/account#delete-your-account": "delete-account",
    "players/club#find-a-game": "club:games club:game club:call club:invitation",
    "players/club#your-profile": "club:people club:profile club:settings",
    "players/club#play-a-rated-game": "club:ladder",
    "gms/running#start-a-campaign": "new-campaign",
    "gms/running#list-your-game": "club:listing",
    "gms/running#invite-your-players": "club:invite postal:seat",
    "gms/running#check-your-desk": "desk:desk",
    "gms/clock": "manage",
    "gms/co-gms": "desk:join",
    "gms/co-gms#if-the-gm-leaves": "desk:vacancy",
    "gms/rulings#make-a-ruling": "new-ruling",
    "gms/rulings#answer-a-petition": "answer-petition",
    "gms/rulings#rewind-the-game": "rewind",
    "gms/relays#write-a-report-for-a-forum": "forum-report",
    "gms/house-rules": "house-rules house-rules-page",
    "gms/house-rules#change-a-rule": "house-rules-edit house-rules-add",
    "gms/house-rules#add-a-table-of-your-own": "new-own-table own-table edit-own-table",
    "gms/house-rules#reuse-your-rules": "house-rule-sets apply-house-rules",
    "gms/roll-tables": "import-table import-preview import-in-place",
    "gms/worlds#choose-a-world": "choose-world",
    "gms/worlds#write-the-story": "scenario",
    "gms/worlds#check-it": "scenario-check scenario-replay",
    "gms/worlds#share-it": "scenarios scenario-share",
    "gms/map-editor": "scenario-map scenario-new-map",
    "gms/map-editor#start-from-the-earth": "scenario-earth",
    "gms/cast": "scenario-cast scenario-side scenario-list",
    "gms/cast#fill-it-from-a-spreadsheet": "scenario-sheet",
    "gms/table-editor": "skirmish:table skirmish:new-table",
    "gms/forces#choose-the-forces": "skirmish-forces skirmish-units",
    "gms/forces#set-the-objectives": "skirmish-objectives",
    "gms/forces#add-special-rules": "skirmish-special-rules",
    "gms/battles": "fixtures",
    "games/throne-war#resolve-a-sheet-of-bids": "auctions:bid-sheet auctions:use-result",
}
PLACES = {route: place for place, routes in EXPLAINS.items() for route in routes.split()}


def place_for(page: Context) -> str | None:
    match = getattr(page.get("request"), "resolver_match", None)
    if match is None:
        return None
    route: str = match.view_name
    visit, game = page.get("visit"), page.get("game")
    if route == "campaign" and visit and not visit.campaign.started:
        return LOBBY_FOR_A_GM if visit.is_gm else LOBBY_FOR_A_PLAYER
    if route == "campaign" and visit and visit.campaign.parent_id:
        return A_BATTLE
    if route == "rulings" and visit and visit.is_gm:
        return "gms/rulings"
    if route in PLACES:
        return PLACES[route]
    if game and (match.namespace == game.app or route in ("how-to-play", "rulebook")):
        name = f"games/{game.key}"
        return name if name in page_names() else None  # A game from elsewhere has no page here.
    return None
