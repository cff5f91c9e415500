"""The real settings, with the baseline's route in place of the product's."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.baseline.traversal"
