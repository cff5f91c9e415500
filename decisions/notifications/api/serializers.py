"""The bodies and filters of the notification routes."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from awards.api.inputs import Input, id_field
from awards.api.pages import PageQuery
from decisions.api.solve_schema import SolveRequest
from decisions.notifications import selectors, trips
from decisions.notifications.models import MAX_TIMEOUT, SLUG, Attempt, Dispatch, Subscriber, WatchedTrip
from decisions.notifications.replies import MAX_NOTE
from decisions.notifications.services import MAX_OVERLAP_HOURS, OVERLAP_HOURS
from decisions.notifications.vocabulary import Acceptance, Delivery, EventType, Format, State, Step, Tier


def _slug(**options: Any) -> serializers.RegexField:
    messages: dict[str, Any] = {"invalid": "Use lower-case letters and digits, joined by hyphens."}
    return serializers.RegexField(f"^{SLUG}$", max_length=100, error_messages=messages, **options)


class SubscriberInput(Input):
    slug = _slug()
    url = serializers.CharField(max_length=2000)
    tier = serializers.ChoiceField(Tier.values, help_text="What the receiver can confirm.")
    events = serializers.ListField(
        child=serializers.ChoiceField(EventType.values), max_length=50, required=False, help_text="Empty means all."
    )
    format = serializers.ChoiceField(Format.values, required=False)
    chat_id = serializers.CharField(max_length=100, required=False, allow_blank=True, help_text="For Telegram.")
    state_url = serializers.CharField(
        max_length=2000, required=False, allow_blank=True, help_text="Where RECONCILABLE state is read, if not `url`."
    )
    window_seconds = serializers.IntegerField(
        min_value=1, max_value=86_400, required=False, help_text="How long that state may lag. 30 by default."
    )
    timeout_seconds = serializers.IntegerField(min_value=1, max_value=MAX_TIMEOUT, required=False)
    active = serializers.BooleanField(required=False, help_text="While false, its dispatches wait.")


class SubscriberPatch(SubscriberInput):
    slug = _slug(required=False)
    url = serializers.CharField(max_length=2000, required=False)
    tier = serializers.ChoiceField(Tier.values, required=False)


class SubscriberHealth(serializers.Serializer[Any]):
    status = serializers.ChoiceField(["new", "healthy", "unconfirmed", "behind", "failing", "paused"])
    detail = serializers.CharField()
    waiting = serializers.IntegerField()
    unresolved = serializers.IntegerField()
    last_accepted_at = serializers.DateTimeField(allow_null=True)


class SubscriberSerializer(serializers.ModelSerializer[Subscriber]):
    events = serializers.ListField(child=serializers.ChoiceField(EventType.values))
    health = serializers.SerializerMethodField()
    may_show_disputed = serializers.SerializerMethodField(
        help_text="How many open contradictions it is not known to have heard of."
    )

    class Meta:
        model = Subscriber
        fields = [*SubscriberInput().fields, "created_at", "health", "may_show_disputed"]

    @extend_schema_field(SubscriberHealth)
    def get_health(self, subscriber: Subscriber) -> Any:
        return SubscriberHealth(selectors.health_of(subscriber)).data

    def get_may_show_disputed(self, subscriber: Subscriber) -> int:
        return selectors.exposure(subscriber).count()


class SubscriberWithSecretSerializer(SubscriberSerializer):
    class Meta(SubscriberSerializer.Meta):
        fields = [*SubscriberSerializer.Meta.fields, "secret"]


class RotationInput(Input):
    overlap_hours = serializers.IntegerField(
        min_value=0, max_value=MAX_OVERLAP_HOURS, default=OVERLAP_HOURS, help_text="How long the old secret also signs."
    )


class SlugPageQuery(PageQuery):
    cursor = serializers.CharField(max_length=100, required=False, help_text="Follow `next` to get one.")


@extend_schema_field(SolveRequest)
class _Request(serializers.DictField):
    """The solver reads it, and names its faults."""


class WatchedTripInput(Input):
    slug = _slug()
    request = _Request(help_text="As for solve/, without `quotes` or `certificate`.")


class WatchedTripSerializer(serializers.ModelSerializer[WatchedTrip]):
    request = _Request()

    class Meta:
        model = WatchedTrip
        fields = ["id", "slug", "request", "sequence", "created_at"]


class AnsweredTripSerializer(WatchedTripSerializer):
    answer = serializers.SerializerMethodField(help_text="Solved now, without `proof`, `excluded` and `decisions`.")

    class Meta(WatchedTripSerializer.Meta):
        fields = [*WatchedTripSerializer.Meta.fields, "answer"]

    def get_answer(self, trip: WatchedTrip) -> dict[str, Any]:
        return trips.read(trip.request).answer


class DispatchAttemptSerializer(serializers.ModelSerializer[Attempt]):
    class Meta:
        model = Attempt
        fields = ["started_at", "finished_at", "outcome", "status", "detail", "requested_by"]


class DispatchSerializer(serializers.ModelSerializer[Dispatch]):
    webhook_id = serializers.CharField(source="message_id")
    subscriber = serializers.CharField(source="subscriber.slug")
    content_version = serializers.IntegerField(source="notice.content_version")
    created_at = serializers.DateTimeField(source="notice.created_at")
    events = serializers.ListField(source="types", child=serializers.ChoiceField(EventType.values))
    attempts = serializers.SerializerMethodField(help_text="Every send, oldest first.")
    reads = serializers.SerializerMethodField(help_text="Every read of a RECONCILABLE receiver's state.")
    next_attempt_at = serializers.DateTimeField(source="due_at", allow_null=True)

    class Meta:
        model = Dispatch
        fields = [
            *("id", "webhook_id", "subscriber", "content_version", "created_at", "events", "tier", "strategy"),
            *("state", "delivery", "acceptance", "attempts", "reads", "next_attempt_at"),
            *("reconcile_after", "reconciliation_key", "settled_at", "settled_by", "note"),
        ]

    @extend_schema_field(DispatchAttemptSerializer(many=True))
    def get_attempts(self, dispatch: Dispatch) -> Any:
        return self._attempts(dispatch, Step.SEND)

    @extend_schema_field(DispatchAttemptSerializer(many=True))
    def get_reads(self, dispatch: Dispatch) -> Any:
        return self._attempts(dispatch, Step.READ)

    def _attempts(self, dispatch: Dispatch, step: Step) -> Any:
        return DispatchAttemptSerializer([a for a in dispatch.attempts.all() if a.step == step], many=True).data


class DispatchQuery(PageQuery):
    subscriber = serializers.CharField(source="subscriber__slug", max_length=100, required=False)
    state = serializers.ChoiceField(State.values, required=False)
    tier = serializers.ChoiceField(Tier.values, required=False)
    delivery = serializers.ChoiceField(Delivery.values, required=False)
    acceptance = serializers.ChoiceField(Acceptance.values, required=False)
    content_version = id_field(source="notice__content_version", required=False)
    webhook_id = serializers.CharField(source="message_id", max_length=40, required=False)


class SettlementInput(Input):
    accepted = serializers.BooleanField()
    note = serializers.CharField(max_length=MAX_NOTE, help_text="How you know.")


class ConfirmationInput(Input):
    accepted = serializers.BooleanField()
    note = serializers.CharField(max_length=MAX_NOTE, required=False, allow_blank=True)


class Confirmed(serializers.Serializer[Any]):
    state = serializers.ChoiceField([State.ACCEPTED.value, State.REJECTED.value])
