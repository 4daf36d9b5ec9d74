from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.markup.fragments import drawn
from campaigns.visit import Visit
from skirmish.rules.drawing.key import ground_key

register = template.Library()


@register.simple_tag
def key_to_the_ground(visit: Visit) -> SafeString:
    """It changes only with the house rules, so it is drawn once."""

    def draw() -> str:
        return render_to_string("skirmish/_ground_key.html", {"entries": ground_key(visit.view.tables)})

    return SafeString(drawn.get((ground_key, visit.campaign.setup_id), draw))
