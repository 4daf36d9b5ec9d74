"""The pictures in posts, and who may see them there."""

from collections.abc import Iterable

from campaigns.lobby import Refused
from campaigns.visit import Visit
from pictures import references, showing
from pictures.errors import BadPicture
from talk import reading
from talk.models import Post
from talk.readers import may_read_post

KIND = "post"


def _place(post: Post) -> str:
    return f"{post.thread.slug}/{post.number}"


def show(visit: Visit, post: Post, texts: Iterable[str]) -> None:
    """Refuses a picture that the writer may not see, since naming one mustn't open it."""
    try:
        found = showing.usable(visit, [key for text in texts for key in references.keys_in(text)])
    except BadPicture as fault:
        raise Refused(str(fault)) from None
    # A portrait comes from the writer's own view, and not from what they typed.
    portraits = visit.campaign.pictures.filter(key=post.portrait) if post.portrait else []
    showing.show([*found, *portraits], KIND, _place(post))


def forget(post: Post) -> None:
    showing.forget(post.thread.campaign_id, KIND, _place(post))


def shows(visit: Visit, place: str, key: str) -> bool:
    slug, _, number = place.partition("/")
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        return False
    posts = Post.objects.filter(thread__campaign=visit.campaign, thread__slug=slug, number=int(number))
    post = posts.select_related("thread").first()
    return post is not None and may_read_post(post, visit) and key in reading.one(post, visit).every_picture()
