from django.db import models

from campaigns.models.campaign import Campaign


class Entry(models.Model):
    """One line of the journal, which only grows.

    `state` is the packed game after it, less the first `shared` bytes, which are as in the entry before. Read it with
    `entry_columns.state_of`. `hash` is the SHA-256 of the hash before it, then `body`, then the whole packed game.

    `audience` repeats who can see any of the body's events, `back_to` the body's own, `gm_stepped_in` whether it is one
    for the Rulings page, and `weights` whose news it is, so that entries can be found without opening the others.
    """

    EVERYONE = "*"  # In `audience`.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    seq = models.PositiveIntegerField()
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001 (only nulls may repeat)
    audience = models.TextField()
    back_to = models.PositiveIntegerField(null=True)
    body = models.TextField()
    state = models.BinaryField()
    hash = models.CharField(max_length=64)
    shared = models.PositiveIntegerField(null=True)
    gm_stepped_in = models.BooleanField(null=True)  # Null is no. Adding it so spares SQLite a copy of the table.
    weights = models.TextField(null=True)  # noqa: DJ001 (as above)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_a_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="one_entry_a_request"),
        ]
        indexes = [
            models.Index(fields=["campaign", "seq"], condition=models.Q(shared=None), name="whole_states"),
            models.Index(fields=["campaign", "seq"], condition=models.Q(back_to__isnull=False), name="goings_back"),
            models.Index(fields=["campaign", "seq"], condition=models.Q(gm_stepped_in=True), name="gm_stepped_in"),
            models.Index(fields=["campaign", "seq", "weights"], condition=models.Q(weights__isnull=False), name="news"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.seq}"
