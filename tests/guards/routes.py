"""Who may do what, for every route. A route that isn't here fails the walk. `C/` is a campaign's own address."""

from dataclasses import dataclass, field

from tests.guards.world import GM, OUT, OWNER, PLAYER, REPLACED, RIVAL, ROLES, SPECTATOR, STRANGER

IN, SIGN_IN = "let in", "sent to sign in"
EVERYONE, ACCOUNTS = set(ROLES), set(ROLES) - {OUT}
INSIDERS, SEATED = {SPECTATOR, RIVAL, PLAYER, GM}, {RIVAL, PLAYER}

ANYONE = dict.fromkeys(ROLES, IN)
SIGNED_IN = ANYONE | {OUT: SIGN_IN}
MEMBERS = SIGNED_IN | dict.fromkeys((STRANGER, OWNER, REPLACED), 404)
GM_ONLY = MEMBERS | dict.fromkeys((SPECTATOR, RIVAL, PLAYER), 403)
OWNER_ONLY = dict.fromkeys(ROLES, 403) | {OUT: SIGN_IN, OWNER: IN}
ADMIN = dict.fromkeys(ROLES, SIGN_IN) | {OWNER: IN}


def hidden_but_from(*roles):
    return dict.fromkeys(ROLES, 404) | {OUT: SIGN_IN} | dict.fromkeys(roles, IN)


@dataclass
class Rule:
    """`given` fills the pattern's parameters in order, or `path` stands for all of it. `{names}` are the world's.

    A POST of `sends` must change the database for the roles in `changes`, and for no other.
    """

    who: dict
    given: str = ""
    at: str = "wager"
    methods: str = "GET POST"
    sends: dict = field(default_factory=dict)
    changes: set = field(default_factory=set)
    path: str = ""
    query: str = ""
    posting: dict = field(default_factory=dict)  # Where a POST fares otherwise than `who` says.


def button(who, given="", changes=(), at="wager", /, **sends):
    return Rule(who, given, at, "POST", sends, set(changes))


def form(who, given="", changes=(), at="wager", /, **sends):
    return Rule(who, given, at, "GET POST", sends, set(changes))


def read_only(who, given="", at="wager"):
    return Rule(who, given, at, "GET")


def pages_of(game, pages):
    return {f"C/{pattern}": Rule(MEMBERS, given, game) for pattern, given in pages.items()}


MOVE = {"prompt": "{prompt}", "verb": "stake", "args": {"on": {"even": 1}}}
FORM_MOVE = {"_prompt": "{prompt}", "_verb": "stake", "on.even": "1"}
RULING = {"reason": "A miscount.", "changes": [{"verb": "grant", "args": {"to": "p2", "coins": 1}}]}
NEWCOMER = {"name": "New", "email": "newcomer@example.org", "password": "a good password", "time_zone": "UTC"}
THE_GMS_PAGE = hidden_but_from(GM) | {PLAYER: 403}
UNSUBSCRIBE = {"List-Unsubscribe": "One-Click"}

