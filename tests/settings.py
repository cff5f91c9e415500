"""The real settings in a scratch folder. Set DATABASE_URL to run the tests on PostgreSQL."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="pointproof-tests-")
os.environ["POINTPROOF_HOME"] = _home.name

from config.settings import *
from config.settings import DATABASES

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and live servers lock as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_home.name, "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_pointproof_{os.getpid()}"}
DATABASES["default"]["CONN_MAX_AGE"] = 0

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Otherwise each test client indexes every static file.
POINTPROOF_ANONYMOUS_RATE = 0  # Otherwise all tests would share one allowance.
