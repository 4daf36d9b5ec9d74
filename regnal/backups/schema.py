"""The tables as some set of migrations left them, which needn't be how this release's models have them."""

from collections.abc import Collection
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

Migration = tuple[str, str]


def tables_after(loader: MigrationLoader, applied: Collection[Migration]) -> dict[str, type[Model]]:
    state = loader.project_state([key for key in applied if key in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def columns_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    fields = [field for field in model._meta.concrete_fields if field.model is model and not field.generated]
    return {str(field.column): field for field in fields}


def rows_at_once(table: str) -> int:
    """A copy of a picture can be megabytes long."""
    return 5 if table == "pictures_copy" else 200