API = {
    "": Rule(dict.fromkeys(ROLES, 404)),
    "openapi.json": Rule(ANYONE),
    "campaigns": read_only(SIGNED_IN),
    "devices": Rule(SIGNED_IN, methods="GET POST DELETE"),
    "campaigns/<id>": read_only(MEMBERS),
    "campaigns/<id>/setup": read_only(MEMBERS),
    "campaigns/<id>/journal": read_only(MEMBERS),
    "campaigns/<id>/moves": button(MEMBERS, "", {PLAYER}, **MOVE),
    "campaigns/<id>/back": button(MEMBERS),
    "campaigns/<id>/threads": Rule(
        MEMBERS, sends={"title": "New", "readers": None}, changes={*SEATED, GM}, posting={SPECTATOR: 403}
    ),
    "campaigns/<id>/threads/<thread>/posts": form(hidden_but_from(PLAYER, GM), "{thread}", {PLAYER, GM}, text="Hi"),
    "campaigns/<id>/threads/<thread>/posts/<number>/hide": button(
        hidden_but_from(GM) | {PLAYER: 403}, "{thread} 1", {GM}
    ),
    "campaigns/<id>/search": read_only(MEMBERS),
    "campaigns/<id>/pictures": button(MEMBERS),
    "open-games": read_only(SIGNED_IN),
    "campaigns/<id>/listing": Rule(GM_ONLY, methods="PUT DELETE"),
    "campaigns/<id>/rematch": button(MEMBERS | {SPECTATOR: 403}, "", {*SEATED, GM}, "finished"),
    "campaigns/<id>/notes": Rule(MEMBERS, methods="GET PUT"),
    "campaigns/<id>/resign": button(MEMBERS, "", INSIDERS - {GM}),
    "campaigns/<id>/petitions": form(MEMBERS, "", SEATED, text="Please"),
    "campaigns/<id>/petitions/<petition>/withdraw": button(hidden_but_from(PLAYER, GM), "{petition}", {PLAYER}),
    "campaigns/<id>/rulings/offers": read_only(GM_ONLY),
    "campaigns/<id>/rulings/preview": button(GM_ONLY, **RULING),
    "campaigns/<id>/rulings": button(GM_ONLY, "", {GM}, "other", **RULING),
    "campaigns/<id>/seats/<seat>": read_only(GM_ONLY, "p1"),
    "campaigns/<id>/seats/<seat>/moves": button(GM_ONLY, "p1", {GM}, **MOVE),
    "campaigns/<id>/undo": form(MEMBERS, "", {PLAYER}, "other", seq="{gift}"),
}

