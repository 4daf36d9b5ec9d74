from django.db import models

from campaigns.models import Record


class Battle(Record):
    """A campaign's one battle. The scores are filled in when it ends, since the mist hides them until then."""

    class Way(models.TextChoices):
        REGALIA = "regalia", "The prize was carried off"
        GUNS = "guns", "Enough guns were carried off"
        DRIVEN_OFF = "driven-off", "The defenders were driven off"
        BEATEN_OFF = "beaten-off", "The attackers were beaten off"
        TIME = "time", "Time ran out"
        RULING = "ruling", "The GM ended it"
        OBJECTIVES = "objectives", "A side met its objectives"
        TIE = "tie", "Both sides met their terms, or neither"

    scenario = models.TextField()
    attackers = models.PositiveIntegerField()
    defenders = models.PositiveIntegerField()
    alarm_turn = models.PositiveIntegerField(null=True)
    alarm_cause = models.TextField(blank=True)
    last_turn = models.PositiveIntegerField(null=True)
    winner = models.CharField(max_length=20, blank=True)
    way = models.CharField(max_length=20, choices=Way, blank=True)
    guns = models.PositiveIntegerField(null=True)
    captives = models.PositiveIntegerField(null=True)
    attackers_lost = models.PositiveIntegerField(null=True)
    defenders_lost = models.PositiveIntegerField(null=True)
    defenders_fled = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_battle_a_campaign")]

    def __str__(self) -> str:
        return self.scenario


class BattleTurn(Record):
    """`reel` is the turn as the public saw it, and `seq` the journal entry in which it was played."""

    number = models.PositiveIntegerField()
    seq = models.PositiveIntegerField()
    reel = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_row_a_battle_turn")]

    def __str__(self) -> str:
        return f"Turn {self.number}"
