from campaigns.models.campaign import Campaign, Prompt, Status, StoredSetup
from campaigns.models.job import Job
from campaigns.models.journal import Entry, Record
from campaigns.models.people import Invitation, Member, Seat

__all__ = ["Campaign", "Entry", "Invitation", "Job", "Member", "Prompt", "Record", "Seat", "Status", "StoredSetup"]
