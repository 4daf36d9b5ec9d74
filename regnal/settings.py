from pathlib import Path
from urllib.parse import urlsplit

from regnal import environment

environment.read_dotenv()

GAMES = ["auctions", "courts", "settlements", "realms", "skirmish"]
GAMES = list(dict.fromkeys([*GAMES, *environment.games("REGNAL_GAMES")]))

REGNAL_DATA = environment.data_folder()
REGNAL_BACKUPS = Path(environment.text("REGNAL_BACKUPS") or REGNAL_DATA / "backups").expanduser().absolute()
REGNAL_URL = environment.public_url()
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss", "unix")
EMAIL_URL = environment.url("EMAIL_URL", "smtp", "smtps", "smtp+tls", "smtp+ssl")
REGNAL_REPLY_ADDRESS = environment.address("REGNAL_REPLY_ADDRESS")
REGNAL_FROM_ADDRESS = environment.address("REGNAL_FROM_ADDRESS")
REGNAL_IMAP_URL = environment.url("REGNAL_IMAP_URL", "imaps", "imap", "imap+tls")
REGNAL_MAIL_DELAY = environment.seconds("REGNAL_MAIL_DELAY", 120)
REGNAL_IMAP_INTERVAL = environment.seconds("REGNAL_IMAP_INTERVAL", 20)
EMAIL_BACKEND = "postal.backend.OutboxBackend"
ANYMAIL = environment.starting("ANYMAIL_")
REGNAL_WEBHOOK_HOSTS = environment.text("REGNAL_WEBHOOK_HOSTS")
REGNAL_PUSH_HOSTS = environment.text("REGNAL_PUSH_HOSTS")
REGNAL_PROXIES = environment.networks("REGNAL_PROXIES", "127.0.0.1, ::1")
REGNAL_LOG_FORMAT = environment.choice("REGNAL_LOG_FORMAT", "json" if REDIS_URL else "plain", "json", "plain")

SECRET_KEY = environment.secret_key(REGNAL_DATA)
SECRET_KEY_FALLBACKS = environment.earlier_keys(REGNAL_DATA)
DEBUG = False
DATABASES = {"default": environment.database(REGNAL_DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_TZ = True
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "regnal",
    *GAMES,
    "postal",
    "search",
    "talk",
    "library",
    "relays",
    "devices",
    "rulings",
    "history",
    "houserules",
    "archives",
    "desk",
    "club",
    "battles",
    "members",
    "moderation",
    "owner",
    "manual",
    "scenarios",
    "pictures",
    "campaigns",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    # No provider is listed, or every process would load their libraries. `accounts.oauth` does when one is used.
    "allauth.socialaccount",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "regnal.compression.compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "regnal.headers.safe_headers",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "regnal.straight_to_api.straight_to_api",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware" if REGNAL_URL else "accounts.csrf.PublicOriginCsrfMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.resending.AnswerLimited",
]
if not REGNAL_URL:
    MIDDLEWARE.insert(MIDDLEWARE.index("regnal.headers.safe_headers"), "accounts.stored_https.SecureAnswers")
    MIDDLEWARE.append("accounts.stored_https.RecogniseHttps")
ROOT_URLCONF = "regnal.urls"

# A wheel carries the templates, static files and manual inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "campaigns.markup.loader.Loader",
                    ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"],
                )
            ],
            "builtins": ["django.templatetags.static", "campaigns.templatetags.components"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.server.page_context",
                "campaigns.owed.page_context",
            ],
        },
    }
]
FORM_RENDERER = "accounts.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

# No link is ever built from the Host header, so until the public address is fixed any host can be served.
ALLOWED_HOSTS = [urlsplit(REGNAL_URL).hostname, "localhost", "127.0.0.1", "[::1]"] if REGNAL_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [REGNAL_URL] if REGNAL_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = REGNAL_URL.startswith("https:")
SECURE_SSL_HOST = urlsplit(REGNAL_URL).netloc
REGNAL_HSTS_SECONDS = int(environment.seconds("REGNAL_HSTS_SECONDS", 30 * 24 * 3600))
SECURE_HSTS_SECONDS = REGNAL_HSTS_SECONDS if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = environment.choice("REGNAL_HSTS_SUBDOMAINS", "no", "yes", "no") == "yes"
SECURE_HSTS_PRELOAD = SECURE_HSTS_INCLUDE_SUBDOMAINS
# Django advises both, but they would shut browsers out of the owner's other sites that have no HTTPS.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "regnal_session", "regnal_csrf"
SESSION_ENGINE = "accounts.session_store"
SESSION_COOKIE_AGE = 180 * 24 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

AUTH_USER_MODEL = "accounts.Person"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Regnal: "
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
# allauth's limits count in one process, and let anyone lock an account. `accounts.entry_limits` stands in for them.
ACCOUNT_RATE_LIMITS = False
ACCOUNT_FORMS = {
    "login": "accounts.allauth_forms.SignInForm",
    "reset_password": "accounts.allauth_forms.ResetForm",
    "reset_password_from_key": "accounts.allauth_forms.NewPasswordForm",
}
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "code"]
SOCIALACCOUNT_ADAPTER = "accounts.oauth.Adapter"
MFA_ADAPTER = "accounts.second_factor_forms.Adapter"
MFA_FORMS = {
    "authenticate": "accounts.second_factor_forms.CodeForm",
    "activate_totp": "accounts.second_factor_forms.NewAppForm",
}
MFA_SUPPORTED_TYPES = ["totp", "webauthn", "recovery_codes"]
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True
# allauth's own check shuts out an account with no password. `accounts.views.signing_in.proof_required` stands in.
MFA_REAUTHENTICATION_REQUIRED = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"class": "regnal.logs.Plain"}, "json": {"class": "regnal.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "regnal.logs.Stderr", "formatter": REGNAL_LOG_FORMAT}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        **{name: {"level": "INFO"} for name in ("regnal", "celery.apps")},
    },
}
