"""Small views that find things for other pages."""

from itertools import islice

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from awards.admin.pages import page
from awards.airports import airports, standard_metros
from awards.documents import COLLECTIONS
from awards.models import Metro, Zone
from awards.vocabulary import ANYWHERE

_SUGGESTIONS = 12


@page("find/<str:collection>/", name="document")
def document(request: HttpRequest, collection: str) -> HttpResponse:
    if collection not in COLLECTIONS:
        raise Http404
    model, slug = COLLECTIONS[collection].model, request.GET.get("slug", "")
    view = f"admin:awards_{model._meta.model_name}"
    if slug.isprintable() and (pk := model.objects.filter(slug=slug).values_list("pk", flat=True).first()):
        return redirect(f"{view}_change", pk)
    messages.warning(request, f"There is no {COLLECTIONS[collection].noun} “{slug[:200]}”. It may have been deleted.")
    return redirect(f"{view}_changelist")


@page("places/", name="places")
def places(request: HttpRequest) -> HttpResponse:
    """Suggest origins and destinations: an exact code first, then zones, metros and airports."""
    wanted = request.GET.get("q", "").strip().lower()
    known = {
        ANYWHERE: "Anywhere",
        **{slug: f"Zone: {name}" for slug, name in Zone.objects.order_by("name").values_list("slug", "name")},
        **{code: f"Metro: {metro.name}" for code, metro in standard_metros().items()},
        **{slug.upper(): f"Metro: {name}" for slug, name in Metro.objects.values_list("slug", "name")},
        **{code: f"{airport.name}, {airport.city or airport.country}" for code, airport in airports().items()},
    }
    exact = [wanted.upper()] if wanted.upper() in known else []
    matches = (code for code, name in known.items() if wanted in f"{code} {name}".lower())
    found = dict.fromkeys([*exact, *islice(matches, _SUGGESTIONS)])
    return JsonResponse({"places": [{"value": code, "label": known[code]} for code in found]})
