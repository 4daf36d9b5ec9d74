from django.urls import path

from devices import views

urlpatterns = [
    path("account/device/", views.this_device, name="this-device"),
    path("worker.js", views.worker),
    path("offline/", views.offline),
]