CAMPAIGNS = {
    "healthz": read_only(ANYONE),
    "": Rule(ANYONE),
    "next/": Rule(SIGNED_IN),
    "games/": Rule(ANYONE),
    "help/": Rule(ANYONE),
    "help/<path:name>/": Rule(ANYONE, "glossary"),
    "help/pictures/<slug:name>.png": Rule(ANYONE, "phone"),
    "games/<slug:key>/how-to-play/": Rule(ANYONE, "wager"),
    "games/<slug:key>/rules/": Rule(ANYONE, "regalia-raid"),
    "games/<slug:key>/watch/": Rule(ANYONE, "wager"),
    "games/<slug:key>/new/": Rule(SIGNED_IN, "wager"),
    "games/<slug:key>/against-bots/": form(SIGNED_IN, "wager", ACCOUNTS),
    "arms/<int:number>.svg": Rule(ANYONE, "1"),
    "desk/": Rule(SIGNED_IN),
    "C/": [form(MEMBERS, "", {PLAYER}, **FORM_MOVE), Rule(MEMBERS, at="lobby")],
    "C/journal/": Rule(MEMBERS),
    "C/briefing/": Rule(MEMBERS),
    "C/lobby/<slug:action>/": [
        button(GM_ONLY, "add-bot", {GM}, "lobby"),
        button(GM_ONLY | {PLAYER: IN}, "remove", {GM, PLAYER}, "lobby", seat="{lobby_seat}"),
    ],
    "C/preferences/": Rule(MEMBERS),
    "C/manage/": Rule(GM_ONLY),
    "C/remove/": Rule(GM_ONLY),
    "C/manage/<slug:action>/": [button(GM_ONLY, "pause", {GM}), button(GM_ONLY, "seat-bot", {GM}, seat="p1")],
    "C/gms/<slug:action>/": button(GM_ONLY, "withdraw", {GM}),
    "C/new-gm/": Rule(MEMBERS),
    "C/notes/": button(MEMBERS, "", INSIDERS, text="Mine", version="0"),
    "C/vote/": form(MEMBERS, "", SEATED, motion="end", answer="yes"),
    "C/resign/": form(MEMBERS, "", INSIDERS - {GM}, then="leave"),
    "C/fixtures/": Rule(MEMBERS, at="other"),
    "C/fixtures/date/": button(GM_ONLY, "", (), "other", number="1", do="settle"),
    "C/battles/<slug:key>/": Rule(MEMBERS, "battle-1", "other"),
    "C/search/": Rule(MEMBERS),
    "C/talk/": form(MEMBERS, "", {*SEATED, GM}, text="Hello"),
    "C/talk/new/": form(hidden_but_from(*SEATED, GM), "", {*SEATED, GM}, readers="*", title="T", text="Hello"),
    "C/talk/<slug:slug>/": form(hidden_but_from(PLAYER, GM), "{thread}", {PLAYER, GM}, text="Hello"),
    "C/talk/<slug:slug>/scene/": form(hidden_but_from(PLAYER, GM), "{thread}", {PLAYER, GM}, do="pin"),
    "C/talk/<slug:slug>/<int:number>/": form(hidden_but_from(PLAYER, GM), "{thread} 1", {PLAYER}, do="withdraw"),
    "C/talk/<slug:slug>/<int:number>/report/": form(hidden_but_from(PLAYER, GM), "{thread} 1", {PLAYER, GM}, to="gm"),
    "C/order/": form(GM_ONLY, "", {GM}, mute="{person}"),
    "C/pictures/": Rule(MEMBERS),
    "C/pictures/<slug:key>/": read_only(hidden_but_from(PLAYER) | {OUT: 404}, "{picture}"),
    "C/preview/": button(MEMBERS, text="Hello"),
    "C/library/": Rule(MEMBERS),
    "C/library/new/": form(hidden_but_from(*SEATED, GM), "", {*SEATED, GM}, title="T", kind="npc", readers="*"),
    "C/library/preview/": button(MEMBERS, text="Hello"),
    "C/library/<slug:slug>/": Rule(hidden_but_from(PLAYER, GM), "{page}"),
    "C/library/<slug:slug>/versions/<int:number>/": Rule(hidden_but_from(PLAYER, GM), "{page} 1"),
    "C/library/<slug:slug>/edit/": form(THE_GMS_PAGE, "{page}", {GM}, title="T", kind="npc", base="1"),
    "C/library/<slug:slug>/readers/": form(THE_GMS_PAGE, "{page}", {GM}, readers="*"),
    "C/library/<slug:slug>/delete/": button(THE_GMS_PAGE, "{page}", {GM}),
    "C/letters/": Rule(MEMBERS),
    "C/letters/preferences/": button(MEMBERS, "", INSIDERS, **UNSUBSCRIBE),
    "C/letters/mended/": button(GM_ONLY, "", {GM}, person="{person}"),
    "C/seat-by-mail/": Rule(GM_ONLY, at="lobby"),
    "C/journal/report/": Rule(MEMBERS),
    "C/webhooks/public/": Rule(GM_ONLY),
    "C/webhooks/mine/": form(MEMBERS | {SPECTATOR: 403}, "", {PLAYER}, action="remove"),
    "C/rulings/": form(MEMBERS, "", SEATED, text="Please"),
    "C/rulings/new/": Rule(GM_ONLY),
    "C/rulings/petitions/<slug:slug>/": Rule(hidden_but_from(PLAYER, GM), "{petition}"),
    "C/rulings/petitions/<slug:slug>/answer/": Rule(GM_ONLY, "{petition}"),
    "C/rulings/petitions/<slug:slug>/withdraw/": button(hidden_but_from(PLAYER, GM), "{petition}", {PLAYER}),
    "C/rulings/view-as/": button(GM_ONLY, "", {GM}, seat="p1"),
    "C/rulings/stand-in/": button(GM_ONLY, "", {GM}, prompt="{rivals_prompt}"),
    "C/journal/<int:seq>/": Rule(MEMBERS, "{seq}"),
    "C/journal/<int:seq>/rewind/": Rule(GM_ONLY, "1"),
    "C/journal/<int:seq>/undo/": button(MEMBERS, "{gift}", {PLAYER}, "other"),
    "C/journal/trust/": Rule(MEMBERS),
    "C/journal/chronicle.html": [read_only(MEMBERS), read_only(MEMBERS, at="finished")],
    "C/journal/chronicle/": Rule(MEMBERS, posting=dict.fromkeys(INSIDERS, 404)),
    "C/journal/export.zip": [read_only(MEMBERS), read_only(MEMBERS, at="finished")],
    "C/journal/open-secrets/": button(GM_ONLY),
}

