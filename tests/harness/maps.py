ON_SCREEN = """async (svg, hex) => {
    const { centre } = await import(new URL("hexgrid.js", document.querySelector("script[src*='regnal/regnal']").src));
    const at = () => new DOMPoint(...centre(hex)).matrixTransform(svg.getScreenCTM());
    const frame = svg.closest(".hexmap-scroll"), box = frame?.getBoundingClientRect();
    frame?.scrollBy(at().x - box.left - box.width / 2, at().y - box.top - box.height / 2);
    if (at().y < 60 || at().y > innerHeight - 60) scrollBy(0, at().y - innerHeight / 2);
    return [at().x, at().y];
}"""


def where(page, hex):
    """Where a hex of the page's first map is in the window, after scrolling to it. It may have no element."""
    return page.locator("svg.hexmap").first.evaluate(ON_SCREEN, hex)


def tap_hex(page, hex):
    page.mouse.click(*where(page, hex))
