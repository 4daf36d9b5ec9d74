from django.urls import include, path

from campaigns.views import (
    briefing,
    games,
    home,
    join,
    journal,
    lobby,
    manage,
    play,
    practice,
    preferences,
    previews,
    watch,
)

campaign_patterns = [
    path("", play.campaign, name="campaign"),
    path("journal/", journal.journal, name="journal"),
    path("preview/", previews.preview, name="preview-text"),
    path("briefing/", briefing.briefing, name="briefing"),
    path("lobby/<slug:action>/", lobby.arrange, name="arrange"),
    path("preferences/", preferences.preferences, name="preferences"),
    path("manage/", manage.manage, name="manage"),
    path("manage/<slug:action>/", manage.act, name="manage-action"),
    path("remove/", practice.remove, name="remove-campaign"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("next/", home.next_game, name="next-game"),
    path("games/", games.game_list, name="games"),
    path("games/<slug:key>/how-to-play/", games.how_to_play, name="how-to-play"),
    path("games/<slug:key>/rules/", games.rulebook, name="rulebook"),
    path("games/<slug:key>/watch/", watch.watch, name="watch"),
    path("games/<slug:key>/new/", games.new_campaign, name="new-campaign"),
    path("games/<slug:key>/against-bots/", practice.against_bots, name="against-bots"),
    path("arms/<int:number>.svg", games.arms, name="arms"),
    path("join/<str:token>/", join.join, name="join"),
    path("campaigns/<uuid:campaign_id>/", include(campaign_patterns)),
]
