"""The admin site as a whole: its sidebar, and its users and groups."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from unfold import forms
from unfold.admin import ModelAdmin

from awards.admin import claims, dashboard, hooks, lookups, reference  # noqa: F401
from awards.admin.access import holds
from awards.admin.hooks import Entry
from awards.roles import Role

GROUPS = ["", "Review", "Claims", "Reference", "Tools", "Settings"]

hooks.NAVIGATION += [
    Entry("", "Dashboard", "admin:index", "space_dashboard", Role.READER, order=0),
    Entry("Claims", "Chart entries", "admin:awards_awardchartentry_changelist", "flight_takeoff", order=10),
    Entry("Claims", "Transfer partners", "admin:awards_transferpartner_changelist", "swap_horiz", order=20),
    Entry("Claims", "Transfer bonuses", "admin:awards_transferbonus_changelist", "percent", order=30),
    Entry("Reference", "Sources", "admin:awards_source_changelist", "menu_book", order=10),
    Entry("Reference", "Programs", "admin:awards_program_changelist", "airlines", order=11),
    Entry("Reference", "Currencies", "admin:awards_currency_changelist", "toll", order=12),
    Entry("Reference", "Zones", "admin:awards_zone_changelist", "public", order=13),
    Entry("Reference", "Metros", "admin:awards_metro_changelist", "location_city", order=14),
    Entry("Reference", "Seasons", "admin:awards_season_changelist", "date_range", order=15),
    Entry("Settings", "Users", "admin:auth_user_changelist", "person", Role.READER, "auth.view_user", order=10),
    Entry("Settings", "Groups", "admin:auth_group_changelist", "group", Role.READER, "auth.view_group", order=11),
]

# Unfold asks its site for further URLs by this name.
admin.site.extra_urls = hooks.URLS.copy  # type: ignore[attr-defined]
admin.site.autocomplete_view = lookups.Autocomplete.as_view(admin_site=admin.site)  # type: ignore[method-assign,assignment]
admin.site.index_template = "pointproof/dashboard.html"


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    groups: dict[str, list[dict[str, Any]]] = {group: [] for group in GROUPS}
    for entry in sorted(hooks.NAVIGATION, key=lambda entry: entry.order):
        if holds(request, entry.role) and (not entry.permission or request.user.has_perm(entry.permission)):
            item = {"title": entry.title, "icon": entry.icon, "link": reverse(entry.url_name)}
            groups.setdefault(entry.group, []).append(item | {"badge": entry.badge and entry.badge(request)})
    return [{"title": title, "items": items} for title, items in groups.items() if items]


admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(auth.UserAdmin[User], ModelAdmin):
    form = forms.UserChangeForm
    add_form = forms.UserCreationForm
    change_password_form = forms.AdminPasswordChangeForm
    list_display = ["username", "email", "roles", "is_active", "last_login"]
    filter_horizontal = ["user_permissions"]
    autocomplete_fields = ["groups"]
    add_fieldsets = (
        (None, {"fields": ["username", "password1", "password2"]}),
        ("Access", {"fields": ["groups", "is_staff"], "description": "Choose the group editor or reviewer."}),
    )

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_staff": True}

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def roles(self, user: User) -> str:
        return ", ".join(["superuser"] * user.is_superuser + [group.name for group in user.groups.all()])


@admin.register(Group)
class GroupAdmin(auth.GroupAdmin, ModelAdmin):
    pass
