from django.urls import path

from relays.views import calendar, report, webhooks

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/journal/report/", report.report, name="forum-report"),
    path("campaigns/<uuid:campaign_id>/webhooks/public/", webhooks.campaign_webhook, name="campaign-webhook"),
    path("campaigns/<uuid:campaign_id>/webhooks/mine/", webhooks.own_webhook, name="own-webhook"),
    path("account/webhook-hosts/", webhooks.listed_hosts, name="webhook-hosts"),
    path("account/calendar/", calendar.change_feed, name="change-calendar"),
    path("calendar/<str:token>/deadlines.ics", calendar.feed, name="calendar-feed"),
]
