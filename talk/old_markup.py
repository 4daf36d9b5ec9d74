"""The Markdown of posts stored by 1.0.0, in which bars, double brackets and pictures were plain text."""

import re
from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
MARKDOWN.disable(["image", "lheading", "reference"])
TAGS = {"a", "blockquote", "br", "code", "em", "h3", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}


@lru_cache(maxsize=1000)
def render(markdown: str) -> SafeString:
    """No class or style gets through, so nothing typed can look like a roll."""
    html = re.sub(r"(</?h)[1-6]>", r"\g<1>3>", MARKDOWN.render(markdown))
    cleaned = nh3.clean(
        html,
        tags=TAGS,
        attributes={"a": {"href"}, "ol": {"start"}, "*": set()},
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow noopener noreferrer",
    )
    return mark_safe(cleaned)
