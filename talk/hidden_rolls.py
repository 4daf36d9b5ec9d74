"""A roll's reason and labels are its writer's words. The journal can't change, so they are cut as it is read."""

from functools import cached_property
from uuid import UUID

from tabletop.events import Event
from talk.models import Post, without_words
from talk.rolls import Result


class HiddenRolls:
    """One campaign's. It makes no query until it is given a roll that may have such words."""

    def __init__(self, campaign_id: UUID) -> None:
        self.campaign_id = campaign_id

    @cached_property
    def _rolls(self) -> list[tuple[Post, Result]]:
        posts = Post.objects.filter(thread__campaign=self.campaign_id, hidden=True).select_related("thread")
        return [(post, Result.model_validate(roll)) for post in posts.defer("text") for roll in post.rolls]

    def __call__(self, event: Event) -> Event:
        has_words = "“" in event.text or "[" in event.text
        for post, roll in self._rolls if has_words else []:
            same_place = (event.seat or "", event.to is None) == (post.seat, post.thread.is_public)
            if same_place and event.text.endswith(roll.text) and event.working[:1] == [roll.working]:
                bare = Result.model_validate(without_words(roll.model_dump()))
                return event.model_copy(update={"text": event.text.removesuffix(roll.text) + bare.text})
        return event
