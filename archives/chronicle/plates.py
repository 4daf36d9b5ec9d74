"""The book's pictures, which are written into it."""

from collections.abc import Iterator, Mapping

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from pictures.models import Picture
from prose import html


class Plates:
    """It is given only text that the book may hold. A picture goes in if that text's writer could see it."""

    def __init__(self, campaign: Campaign, links: Mapping[str, str]) -> None:
        self.campaign = campaign
        self.links = links
        self.shown: set[str] = set()
        self.portraits: set[str] = set()

    def _shown_at(self, kind: str, place: str) -> QuerySet[Picture]:
        return self.campaign.pictures.filter(showings__kind=kind, showings__place=place)

    def html(self, text: str, kind: str, place: str) -> SafeString:
        pictures = {}
        for picture in self._shown_at(kind, place).filter(key__in=html.pictures_in(text)):
            # Every showing is another copy in the file, so repeats are small.
            repeated = picture.key in self.shown or text.count(picture.key) > 1
            pictures[picture.key] = html.Picture(picture.copy_at("small" if repeated else "medium").data_url)
        self.shown.update(pictures)
        return SafeString(html.page_html(text, self.links, pictures).replace(' loading="lazy">', ">"))

    def portrait(self, key: str) -> str:
        """Its class in the style sheet, where it is written once however often it is shown."""
        if key and (key in self.portraits or self.campaign.pictures.filter(key=key).exists()):
            self.portraits.add(key)
            return f"portrait-{key}"
        return ""

    def portrait_styles(self) -> Iterator[str]:
        for picture in self.campaign.pictures.filter(key__in=self.portraits).order_by("key"):
            yield f'.portrait-{picture.key} {{ background-image: url("{picture.copy_at("small").data_url}"); }}\n'
