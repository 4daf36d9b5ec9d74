import base64
import secrets
from uuid import UUID

from django.db import models
from django.utils import timezone

from accounts.models import Person
from campaigns.models import Campaign
from postal.content import Block

TOKEN_LENGTH = 24
CODE_LENGTH = 16


def new_token() -> str:
    """Lower case, because some mail servers fold the case of an address."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def new_code() -> str:
    """Of no use until it is signed: see `postal.tokens`."""
    return new_token()[:CODE_LENGTH]


class Subscription(models.Model):
    """One person's mail from one campaign. `told` and `digested` are how much of the journal they have been sent."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)

    turns = models.BooleanField("When it is my turn", default=True)
    reminders = models.BooleanField("Reminders before a deadline", default=True)
    receipts = models.BooleanField("Receipts for orders that I seal on the web", default=True)
    results = models.BooleanField("The result", default=True)
    talk = models.BooleanField("What others say to me", default=True)
    digest = models.BooleanField("A digest each morning, if anything has happened", default=False)
    stopped = models.BooleanField(default=False)

    told = models.PositiveIntegerField(default=0)
    digested = models.PositiveIntegerField(default=0)
    bounced = models.DateTimeField(null=True)
    bounce_reason = models.CharField(max_length=300, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_subscription")]

    def __str__(self) -> str:
        return f"Mail to {self.person} from {self.campaign}"

    @classmethod
    def of(cls, campaign_id: UUID, person: Person) -> "Subscription":
        return cls.objects.get_or_create(campaign_id=campaign_id, person=person)[0]

    @classmethod
    def choices(cls, campaign_id: UUID, person_id: UUID | None) -> "Subscription":
        """Which letters they want. In a battle, that is as they chose in its campaign."""
        main = models.Q(campaign=campaign_id, campaign__parent=None) | models.Q(campaign__children=campaign_id)
        return cls.objects.filter(main, person=person_id).first() or cls()

    def wants(self, about: str) -> bool:
        """Someone who writes to the campaign is always answered."""
        chosen = {
            "turn": self.turns,
            "reminder": self.reminders,
            "receipt": self.receipts,
            "result": self.results,
            "talk": self.talk,
        }
        return about == "answer" or (not self.stopped and chosen.get(about, True))


class State(models.TextChoices):
    KEPT = "kept", "Not mailed"
    WAITING = "waiting", "Waiting to be mailed"
    SENT = "sent", "Mailed"
    BOUNCED = "bounced", "Bounced"


class Letter(models.Model):
    """A letter to a person or, with `raw`, a sealed message from Django, which is deleted once it has gone.

    `code` is for the reply address. `asked` has the title and verbs of each prompt that was open to the reader, so
    that a late reply isn't played on a later one. `name` keeps a job that runs twice from writing two letters.
    `problem` is why the last try failed, and `refused_since` is when its reader's address began to be refused.
    """

    name = models.CharField(max_length=64, unique=True, default=new_token)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    about = models.CharField(max_length=20)
    title = models.CharField(max_length=200, blank=True)
    content = models.JSONField(default=list)
    picture = models.TextField(blank=True)
    asked = models.JSONField(default=dict)
    details = models.JSONField(default=dict)

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    key = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    in_reply_to = models.TextField(blank=True)
    address = models.CharField(max_length=254, db_index=True)
    raw = models.BinaryField(default=b"")

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    problem = models.CharField(max_length=300, blank=True)
    refused_since = models.DateTimeField(null=True)
    written = models.DateTimeField(default=timezone.now)
    answered = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    @property
    def blocks(self) -> list[Block]:
        return [Block.model_validate(block) for block in self.content]

    @blocks.setter
    def blocks(self, blocks: list[Block]) -> None:
        self.content = [block.model_dump(mode="json", exclude_defaults=True) for block in blocks]


class Arrival(models.Model):
    """A message that has been dealt with, so that a second copy does nothing. Its text isn't kept."""

    digest = models.CharField(max_length=64, unique=True)
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    outcome = models.CharField(max_length=20)
    prompts = models.JSONField(default=list)
    reached = models.DateTimeField()
    handled = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"From {self.person}: {self.outcome}"


class Mailbox(models.Model):
    """How far a folder has been read. UIDs are comparable only while its UIDVALIDITY stays the same.

    A junk folder has a row of its own, but its failures are kept in the row of the folder that replies should come to.
    """

    account = models.CharField(max_length=64, unique=True)
    validity = models.BigIntegerField(default=0)
    last_uid = models.BigIntegerField(default=0)
    failing_since = models.DateTimeField(null=True)
    problem = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return "The mailbox for replies"


class UnreadMessage(models.Model):
    """A message that couldn't be read, and is tried again for as long as it is there.

    It is `identified` if its headers could be, and `letter` is then the one that it answers, if any.
    """

    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="+")
    folder = models.TextField()
    uid = models.BigIntegerField()
    identified = models.BooleanField(default=False)
    letter = models.ForeignKey(Letter, models.SET_NULL, null=True, related_name="+")
    problem = models.CharField(max_length=300)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mailbox", "folder", "uid"], name="one_row_a_message")]

    def __str__(self) -> str:
        return f"Message {self.uid} in {self.folder}"
