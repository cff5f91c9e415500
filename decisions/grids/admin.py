"""The ways to a chart and to the matrix from the rest of the admin."""

from typing import Any

from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse

from awards.admin import hooks
from awards.models import AwardChartEntry, Source, Status, TransferBonus, TransferPartner
from decisions.grids import charts, matrix  # noqa: F401 (importing them registers their pages)


def chart_button(request: HttpRequest, row: Any) -> hooks.Button | None:
    if isinstance(row, AwardChartEntry):
        source = row.source
    elif isinstance(row, Source) and AwardChartEntry.objects.filter(source=row).exclude(status=Status.RETIRED).exists():
        source = row
    else:
        return None
    return hooks.Button("Chart", reverse("admin:chart", args=[source.slug]), "grid_on")


def list_button(request: HttpRequest, model: type[Model]) -> hooks.Button | None:
    if model in (TransferPartner, TransferBonus):
        return hooks.Button("Matrix", reverse("admin:transfer_matrix"), "grid_view")
    return None


hooks.PAGE_BUTTONS.append(chart_button)
hooks.LIST_BUTTONS.append(list_button)
hooks.NAVIGATION += [
    hooks.Entry("Claims", "Charts", "admin:charts", "grid_on", order=5),
    hooks.Entry("Claims", "Transfer matrix", "admin:transfer_matrix", "grid_view", order=15),
]
