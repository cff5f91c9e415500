"""The demo, source watching, the assistant and notifications."""

import os

POINTPROOF_ALLOWED_PRIVATE_HOSTS = os.getenv("POINTPROOF_ALLOWED_PRIVATE_HOSTS", "").lower().replace(",", " ").split()
