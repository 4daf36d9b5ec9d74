"""A roll's reason is its writer's own words. The journal can't be changed, so a hidden one is cut as that is read."""

from functools import cached_property
from uuid import UUID

from tabletop.events import Event
from talk.models import Post
from talk.rolls import Result


class HiddenRolls:
    """One campaign's. It makes no query until it is given a roll that may have a reason."""

    def __init__(self, campaign_id: UUID) -> None:
        self.campaign_id = campaign_id

    @cached_property
    def _rolls(self) -> list[tuple[Post, Result]]:
        posts = Post.objects.filter(thread__campaign=self.campaign_id, hidden=True).select_related("thread")
        return [(post, Result.model_validate(roll)) for post in posts.defer("text") for roll in post.rolls]

    def __call__(self, event: Event) -> Event:
        for post, roll in self._rolls if "“" in event.text else []:
            same_place = (event.seat or "", event.to is None) == (post.seat, post.thread.is_public)
            if same_place and event.text.endswith(roll.text) and event.working[:1] == [roll.working]:
                bare = roll.model_copy(update={"reason": ""})
                return event.model_copy(update={"text": event.text.removesuffix(roll.text) + bare.text})
        return event
