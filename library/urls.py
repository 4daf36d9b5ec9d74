from django.urls import path

from library import views

LIBRARY = "campaigns/<uuid:campaign_id>/library/"

urlpatterns = [
    path(LIBRARY, views.library, name="library"),
    path(f"{LIBRARY}new/", views.new_page, name="new-page"),
    path(f"{LIBRARY}preview/", views.preview, name="page-preview"),
    path(f"{LIBRARY}<slug:slug>/", views.page, name="page"),
    path(f"{LIBRARY}<slug:slug>/versions/<int:number>/", views.page, name="page-version"),
    path(f"{LIBRARY}<slug:slug>/edit/", views.edit_page, name="edit-page"),
    path(f"{LIBRARY}<slug:slug>/readers/", views.page_readers, name="page-readers"),
    path(f"{LIBRARY}<slug:slug>/delete/", views.delete_page, name="delete-page"),
]
