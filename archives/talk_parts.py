"""Threads and posts, to and from an export. A member's copy has only what a spectator may read."""

from collections.abc import Iterable

from django.db.models import QuerySet

from archives.shapes import PostLine, RevisionLine, ThreadLine, WhisperLine
from campaigns.journal import EVERYONE
from campaigns.models import Campaign
from talk.models import Post, Revision, Thread, Whisper, slug_of


def _threads(campaign: Campaign, private: bool) -> QuerySet[Thread]:
    return campaign.threads.all() if private else campaign.threads.filter(audience=EVERYONE)


def read_threads(campaign: Campaign, private: bool) -> Iterable[ThreadLine]:
    return [ThreadLine.model_validate(thread) for thread in _threads(campaign, private).order_by("slug")]


def write_threads(campaign: Campaign, lines: list[ThreadLine]) -> None:
    Thread.objects.bulk_create(Thread(campaign=campaign, **line.model_dump()) for line in lines)


def read_posts(campaign: Campaign, private: bool) -> Iterable[PostLine]:
    posts = Post.objects.filter(thread__in=_threads(campaign, private)).order_by("thread__slug", "number")
    posts = posts.select_related("thread").prefetch_related("whispers", "revisions")
    return (_line(post, private) for post in posts.iterator(chunk_size=100))


def _line(post: Post, private: bool) -> PostLine:
    def earlier(whisper: int | None) -> list[RevisionLine]:
        return [RevisionLine.model_validate(each) for each in post.revisions.all() if each.whisper_id == whisper]

    thread = post.thread
    line = {"audience": thread.audience, "title": thread.title, "thread": thread.slug, "earlier": earlier(None)}
    line["whispers"] = [
        WhisperLine(to=each.to, text=each.text, edited=each.edited, earlier=earlier(each.pk))
        for each in post.whispers.all()
    ]
    if not private:
        versions = [] if post.is_gone else earlier(None)
        line |= {
            "text": post.words,
            "rolls": post.shown_rolls,
            "voice": post.shown_voice,
            "portrait": post.shown_portrait,
            "hidden_pictures": [],
            "whispers": [],
            "earlier": [each.model_copy(update={"text": post.screened(each.text)}) for each in versions],
        }
    return PostLine.model_validate({name: getattr(post, name) for name in PostLine.model_fields.keys() - line} | line)


def write_posts(campaign: Campaign, lines: list[PostLine]) -> None:
    threads: dict[str, Thread] = {}
    posts, whispers, revisions = [], [], []
    for line in lines:
        slug = line.thread or slug_of(line.audience, line.title)
        if slug not in threads:
            about = {"audience": line.audience, "title": line.title}
            threads[slug], _ = Thread.objects.get_or_create(campaign=campaign, slug=slug, defaults=about)
        thread = threads[slug]
        thread.length, thread.latest = thread.length + 1, line.at
        own = line.model_dump(exclude={"audience", "title", "thread", "whispers", "earlier"})
        post = Post(thread=thread, number=thread.length, **own)
        if not line.thread:  # It was written when a cast could never change.
            thread.sealed = thread.length
            if post.number == 1 and not thread.is_the_table:
                thread.starter = post.writer
        posts.append(post)
        revisions += [Revision(post=post, **each.model_dump()) for each in line.earlier]
        for said in line.whispers:
            whispers.append(Whisper(post=post, **said.model_dump(exclude={"earlier"})))
            revisions += [Revision(post=post, whisper=whispers[-1], **each.model_dump()) for each in said.earlier]
    Thread.objects.bulk_update(threads.values(), ["length", "latest", "sealed", "starter"])
    Post.objects.bulk_create(posts)
    Whisper.objects.bulk_create(whispers)
    Revision.objects.bulk_create(revisions)
