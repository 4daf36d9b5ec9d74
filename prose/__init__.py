"""The one Markdown renderer. It knows no campaign: `campaigns.writing` finds what a reader's links lead to."""
