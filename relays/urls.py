from django.urls import path

from relays import calendar, reports
from relays.webhooks import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/journal/report/", reports.report, name="forum-report"),
    path("campaigns/<uuid:campaign_id>/webhooks/public/", views.campaign_webhook, name="campaign-webhook"),
    path("campaigns/<uuid:campaign_id>/webhooks/mine/", views.own_webhook, name="own-webhook"),
    path("account/webhook-hosts/", views.listed_hosts, name="webhook-hosts"),
    path("account/calendar/", calendar.change_feed, name="change-calendar"),
    path("calendar/<str:token>/deadlines.ics", calendar.feed, name="calendar-feed"),
]
