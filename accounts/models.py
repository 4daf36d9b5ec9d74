import uuid
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models, transaction
from django.utils import timezone

LONGEST_NAME = 40


class People(BaseUserManager["Person"]):
    def create_user(self, email: str, name: str, password: str | None = None, **details: Any) -> "Person":
        person = self.model(email=email.strip().lower(), name=name, **details)
        person.set_password(password or None)
        person.save()
        return person

    def create_superuser(self, email: str, name: str, password: str | None = None, **details: Any) -> "Person":
        return self.create_user(email, name, password, is_superuser=True, **details)


class Person(AbstractBaseUser, PermissionsMixin):
    """Someone with an account. A superuser is an owner of the server, which gives no sight of any campaign."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    email = models.EmailField("email address", unique=True)
    name = models.CharField(max_length=LONGEST_NAME)
    time_zone = models.CharField(max_length=64, default="UTC")
    is_active = models.BooleanField(default=True)
    joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[People] = People()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        verbose_name_plural = "people"
        indexes = [models.Index(fields=["joined"], name="people_by_joining")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django sets `_password` for a new password, by whatever page or command, and not when it renews an old hash.
        changes_password = getattr(self, "_password", None) is not None and not self._state.adding
        with transaction.atomic():
            super().save(*args, **kwargs)
            if changes_password:
                self.end_mailed_links()

    def end_mailed_links(self) -> None:
        """Those that sign in or confirm an address. A password reset's link is signed with both, and ends by itself."""
        Link.objects.filter(person=self).delete()
        EmailAddress.objects.filter(user=self).delete()

    @property
    def is_staff(self) -> bool:
        return self.is_superuser

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class ApiToken(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Link(models.Model):
    """A link that works once. It signs `person` in or, with no person, makes the owner's account."""

    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    leads_to = models.CharField(max_length=300, default="/")
    expires = models.DateTimeField()
    made_by = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")  # An owner.

    def __str__(self) -> str:
        return f"Link for {self.person or 'the owner'}"


class OwnerAct(models.Model):
    """A line of the owners' log. It holds no name, so a deleted account leaves none. One that `warns` gave a way in."""

    at = models.DateTimeField(default=timezone.now)
    owner = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    at_the_shell = models.BooleanField(default=False)
    did = models.CharField(max_length=300)
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="owner_acts")
    warns = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self._worded(self.person.name if self.person else "a former member")

    @property
    def as_told(self) -> str:
        """To the person whom it concerns."""
        return self._worded("your account")

    def _worded(self, whom: str) -> str:
        nameless = "Someone at the server’s shell" if self.at_the_shell else "A former owner"
        return f"{self.owner.name if self.owner else nameless} {self.did.replace('{person}', whom)}."


class Tally(models.Model):
    """How much of a rate limit has been used. `key` is a keyed hash, so it names no person or address."""

    key = models.CharField(max_length=64, primary_key=True)
    uses = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.uses} until {self.ends}"


class Server(models.Model):
    """The one row of settings that the owner makes in the browser. The environment wins over it."""

    open = models.BooleanField("anyone may make an account", default=False)
    url = models.CharField("public address", max_length=200, blank=True)
    served_url = models.CharField(max_length=200, blank=True)
    email_url = models.CharField(max_length=500, blank=True)
    reply_address = models.EmailField(blank=True)
    imap_url = models.CharField(max_length=500, blank=True)

    def __str__(self) -> str:
        return "Server settings"
