from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """The base of everything that a game stores or shows. An unknown field is an error, never dropped in silence."""

    model_config = ConfigDict(extra="forbid")
