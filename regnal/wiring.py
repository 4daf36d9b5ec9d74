"""How the apps are joined: what happens at a commit, and every job, check, tab and panel, each in its order."""

from archives import checking, claims, staging
from archives import panels as archive_panels
from auctions.views import sheet_seats
from battles import dates, following, tending
from battles import members as battle_members
from battles import panels as battle_panels
from campaigns import advance, commit_steps, hooks, jobs, notices, record, removing
from campaigns.clock import set_back
from campaigns.games import Tab
from campaigns.hooks import Section
from campaigns.jobs import Kind
from campaigns.views.preferences import clock_panels
from club import agreeing, announcing, blocking, calls, listing, rematch, results, sittings
from club import panels as club_panels
from desk import matters, succession, vacancy
from desk import panels as desk_panels
from devices import delivery as pushes
from devices import panels as device_panels
from history.views import undoing
from houserules import own_tables
from houserules.models import SavedSet
from library import editing, reading, telling
from members import panels as member_panels
from members import resigning
from moderation import muting
from owner import backups, health
from pictures import arms, clearing, in_play, portraits, references, showing
from pictures.quota import quota_panel
from postal import (
    checkup,
    clock_set_back,
    conversation,
    digests,
    holds,
    mailbox,
    outbox,
    recalling,
    sending,
    webhook_state,
)
from postal import notices as letters
from postal import panels as mail_panels
from regnal.backups import scheduled
from relays import panels as relay_panels
from relays.webhooks import delivery
from rulings import panels as ruling_panels
from rulings import petitions
from scenarios import briefings, campaign_world, lobbies, trials
from scenarios import illustrations as scenario_pictures
from scenarios import pages as scenario_pages
from scenarios import panels as scenario_panels
from scenarios.mapping.pages import has_map
from scenarios.pages import EditorTab
from search import indexing
from skirmish.editor.pages import is_a_skirmish
from talk import hidden_rolls, illustrations, revising, tables, unread

hooks.AT_COMMIT[:] = [
    commit_steps.save_entries,
    following.follow,
    # These tell a new prompt by its having no row yet.
    commit_steps.queue_turn_notices,
    delivery.queue_webhooks,
    commit_steps.queue_receipts,
    commit_steps.queue_status_notices,
    vacancy.call_the_stand_in,
    resigning.record_substitutes,
    commit_steps.save_seats_and_prompts,
    sittings.follow,
    agreeing.follow,
    results.follow,
    calls.follow,
    listing.follow,
    rematch.follow,
    commit_steps.write_record,
    in_play.note_pictures,
    commit_steps.schedule_jobs,
    commit_steps.keep_rows_when_committed,
    commit_steps.announce_when_committed,
]
hooks.AFTER_GOING_BACK[:] = [recalling.recall, recalling.resume_digests]
hooks.AFTER_CLOCK_SET_BACK[:] = [clock_set_back.forget_the_future]
notices.WAYS[:] = [letters.write_letter, pushes.queue_pushes]

jobs.KINDS.update(
    {
        jobs.ADVANCE: Kind("game", advance.advance),
        record.CATCH_UP: Kind("game", record.catch_up),
        set_back.SET_BACK: Kind("game", set_back.put_back),
        removing.ERASE: Kind("post", removing.erase),
        vacancy.STAND_IN: Kind("game", vacancy.stand_in),
        tending.TEND: Kind("game", tending.tend),
        battle_members.FOLLOW: Kind("game", battle_members.follow_in_ended),
        dates.WARN: Kind("game", dates.warn),
        checkup.PROBE: Kind("game", checkup.answer_probe),
        listing.START: Kind("game", listing.start_when_full),
        announcing.ANNOUNCE: Kind("post", announcing.write_letters),
        notices.NOTICE: Kind("post", notices.deliver),
        pushes.PUSH: Kind("post", pushes.deliver),
        digests.DIGEST: Kind("post", digests.write_digest),
        outbox.SEND: Kind("post", sending.send_next),
        mailbox.POLL: Kind("post", mailbox.poll),
        delivery.WEBHOOK: Kind("post", delivery.deliver),
        checking.CHECK: Kind("post", checking.check_journal),
        clearing.CLEAR: Kind("post", clearing.clear_unused),
        indexing.INDEX: Kind("post", indexing.go_on),
        trials.TRY: Kind("post", trials.go_on),
        backups.BACK_UP: Kind("post", scheduled.back_up),
        staging.DISCARD: Kind("post", staging.discard_abandoned),
    }
)

