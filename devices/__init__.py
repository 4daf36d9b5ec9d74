"""Web Push, and the service worker that also speaks for the installed app when it is offline."""
