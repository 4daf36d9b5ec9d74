from django.db import migrations

# `scope` lets one campaign's documents be found without walking every other's.
COLUMNS = "rowid, scope, words"
OLD, NEW = (f"{row}.id, {row}.campaign_id || {row}.source, {row}.words" for row in ("old", "new"))
ADD = f"INSERT INTO search_index ({COLUMNS}) VALUES ({NEW});"
REMOVE = f"INSERT INTO search_index (search_index, {COLUMNS}) VALUES ('delete', {OLD});"

STATEMENTS = {
    "sqlite": [
        # A restore drops only the models' tables before it migrates again.
        "DROP TABLE IF EXISTS search_index",
        "CREATE VIRTUAL TABLE search_index USING fts5(scope, words, content='', tokenize='ascii')",
        f"CREATE TRIGGER search_added AFTER INSERT ON search_document BEGIN {ADD} END",
        f"CREATE TRIGGER search_removed AFTER DELETE ON search_document BEGIN {REMOVE} END",
        f"CREATE TRIGGER search_changed AFTER UPDATE ON search_document BEGIN {REMOVE} {ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE search_document ADD COLUMN vector tsvector "
        "GENERATED ALWAYS AS (array_to_tsvector(array_remove(string_to_array(words, ' '), ''))) STORED",
        "CREATE INDEX search_index ON search_document USING gin (vector) WITH (gin_pending_list_limit = 256)",
    ],
}
UNDOING = {
    "sqlite": [*(f"DROP TRIGGER search_{each}" for each in ("added", "removed", "changed")), "DROP TABLE search_index"],
    "postgresql": ["ALTER TABLE search_document DROP COLUMN vector"],
}


def make_index(apps, schema_editor):
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop_index(apps, schema_editor):
    for statement in UNDOING[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]

    operations = [migrations.RunPython(make_index, drop_index)]