hooks.REPLIES_UNREAD[:] = [mailbox.read_before_locking, webhook_state.wait_for_the_provider, tending.bring_back_results]
hooks.BATTLES[:] = [battle_panels.listed]
hooks.UNTOLD[:] = [holds.untold]
hooks.WHY_NO_REMINDER[:] = [holds.why_no_reminder]
hooks.WHY_NO_SEAT[:] = [succession.why_no_seat, sittings.why_no_seat]
hooks.BLOCKERS[:] = [blocking.blockers]
hooks.WHY_NO_VOTE[:] = [claims.why_no_vote]
hooks.NAMES[:] = [reading.names]
hooks.WHY_NO_TEXT[:] = [in_play.why_not]
hooks.WHY_NO_WRITING[:] = [muting.why_no_writing]
hooks.HUSH[:] = [hidden_rolls.HiddenRolls]
hooks.PICTURE_ADDRESS[:] = [references.address]
hooks.SCENARIO_OF[:] = [campaign_world.scenario_of]
hooks.TAKE_SCENARIO[:] = [lobbies.take_by_key]
showing.CHECKS.update(
    {
        in_play.ENTRY: in_play.in_entry,
        in_play.VIEW: in_play.in_view,
        arms.ARMS: arms.is_borne,
        portraits.PORTRAIT: portraits.is_known,
        editing.PICTURES: reading.shows_picture,
        illustrations.KIND: illustrations.shows,
        petitions.PETITION: petitions.shows,
        scenario_pictures.KIND: briefings.shows_picture,
    }
)

hooks.PRIVATE_NEWS[:] = [unread.posts_heard, petitions.news, telling.pages_heard]
matters.FOR_OWNERS[:] = [health.matters]
tables.SOURCES.append(own_tables.shelf)
revising.AFTER_CHANGE[:] = [conversation.rewrite_letters, indexing.follow_post]

# The pages that every game has. A game's own are in its hosting.py.
hooks.TABS[:] = [
    Tab("Briefing", "briefing", scenario_panels.has_briefing),
    Tab("Fixtures", "fixtures", lambda visit: visit.campaign.has_battles),
    Tab("Library", "library", lambda visit: True, telling.unread_count),
    Tab("Talk", "talk", lambda visit: True, unread.unread_count, under="Talk"),
    Tab("Journal", "journal", under="History"),
    Tab("Letters", "postal:letters", under="History"),
    Tab("Rules and tables", "house-rules", lambda visit: True, under="Rules"),
    Tab("Rulings", "rulings", ruling_panels.has_a_tab, ruling_panels.waiting_count, under="Rules"),
    Tab("Manage", "manage", lambda visit: visit.is_gm, under="Settings"),
    Tab("My settings", "preferences", lambda visit: True, under="Settings"),
]

scenario_pages.TABS[:] = [
    EditorTab("Map", "scenario-map", has_map),
    EditorTab("Table", "skirmish:table", is_a_skirmish),
    EditorTab("Cast", "scenario-cast", scenario_pages.has_cast),
    EditorTab("Forces", "skirmish-forces", is_a_skirmish),
    EditorTab("Objectives", "skirmish-objectives", is_a_skirmish),
    EditorTab("Rules", "skirmish-special-rules", is_a_skirmish),
    EditorTab("Story", "scenario"),
    EditorTab("Check", "scenario-check"),
    EditorTab("Share", "scenario-share"),
]

