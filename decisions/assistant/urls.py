from django.urls import path

from decisions.assistant import views

app_name = "assistant"
urlpatterns = [path("", views.agent, name="page")]
