from django.urls import path

from club.views import invitations, open_games, people, running

app_name = "club"
urlpatterns = [
    path("open-games/", open_games.open_games, name="games"),
    path("open-games/<uuid:campaign_id>/", open_games.game, name="game"),
    path("substitutes/<int:number>/", open_games.call, name="call"),
    path("invitations/<uuid:campaign_id>/", invitations.invitation, name="invitation"),
    path("people/", people.people, name="people"),
    path("people/<uuid:person_id>/", people.profile, name="profile"),
    path("people/<uuid:person_id>/picture/", people.picture, name="picture"),
    path("people/<uuid:person_id>/block/", people.block, name="block"),
    path("ladders/<slug:key>/", people.ladder, name="ladder"),
    path("account/profile/", people.settings, name="settings"),
    path("campaigns/<uuid:campaign_id>/listing/", running.listing_form, name="listing"),
    path("campaigns/<uuid:campaign_id>/calls/", running.call, name="post-seat"),
    path("campaigns/<uuid:campaign_id>/applications/<int:number>/", running.decide, name="decide"),
    path("campaigns/<uuid:campaign_id>/invite/", invitations.invite, name="invite"),
    path("campaigns/<uuid:campaign_id>/rated/", running.rated, name="rated"),
    path("campaigns/<uuid:campaign_id>/rematch/", running.play_again, name="rematch"),
]
