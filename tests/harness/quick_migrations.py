"""For each new table, Django builds all the related models again, which is over half of a migration's time.

The tests' own process skips that, and so does the `regnal` command when it is run as this module. Other deployments
don't, so migrating, upgrading and restoring are also tested as they are really done.
"""

from django.db.migrations.state import ProjectState

from regnal import cli


def _add_model(state, model):
    state.models[model.app_label, model.name_lower] = model
    if state._relations is not None:
        state.resolve_model_relations((model.app_label, model.name_lower))
    if "apps" in vars(state):
        state.apps.render_multiple([model])


def quicken_migrations():
    ProjectState.add_model = _add_model


if __name__ == "__main__":
    quicken_migrations()
    cli.main()
