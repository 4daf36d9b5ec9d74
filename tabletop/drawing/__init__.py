"""Maps, charts and coats of arms as SVG that a page shows under a strict CSP and a letter carries as PNG."""
