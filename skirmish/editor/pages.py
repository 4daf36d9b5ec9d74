from scenarios.pages import editing_page_if
from scenarios.working import Work
from skirmish.forces_editor.views import is_a_skirmish


def replaced_key(work: Work) -> str:
    """Where the session holds a table that has just been replaced."""
    return f"replaced table {work.stored.pk}"


table_page = editing_page_if(is_a_skirmish)
