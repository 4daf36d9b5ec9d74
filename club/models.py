from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from campaigns.games import hosted
from campaigns.models import Campaign, Seat
from pictures.models import Picture
from scenarios.models import StoredScenario

LONGEST_PITCH = 1000
LONGEST_WORDS = 500


class Profile(models.Model):
    """It is made when its member first takes part in the club. Until then, other members can see nothing of them."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="profile")
    words = models.TextField(blank=True)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    hidden = models.BooleanField(default=False)
    hears_of_games = models.BooleanField(default=False)
    volunteers = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Profile of {self.person}"

    def get_absolute_url(self) -> str:
        return reverse("club:profile", args=[self.person_id])


class Block(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    blocked = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.person} blocks {self.blocked}"


class Listing(models.Model):
    """A campaign among the open games. The columns from `free_seats` to `rated` follow it at each commit.

    The row of a game that `began_listed` is kept when it is no longer `shown`, since its result goes on profiles.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="listing")
    ruleset = models.CharField(max_length=40)
    pitch = models.TextField(blank=True)
    players = models.PositiveSmallIntegerField()
    by_application = models.BooleanField(default=False)
    starts_itself = models.BooleanField(default=False)
    watchable = models.BooleanField(default=False)
    free_seats = models.PositiveSmallIntegerField(default=0)
    world = models.CharField(max_length=200, blank=True)
    pace = models.CharField(max_length=10, blank=True)
    started = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    shown = models.BooleanField(default=True)
    began_listed = models.BooleanField(default=False)

    class Meta:
        # It has all that the list is filtered by, so a filter that few games fit reads no other rows.
        indexes = [
            models.Index(
                fields=["id", "ruleset", "pace", "started", "rated", "free_seats"],
                condition=models.Q(shown=True),
                name="listings_shown",
            )
        ]

    def __str__(self) -> str:
        return f"Listing of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("club:game", args=[self.campaign_id])


class Call(models.Model):
    """A seat that is posted as wanting a substitute."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="call")

    def __str__(self) -> str:
        return f"Call for the seat of {self.seat}"

    def get_absolute_url(self) -> str:
        return reverse("club:call", args=[self.pk])


class Application(models.Model):
    """For a seat in a lobby, or in answer to a `call`. One that is declined is kept, so it can't be sent again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    call = models.ForeignKey(Call, models.CASCADE, null=True, related_name="applications")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    words = models.TextField(blank=True)
    declined = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.person} for {self.campaign}"

    def get_absolute_url(self) -> str:
        if self.call_id:
            return reverse("club:call", args=[self.call_id])
        return reverse("club:game", args=[self.campaign_id])


class NamedInvitation(models.Model):
    """As `campaigns.models.Invitation`, but for one account, and with no link to pass on."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    sender = models.ForeignKey(Person, models.CASCADE, related_name="+")
    plays = models.BooleanField()
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    replaces = models.BooleanField(default=False)
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_named_invitation")]

    def __str__(self) -> str:
        return f"{self.person} to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("club:invitation", args=[self.campaign_id])

    @property
    def to_do(self) -> str:
        if self.seat and self.replaces:
            return f"take over the seat of {self.seat.name}"
        return "play" if self.plays else "watch"


class Sitting(models.Model):
    """Someone who took or lost a seat after play began. It outlives their membership, since they know its secrets.

    `seat` is its key, or empty if that isn't known or they only watched an ending that was then rewound. The turns are
    those up to when they last gave it up.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    seat = models.CharField(max_length=20, blank=True)
    on_time = models.PositiveIntegerField(default=0)
    late = models.PositiveIntegerField(default=0)
    left = models.BooleanField(default=False)
    rescued = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_sitting")]

    def __str__(self) -> str:
        return f"{self.person} in {self.campaign}"


class RatedGame(models.Model):
    class State(models.TextChoices):
        PROPOSED = "proposed"
        AGREED = "agreed"
        UNAGREED = "unagreed"
        VOID = "void"
        COUNTED = "counted"

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="rated")
    state = models.CharField(max_length=10, choices=State, default=State.PROPOSED)
    reason = models.CharField(max_length=300, blank=True)  # Why it doesn't count. It follows "because".

    def __str__(self) -> str:
        return f"Rating of {self.campaign}"


class Consent(models.Model):
    """To a rated game. From the start, there is one for each player who began it, with the key of their `seat`."""

    game = models.ForeignKey(RatedGame, models.CASCADE, related_name="consents")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    seat = models.CharField(max_length=20, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "person"], name="one_consent")]

    def __str__(self) -> str:
        return f"Consent of {self.person}"


class Result(models.Model):
    """How a listed or rated game ended for one player. `change` is what it did to their rating, if it counted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    listed = models.BooleanField()
    place = models.PositiveSmallIntegerField(null=True)  # None if they left, or the game ended with no order.
    seats = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    left = models.BooleanField(default=False)
    change = models.IntegerField(null=True)
    remark = models.CharField(max_length=400, blank=True)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_result_each")]

    def __str__(self) -> str:
        return f"{self.person} in {self.campaign}"


class Rating(models.Model):
    """OpenSkill's `mu` and `sigma` for one game, and the `points` that the ladder shows for them.

    `rivals` counts the different people whom they have been rated against.
    """

    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    ruleset = models.CharField(max_length=40)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    games = models.PositiveIntegerField(default=0)
    rivals = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "ruleset"], name="one_rating_a_game")]
        indexes = [models.Index(fields=["ruleset", "-points"], name="ladder")]

    def __str__(self) -> str:
        return f"{self.person}: {self.points}"

    @property
    def game_name(self) -> str:
        return hosted(self.ruleset).name


class Rematch(models.Model):
    """`withheld` is the lobby's scenario, while its secret briefings wait in the earlier game for the start."""

    earlier = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    withheld = models.ForeignKey(StoredScenario, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Rematch of {self.earlier}"
