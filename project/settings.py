"""Settings. All that differs between installations comes from the environment: see docs/deployment.md."""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url

from project.home import open_home, secret_key

HOME = open_home()
PUBLIC_URL = os.environ.get("SUMLAB_URL", "").rstrip("/")
BROKER_URL = os.environ.get("REDIS_URL", "")
WORKERS = int(os.environ.get("SUMLAB_WORKERS") or min(os.cpu_count() or 1, 4))
LEASE_SECONDS = float(os.environ.get("SUMLAB_LEASE_SECONDS") or 25)

DEBUG = False
SECRET_KEY = os.environ.get("SUMLAB_SECRET_KEY") or secret_key(HOME)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.forms",
    "django_htmx",
    "bootstrap",
    "project.accounts",
    "project.jobs",
    "project.corpora",
    "project.runs",
    "project.boards",
    "project.experiments",
    "project.metrics",
    "project.summaries",
    "project.api",
    "project.server",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "project.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "project.middleware.limit_request_size",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "project.middleware.InputErrorPage",
]
ROOT_URLCONF = "project.urls"
WSGI_APPLICATION = "project.wsgi.application"

FORM_RENDERER = "project.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parent.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["project.formatting"],
        },
    }
]

# Every asset is served from an installed package.
STATIC_URL = "/static/"
_plotly = find_spec("plotly")
assert _plotly and _plotly.origin
STATICFILES_DIRS = [Path(__file__).parent / "static", ("plotly", Path(_plotly.origin).parent / "package_data")]
WHITENOISE_USE_FINDERS = True

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {
    "default": dj_database_url.parse(os.environ["DATABASE_URL"], conn_max_age=600, conn_health_checks=True)
    if os.environ.get("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(HOME / "sumlab.sqlite3"), "CONN_MAX_AGE": 600}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Writers queue for the lock when they begin; one that asked for it midway would fail at once.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON",
    }

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "collections"
PASSWORD_RESET_TIMEOUT = 24 * 3600  # the life of a sign-in link
# Browsers share cookies between ports, so two homes on one machine need different names for theirs.
SESSION_COOKIE_NAME = f"sumlab-{hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]}"

# Uploads stay in memory: a temporary file for each of a folder's thousands would use up the file descriptors.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
UPLOAD_BYTES = 400 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20
FILE_UPLOAD_MAX_MEMORY_SIZE = UPLOAD_BYTES + DATA_UPLOAD_MAX_MEMORY_SIZE
DATA_UPLOAD_MAX_NUMBER_FILES = 50_000

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"project": {"level": "INFO"}, "django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
