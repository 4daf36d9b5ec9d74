"""At each step of a migration, Django builds all the related models again, and that is most of its time.

The tests' own process builds only the one that changed, and so does the `regnal` command when it is run as this module.
Other deployments don't, so migrating, upgrading and restoring are also tested as they are really done.
"""

from contextlib import suppress

from django.db.migrations.state import ProjectState

from regnal import cli


def _only_the_changed_model(state, app, name, delay=False):
    state.is_delayed = True  # So that a migration of data builds them all afresh.
    links = []
    with suppress(LookupError):
        links = [field.remote_field.through for field in state.apps.get_model(app, name)._meta.local_many_to_many]
    return {(app, name), *((app, link._meta.model_name) for link in links if link and link._meta.auto_created)}


def quicken_migrations():
    ProjectState._find_reload_model = _only_the_changed_model


if __name__ == "__main__":
    quicken_migrations()
    cli.main()
