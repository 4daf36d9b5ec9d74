def open_tab(page, tab, inner=None):
    """Go to one of a campaign's tabs, and then to one of the pages under it."""
    page.get_by_role("navigation", name="Pages of the campaign").get_by_role("link", name=tab).click()
    if inner:
        page.get_by_role("navigation", name=f"Pages under {tab}").get_by_role("link", name=inner).click()
