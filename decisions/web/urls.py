from django.urls import path

from decisions.web import views

app_name = "solver"
urlpatterns = [
    path("", views.solver, name="page"),
    path("decide/", views.decide, name="decide"),
    path("reset/", views.reset, name="reset"),
]
