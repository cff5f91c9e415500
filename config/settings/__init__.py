"""Django's settings, one module to a concern. docs/operating.md lists the environment variables."""

from config.settings.admin import *
from config.settings.api import *
from config.settings.base import *
from config.settings.features import *
from config.settings.security import *
