from django.urls import include, path, re_path

from accounts.views import address, entry, settings, signing_in
from accounts.views.signing_in import allauth_view, proof_required

urlpatterns = [
    path("", settings.account, name="account"),
    path("password/change/", settings.password, name="password"),
    path("password/set/", settings.password),  # allauth has a second page here.
    path("email/", address.change_address, name="account_email"),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", address.confirm_address, name="account_confirm_email"),
    path("tokens/", settings.new_token, name="new-token"),
    path("tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke-token"),
    path("open/", settings.open_server, name="open-server"),
    path("start/<str:token>/", entry.first_start, name="first-start"),
    path("link/", entry.mail_link, name="mail-link"),
    path("link/<str:token>/", entry.follow_link, name="sign-in-link"),
    path("signup/", entry.sign_up, name="sign-up"),
    path("with/<slug:key>/", signing_in.sign_in_with, name="provider"),
    path("with/<slug:key>/back/", signing_in.come_back, name="provider-return"),
    path("with/<slug:key>/connect/", signing_in.connect, name="provider-connect"),
    path("with/<slug:key>/disconnect/", signing_in.disconnect, name="provider-disconnect"),
    # allauth finds these by their names.
    path("signing-in/", signing_in.overview, name="mfa_index"),
    path("signing-in/", signing_in.overview, name="mfa_list_webauthn"),
    path("second-factor/", allauth_view("base.views.authenticate"), name="mfa_authenticate"),
    *(
        path(f"signing-in/{route}/", proof_required(allauth_view(f"{part}.views.{name}")), name=f"mfa_{name}")
        for route, part, name in [
            ("app", "totp", "activate_totp"),
            ("app/remove", "totp", "deactivate_totp"),
            ("passkeys/new", "webauthn", "add_webauthn"),
            ("passkeys/<int:pk>/remove", "webauthn", "remove_webauthn"),
            ("codes", "recovery_codes", "view_recovery_codes"),
            ("codes/new", "recovery_codes", "generate_recovery_codes"),
        ]
    ),
    path("", include("allauth.account.urls")),
]