HOUSE_RULES = {
    "C/rules/": Rule(MEMBERS),
    "C/rules/read/<path:address>/": Rule(MEMBERS, "{roll_table}", "fandonia"),
    "C/rules/edit/": Rule(GM_ONLY),
    "C/rules/edit/<path:address>/": Rule(GM_ONLY, "{roll_table}", "fandonia"),
    "C/rules/add/<path:address>/": Rule(GM_ONLY, "{catalogue}", "fandonia"),
    "C/rules/arrange/<slug:action>/": button(GM_ONLY, "restore-all"),
    "C/rules/tables/new/": Rule(GM_ONLY),
    "C/rules/tables/<int:pk>/": Rule(MEMBERS, "{own_table}", "fandonia"),
    "C/rules/tables/<int:pk>/edit/": Rule(GM_ONLY, "{own_table}", "fandonia"),
    "C/rules/tables/<int:pk>/delete/": button(GM_ONLY, "{own_table}", {GM}, "fandonia"),
    "C/rules/import/": form(GM_ONLY, "", {GM}, text="1-3 Rain\n4-6 Sun"),
    "C/rules/import/<uuid:upload_id>/<int:number>/": form(GM_ONLY, "{upload} 1", {GM}, name="Sky"),
    "C/rules/import/<uuid:upload_id>/<int:number>/into/": Rule(
        GM_ONLY, "{upload} 1", "fandonia", query="of={roll_table}"
    ),
    "C/rules/download/": Rule(MEMBERS),
    "C/rules/sets/": form(GM_ONLY, "", {GM}, name="Ours"),
    "C/rules/sets/<uuid:set_id>/": Rule(GM_ONLY, "{set}", "fandonia"),
    "house-rules/<uuid:set_id>/download/": Rule(hidden_but_from(GM), "{set}"),
    "house-rules/<uuid:set_id>/delete/": button(SIGNED_IN, "{set}", {GM}),
}

GAMES = {
    "games/throne-war/sheet/": Rule(SIGNED_IN),
    "games/throne-war/sheet/result/": button(SIGNED_IN),
    "C/lots/<str:key>/edit/": Rule(GM_ONLY, "rebma", "lobby"),
    "C/lots/<str:key>/arrange/": button(GM_ONLY, "rebma", {GM}, "lobby", remove="1"),
    "C/new-lot/<slug:category>/": Rule(GM_ONLY, "item", "lobby"),
    "C/extras/": Rule(GM_ONLY, at="lobby"),
    "C/give-bids/": button(GM_ONLY, "", (), "lobby"),
    **pages_of("throne-war", {"lots/": "", "lots/<str:key>/": "psyche", "character-sheets/": ""}),
    "C/new-npc/": Rule(GM_ONLY, at="throne-war"),
    "C/npcs/<str:key>/": Rule(GM_ONLY | {GM: 404}, "npc-nobody", "throne-war"),
    **pages_of("throne-war", {"auction-results/": "", "auction-results.csv": ""}),
    **pages_of(
        "fandonia", dict.fromkeys(["court/houses/", "court/tables/", "court/history/", "court/fortunes.csv"], "")
    ),
    **pages_of("fandonia", {"court/nobles/<slug:key>/": "{noble}", "court/offices/<slug:key>/": "{office}"}),
    **pages_of("blood-royale", dict.fromkeys(["settlements/", "families/", "replays/", "upgrades/"], "")),
    **pages_of("blood-royale", {"settlements/<slug:key>/": "{settlement}", "families/<slug:seat>/": "p1"}),
    **pages_of("blood-royale", {"characters/<slug:key>/": "{character}", "replays/<int:round>/": "{round}"}),
    **pages_of("civilized", dict.fromkeys(["world/", "countries/", "treaties/", "annals/"], "")),
    **pages_of("civilized", {f"countries/<slug:key>/{end}": "{country}" for end in ("", "maps/", "records/")}),
    **pages_of("civilized", {"countries/<slug:key>/accounts.csv": "{country}"}),
    **pages_of("regalia-raid", {"report/": "", "report/<int:number>/": "{turn}", "watch/": ""}),
    "C/way/": Rule(hidden_but_from(PLAYER), at="regalia-raid", query="who={figure}"),
}

