"""The one Markdown renderer. It knows no campaign: `campaigns.markup.writing` finds what a reader's links lead to."""
