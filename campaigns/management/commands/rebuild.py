from typing import Any

from accounts.database import DatabaseCommand
from campaigns import record
from campaigns.models import Campaign


class Command(DatabaseCommand):
    help = "Write every campaign's public record again from its journal."

    def handle(self, *args: Any, **options: Any) -> None:
        campaigns = list(Campaign.objects.only("pk"))
        for campaign in campaigns:
            record.rebuild(campaign)
        self.stdout.write(f"Records rebuilt: {len(campaigns)}")