OUTSIDERS = {STRANGER, OWNER, REPLACED}
CLUB = {
    "open-games/": form(SIGNED_IN, "", ACCOUNTS, volunteers="on"),
    "open-games/<uuid:campaign_id>/": [
        form(SIGNED_IN, "{listed}", {*OUTSIDERS, SPECTATOR, GM}, do="sit"),
        form(MEMBERS, "{unlisted}", do="watch"),
    ],
    "substitutes/<int:number>/": form(SIGNED_IN, "{call}", {STRANGER, OWNER, SPECTATOR}, do="sit"),
    "invitations/<uuid:campaign_id>/": form(MEMBERS | {STRANGER: IN}, "{listed}", {STRANGER}, answer="accept"),
    "people/": Rule(SIGNED_IN),
    "people/<uuid:person_id>/": [Rule(SIGNED_IN, "{person}"), Rule(hidden_but_from(RIVAL), "{hidden_person}")],
    "people/<uuid:person_id>/picture/": [
        read_only(SIGNED_IN, "{person}"),
        read_only(hidden_but_from(RIVAL), "{hidden_person}"),
    ],
    "people/<uuid:person_id>/block/": button(SIGNED_IN | {PLAYER: 404}, "{person}", ACCOUNTS - {PLAYER}),
    "ladders/<slug:key>/": Rule(SIGNED_IN, "wager"),
    "account/profile/": form(SIGNED_IN, "", ACCOUNTS, words="Hello"),
    "C/listing/": form(GM_ONLY, "", {GM}, **{"listing-pitch": "Come and watch"}),
    "C/calls/": button(GM_ONLY, "", {GM}, "short", seat="p3", down="1"),
    "C/applications/<int:number>/": button(GM_ONLY, "{application}", {GM}, "short", answer="accept"),
    "C/invite/": form(GM_ONLY, "", {GM}, **{"invite-name": "Stranger", "invite-part": "*watch"}),
    "C/rated/": button(MEMBERS, "", {GM}, "lobby", choice="propose"),
    "C/rematch/": button(MEMBERS | {SPECTATOR: 403}, "", {*SEATED, GM}, "finished"),
}

THE_GMS_OWN = hidden_but_from(GM)
EDITOR = {
    "": form(THE_GMS_OWN, "{scenario}", {GM}, name="Another", opened='{{"name": "Three Crowns"}}'),
    **{page: Rule(THE_GMS_OWN, "{scenario}") for page in ("map/new/", "map/earth/")},
    **{page: button(THE_GMS_OWN, "{scenario}") for page in ("pictures/", "map/data/")},
    **{page: read_only(THE_GMS_OWN, "{scenario}") for page in ("check/world.svg", "share/file/")},
    **{page: read_only(THE_GMS_OWN, "{scenario}") for page in ("map/", "map/earth/preview/")},
    "pictures/<slug:key>/": read_only(THE_GMS_OWN, "{scenario} {scenario_picture}"),
    "check/": form(THE_GMS_OWN, "{scenario}", {GM}, games="5"),
    "cast/": form(THE_GMS_OWN, "{scenario}", {GM}, _opened='{{"boxes": {{}}, "lengths": {{}}}}', _do="add-side"),
    "cast/sides/<slug:key>/": Rule(THE_GMS_OWN, "{scenario} {side}"),
    "cast/sides/<slug:key>/remove/": button(THE_GMS_OWN, "{scenario} {side}", {GM}),
    "cast/lists/<str:name>/": Rule(THE_GMS_OWN, "{scenario} treaties"),
    "cast/sheet/": form(THE_GMS_OWN, "{scenario}", text="Country,Ruler\nRome,Appius"),
    "cast/sheet/download/": read_only(THE_GMS_OWN, "{scenario}"),
    **{page: Rule(THE_GMS_OWN, "{skirmish}") for page in ("forces/", "objectives/", "special-rules/")},
    "forces/<slug:side>/": Rule(THE_GMS_OWN, "{skirmish} attackers"),
    "check/replay/": read_only(hidden_but_from(), "{scenario}"),
    "table/": read_only(THE_GMS_OWN, "{skirmish}"),
    "table/data/": button(THE_GMS_OWN, "{skirmish}"),
    "table/new/": form(THE_GMS_OWN, "{skirmish}", {GM}, way="blank", width="30", depth="20", surface="snow"),
    "share/": form(THE_GMS_OWN, "{scenario}", {GM}, do="copy"),
}
SCENARIOS = {
    **{f"scenarios/<uuid:scenario_id>/{page}": rule for page, rule in EDITOR.items()},
    "scenarios/": form(SIGNED_IN, "", ACCOUNTS, copy="{offered_scenario}"),
    "scenarios/listed/<slug:key>.svg": read_only(SIGNED_IN, "{offered_scenario}"),
    "scenarios/listed/<slug:key>.json": [
        read_only(SIGNED_IN, "{offered_scenario}"),
        read_only(hidden_but_from(), "{scenario}"),
    ],
    "earth/coasts.txt": read_only(ANYONE),
    "C/scenario/": form(GM_ONLY, "", {GM}, "world", roll=""),
    "C/scenario/side/": button(MEMBERS, "", {GM, PLAYER}, "world", side="{side}", seat="{world_seat}"),
    "C/scenario/world.svg": read_only(MEMBERS, at="world"),
}

