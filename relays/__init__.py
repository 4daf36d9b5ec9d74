"""A campaign elsewhere: chat webhooks, a calendar feed, and reports to paste into a forum."""
