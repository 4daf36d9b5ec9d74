from django.urls import include, path

from archives.views import account, chronicle, claim, downloads, secrets, trust

campaign_patterns = [
    path("trust/", trust.trust, name="trust"),
    path("chronicle.html", downloads.chronicle, name="chronicle"),
    path("chronicle/", chronicle.scenes, name="chronicle-scenes"),
    path("export.zip", downloads.export, name="export"),
    path("open-secrets/", secrets.show_to_everyone, name="open-secrets"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/journal/", include(campaign_patterns)),
    path("claim/<str:token>/", claim.claim, name="claim"),
    path("account/data.json", account.own_data, name="own-data"),
    path("account/delete/", account.delete, name="delete-account"),
]