# Whoever holds one of these links may use it.
LINKS = {
    "join/<str:token>/": form(ANYONE, "{invitation}", EVERYONE - SEATED, **NEWCOMER),
    "welcome/<str:token>/": form(ANYONE, "{welcome}", {OUT}, **NEWCOMER),
    "co-gm/<str:token>/": form(ANYONE, "{co_gm}", EVERYONE - SEATED - {GM}, **NEWCOMER),
    "claim/<str:token>/": form(ANYONE, "{claim}", EVERYONE, **NEWCOMER),
    "calendar/<str:token>/deadlines.ics": read_only(ANYONE, "{calendar}"),
    "account/link/<str:token>/": form(ANYONE, "{sign_in}", EVERYONE),
    "account/start/<str:token>/": form(dict.fromkeys(ROLES, 410), "{sign_in}", **NEWCOMER),
    "^mail/decide/(?P<number>[0-9]{1,15})/(?P<signed>[^/]+)/$": Rule(
        ANYONE, path="{decide}", sends=FORM_MOVE, changes=EVERYONE
    ),
    "^mail/settings/(?P<token>[a-z2-7]{32})/$": Rule(
        ANYONE, path="{mail_settings}", sends=UNSUBSCRIBE, changes=EVERYONE
    ),
    "^mail/(?P<route>[a-z_]+/(?:inbound|inbound_mime|tracking)/)$": Rule(
        dict.fromkeys(ROLES, 401), methods="POST", path="/mail/mailgun/inbound/"
    ),
    r"account/^confirm-email/(?P<key>[-:\w]+)/$": Rule(
        ANYONE, path="/account/confirm-email/{confirmation}/", changes=EVERYONE
    ),
    "account/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": Rule(
        ANYONE, path="/account/password/reset/key/{reset}/"
    ),
}

ACCOUNT = {
    "mail/setup/": Rule(OWNER_ONLY),
    "account/": form(SIGNED_IN, "", ACCOUNTS, name="Renamed", time_zone="UTC"),
    "account/webhook-hosts/": form(OWNER_ONLY, "", {OWNER}),
    "account/picture-quota/": button(OWNER_ONLY, "", {OWNER}, megabytes="50"),
    "account/open/": button(OWNER_ONLY, "", {OWNER}, open="yes"),
    "account/device/": button(SIGNED_IN, off="1"),
    "worker.js": read_only(ANYONE),
    "offline/": read_only(ANYONE),
    "account/calendar/": button(SIGNED_IN, "", {PLAYER}, off="1"),
    "account/data.json": read_only(SIGNED_IN),
    "account/delete/": Rule(SIGNED_IN),
    "account/tokens/": button(SIGNED_IN, "", ACCOUNTS, **{"token-name": "Mine"}),
    "account/tokens/<int:token_id>/revoke/": button(SIGNED_IN, "{api_token}", {PLAYER}),
    "account/signup/": form(dict.fromkeys(ROLES, 403), **NEWCOMER),
    **{f"account/{page}/": Rule(ANYONE) for page in ("link", "login", "logout", "password/reset")},
    **{f"account/{page}/": read_only(ANYONE) for page in ("inactive", "confirm-email", "password/reset/done")},
    "account/password/reset/key/done/": read_only(ANYONE),
    **{f"account/{page}/": Rule(SIGNED_IN) for page in ("email", "password/change", "password/set", "reauthenticate")},
    **{f"account/reauthenticate/code/{page}": Rule(SIGNED_IN) for page in ("", "confirm/")},
    "account/login/code/confirm/": Rule(ANYONE),
    "account/second-factor/": Rule(ANYONE),
    "account/signing-in/": Rule(SIGNED_IN),
    **{f"account/signing-in/{page}/": Rule(SIGNED_IN) for page in ("app", "passkeys/new")},
    "account/signing-in/app/remove/": form(hidden_but_from(SPECTATOR), "", {SPECTATOR}),
    "account/signing-in/passkeys/<int:pk>/remove/": form(hidden_but_from(STRANGER), "{passkey}", {STRANGER}),
    "account/signing-in/codes/": read_only(hidden_but_from(SPECTATOR)),
    "account/signing-in/codes/new/": form(SIGNED_IN, "", {SPECTATOR, STRANGER}),
    "account/with/<slug:key>/": button(ANYONE, "discord"),
    "account/with/<slug:key>/back/": read_only(ANYONE, "discord"),
    "account/with/<slug:key>/connect/": button(SIGNED_IN, "discord"),
    "account/with/<slug:key>/disconnect/": button(SIGNED_IN, "discord", {RIVAL}),
    "server/": form(OWNER_ONLY, "", {OWNER}, keep="3"),
    "server/people/": form(OWNER_ONLY, "", {OWNER}),
    "server/people/<uuid:person_id>/": [
        form(OWNER_ONLY, "{person}", {OWNER}, do=act) for act in ("link", "suspend", "make-owner")
    ],
    "server/reports/": form(OWNER_ONLY, "", {OWNER}, close="{report}"),
    "server/signing-in/": form(OWNER_ONLY, "", {OWNER}, kind="google", client_id="id", secret="secret"),
    "server/signing-in/<slug:key>/": form(OWNER_ONLY, "discord", {OWNER}, remove="1"),
    **{f"server/{page}/": Rule(OWNER_ONLY) for page in ("storage", "settings", "log")},
}

