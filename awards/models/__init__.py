from awards.models.base import Claim, DocumentModel, Status
from awards.models.claims import AwardChartEntry, TransferBonus, TransferPartner
from awards.models.history import Batch, Revision
from awards.models.reference import Currency, Metro, Program, Season, Source, Zone
from awards.models.state import ContentState, UnknownPlace, UnrecordedWrite

__all__ = [
    "AwardChartEntry",
    "Batch",
    "Claim",
    "ContentState",
    "Currency",
    "DocumentModel",
    "Metro",
    "Program",
    "Revision",
    "Season",
    "Source",
    "Status",
    "TransferBonus",
    "TransferPartner",
    "UnknownPlace",
    "UnrecordedWrite",
    "Zone",
]