hooks.SECTIONS.update(
    masthead=[
        Section("desk/_masthead.html", desk_panels.masthead),
        Section("club/_masthead.html", club_panels.masthead),
    ],
    club_tabs=[Section("club/_tabs.html", club_panels.links)],
    finding=[Section("club/_home.html", club_panels.home)],
    ending=[Section("club/_ending.html", club_panels.ending, in_battles=False), Section("battles/_ending.html")],
    home=[
        Section("accounts/_warnings.html", health.warnings),
        Section("talk/_unread.html", lambda page: unread.for_home(page["user"])),
        Section("library/_unread.html", lambda page: {"pages": telling.unread_everywhere(page["user"])}),
        Section("desk/_home.html", desk_panels.home),
    ],
    account=[
        Section("club/_account.html"),
        Section("devices/_switch.html", device_panels.switch),
        Section("relays/_calendar.html", relay_panels.calendar),
        Section("houserules/_account.html", lambda page: {"sets": SavedSet.listed(page["user"])}),
        Section("scenarios/_account.html"),
        Section("archives/_own_data.html"),
    ],
    server_health=[Section("postal/_owner.html", mail_panels.server_troubles)],
    server_settings=[Section("relays/_hosts.html", relay_panels.listed_hosts)],
    server_storage=[Section("pictures/_quota.html", quota_panel)],
    banner=[
        Section("rulings/_lens.html", ruling_panels.lens),
        Section("battles/_banner.html", battle_panels.own_battle),
        Section("desk/_no_gm.html", in_battles=False),
        Section("pictures/_own_arms.html"),
    ],
    lobby=[Section("postal/_lobby_bounces.html", mail_panels.troubles)],
    own_seat=[Section("pictures/_lobby.html")],
    terms=[Section("club/_rating_terms.html", club_panels.rating_offer)],
    new_campaign=[Section("scenarios/_new_campaign.html", scenario_panels.new_campaign)],
    world=[Section("scenarios/_lobby.html", scenario_panels.lobby_world)],
    briefing=[Section("scenarios/_briefing.html", scenario_panels.briefing)],
    seats=[Section("auctions/_sheet_seats.html", sheet_seats.panel), Section("club/_lobby.html", club_panels.lobby)],
    seating=[
        Section("club/_seating.html", club_panels.seating),
        Section("postal/_seat.html", mail_panels.seat_by_mail),
    ],
    # At the top of the play page, and drawn again at every move.
    standing=[
        Section("members/_open_vote.html", member_panels.open_vote),
        Section("battles/_waiting.html", battle_panels.waiting),
        Section("campaigns/_record_behind.html", lambda page: None if page["campaign"].record_seq is None else {}),
        Section("scenarios/_unread.html", scenario_panels.unread_briefing),
        Section("history/_undo.html", undoing.offer),
    ],
    # Under those, and drawn again only when the view changes.
    play=[
        Section("rulings/_spoiled.html", lambda page: {"spoiled": ruling_panels.spoiled_orders(page["visit"])}),
        Section("archives/_ending.html"),
    ],
    beside_orders=[Section("members/_notes.html", member_panels.notes_box)],
    vote=[
        Section("members/_open_vote.html", member_panels.open_vote),
        Section("members/_motions.html", member_panels.motions),
    ],
    journal=[Section("relays/_report_link.html"), Section("archives/_trust_link.html")],
    preferences=[
        Section("campaigns/_my_clock.html", clock_panels),
        Section("battles/_settings.html"),
        Section("pictures/_settings.html"),
        Section("devices/_switch.html", device_panels.switch),
        Section("postal/_preferences.html", mail_panels.preferences, in_battles=False),
        Section("relays/_webhook.html", relay_panels.own_webhook),
        Section("members/_motions.html", member_panels.motions),
        Section("club/_preferences.html", club_panels.preferences),
        Section("members/_leaving.html", in_battles=False),
    ],
    manage=[
        Section("battles/_manage.html"),
        Section("archives/_claims.html", archive_panels.unclaimed_seats),
        Section("rulings/_stepping_in.html"),
        Section("postal/_troubles.html", mail_panels.troubles),
        Section("relays/_webhook.html", relay_panels.campaign_webhook),
        Section("moderation/_manage.html"),
        Section("desk/_gms.html", desk_panels.gms, in_battles=False),
    ],
)
