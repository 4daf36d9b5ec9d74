import base64

from django.db import models
from django.utils import timezone

from accounts.models import Person
from campaigns.models import Campaign
from pictures import references

USUAL_QUOTA = 200
LARGEST_QUOTA = 1000  # An export must be able to hold it.


class Picture(models.Model):
    """`key` is a hash of the picture and its uploader, so two people's uploads of one file have nothing in common.

    `stored` counts the bytes of its copies. With no campaign, it belongs to its uploader's account.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="pictures")
    key = models.CharField(max_length=references.KEY_LENGTH)
    uploader = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=100, blank=True)
    stored = models.PositiveIntegerField()
    uploaded = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_picture_a_key")]

    def __str__(self) -> str:
        return self.name or "Picture"

    def get_absolute_url(self) -> str:
        assert self.campaign_id
        return references.address(self.campaign_id, self.key)

    @property
    def markdown(self) -> str:
        return references.markdown(self.key, self.name.rpartition(".")[0] or self.name)

    def copy_at(self, size: str) -> "Copy":
        """The largest that is no larger than `size`, or else the smallest. A small picture has only one."""
        fitting = self.copies.filter(side__lte=references.SIZES[size]).order_by("-side").first()
        return fitting or self.copies.earliest("side")


class Copy(models.Model):
    """A picture as it is served. `side` is the longest that a side may be at this size."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="copies")
    side = models.PositiveIntegerField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    format = models.CharField(max_length=4)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "side"], name="one_copy_a_size")]

    def __str__(self) -> str:
        return f"{self.width} by {self.height}"

    @property
    def media_type(self) -> str:
        return f"image/{self.format}"

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


class Showing(models.Model):
    """A thing that shows a picture, and was written by someone who could see it. See `pictures.showing`."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="showings")
    kind = models.CharField(max_length=20)
    place = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "kind", "place"], name="one_showing_a_place")]

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


class Portrait(models.Model):
    """`public` says that everyone knew of the character when it was set, so that it outlasts their death."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    character = models.CharField(max_length=200)
    name = models.CharField(max_length=200)
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="portraits")
    public = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "character"], name="one_portrait_each")]

    def __str__(self) -> str:
        return f"Portrait of {self.name}"


class Quota(models.Model):
    """One row: the room that the owner gives each campaign."""

    megabytes = models.PositiveIntegerField(default=USUAL_QUOTA)

    def __str__(self) -> str:
        return f"{self.megabytes} MB"

    @classmethod
    def current(cls) -> "Quota":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