ADMIN_MODELS = {
    "campaigns": "campaign",
    "auctions": "bid",
    "courts": "noble moment office tenure fortune",
    "settlements": "settlement census character annal campaignturn tally",
    "realms": "country treaty accounts battle annal",
    "skirmish": "battle battleturn",
    "accounts": "person",
}
FORBIDDEN = ADMIN | {OWNER: 403}
ADMIN_SITE = {
    **{f"admin/{page}": Rule(ADMIN) for page in ("", "password_change/")},
    **{f"admin/{page}": read_only(ADMIN) for page in ("jsi18n/", "password_change/done/")},
    "admin/login/": Rule(OWNER_ONLY),
    "admin/logout/": Rule(ANYONE | {OWNER: 405}, posting={OWNER: IN}),
    "admin/autocomplete/": read_only(FORBIDDEN),
    "admin/r/<path:content_type_id>/<path:object_id>/": Rule(ADMIN | {OWNER: 404}, "0 {person}"),
    f"admin/^(?P<app_label>{'|'.join(ADMIN_MODELS)})/$": Rule(ADMIN, path="/admin/campaigns/"),
    "admin/(?P<url>.*)$": Rule(ADMIN | {OWNER: 404}, path="/admin/postal/letter/"),
}
for app, models in ADMIN_MODELS.items():
    for model in models.split():
        start, row = f"admin/{app}/{model}/", f"{{row_{app}_{model}}}"
        ADMIN_SITE |= {start: Rule(ADMIN), f"{start}add/": Rule(FORBIDDEN)}
        ADMIN_SITE[f"{start}<path:object_id>/delete/"] = Rule(FORBIDDEN, row)
        ADMIN_SITE[f"{start}<path:object_id>/change/"] = Rule(ADMIN, row, posting={OWNER: 403})
        ADMIN_SITE |= {f"{start}<path:object_id>/{end}": Rule(ADMIN, row) for end in ("", "history/")}

ROUTES = {f"api/v1/{pattern}": rule for pattern, rule in API.items()}
ROUTES |= CAMPAIGNS | CLUB | HOUSE_RULES | SCENARIOS | GAMES | LINKS | ACCOUNT | ADMIN_SITE
SOCKETS = {"C/socket", ""}

WITHOUT_CSRF = {
    "api/v1/": "A bearer token is the only way in, and no browser sends one by itself.",
    "^mail/settings/": "A mail program posts to it with no cookie (RFC 8058). The link is the proof.",
    "^mail/(?P<route>": "A mail provider posts to it, with the webhook's secret.",
}
CACHED = {"earth/coasts.txt", "arms/<int:number>.svg", "C/pictures/<slug:key>/"}
