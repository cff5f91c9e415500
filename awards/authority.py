"""The one rank list. Model choices, the API schema and precedence all derive from it."""

AUTHORITIES = [  # Highest first.
    "devaluation-notice",
    "transfer-partner",
    "official-program",
    "aggregator",
]

AGGREGATOR = "aggregator"
"""Second-hand sources. Precedence never decides in their favour."""


def rank(authority: str) -> int:
    """Return a number that is greater for a higher authority. An unknown one raises ValueError."""
    return len(AUTHORITIES) - AUTHORITIES.index(authority)


def label(authority: str) -> str:
    return authority.replace("-", " ").capitalize()


def choices() -> list[tuple[str, str]]:
    return [(authority, label(authority)) for authority in AUTHORITIES]
