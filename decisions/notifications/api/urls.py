from django.urls import path
from rest_framework.routers import SimpleRouter

from decisions.notifications.api import views

router = SimpleRouter()
router.register("subscribers", views.SubscriberViewSet, basename="subscriber")
router.register("watched-trips", views.WatchedTripViewSet, basename="watched-trip")
router.register("dispatches", views.DispatchViewSet, basename="dispatch")

urlpatterns = [path("confirmations/", views.ConfirmationView.as_view(), name="confirmations"), *router.urls]
