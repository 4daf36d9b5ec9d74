def open_tab(page, name):
    """Go to one of a campaign's pages, by way of "More" if that is where it is."""
    tabs = page.get_by_role("navigation", name="Pages of the campaign")
    more, link = tabs.get_by_text("More", exact=True), tabs.get_by_role("link", name=name)
    if not link.is_visible():
        more.click()
    link.click()
