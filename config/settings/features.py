"""The demo, source watching, the assistant and notifications."""

import os

from config.settings.security import _number

POINTPROOF_ALLOWED_PRIVATE_HOSTS = os.getenv("POINTPROOF_ALLOWED_PRIVATE_HOSTS", "").lower().replace(",", " ").split()

# docs/assistant.md explains these.
POINTPROOF_MODEL = os.getenv("POINTPROOF_MODEL", "").strip()
POINTPROOF_MODEL_URL = os.getenv("POINTPROOF_MODEL_URL", "").strip()
POINTPROOF_MODEL_KEY = os.getenv("POINTPROOF_MODEL_KEY", "").strip()
POINTPROOF_ASK_PER_DAY = _number("POINTPROOF_ASK_PER_DAY", 50)
POINTPROOF_ASK_PER_HOUR = _number("POINTPROOF_ASK_PER_HOUR", 5)
POINTPROOF_ASK_TOKENS = _number("POINTPROOF_ASK_TOKENS", 40_000)
POINTPROOF_ASK_SECONDS = _number("POINTPROOF_ASK_SECONDS", 45)
POINTPROOF_ASK_AT_ONCE = _number("POINTPROOF_ASK_AT_ONCE", 6)
