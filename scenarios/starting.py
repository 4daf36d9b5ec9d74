"""What the map and table editors share in starting afresh."""

from typing import Any

from django import forms

from scenarios.working import Work


class Start(forms.Form):
    """One way to start a map or a table."""

    tool: str  # The one that the editor opens with.

    def __init__(self, work: Work, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.work, self.label_suffix = work, ""

    def begin(self) -> list[str]:
        """Replace the map or the table, and return whatever the GM should be told."""
        raise NotImplementedError


def replaced_key(work: Work) -> str:
    """Where the session holds a map or a table that has just been replaced, for Undo to bring back."""
    return f"replaced {work.stored.pk}"
