from django.urls import path

from manual import views

urlpatterns = [
    path("help/", views.index, name="help"),
    path("help/pictures/<slug:name>.png", views.picture, name="help-picture"),
    path("help/<path:name>/", views.page, name="help-page"),
]
