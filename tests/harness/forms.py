from collections import defaultdict
from html.parser import HTMLParser


class FormReader(HTMLParser):
    def __init__(self, form_id):
        super().__init__()
        self.form_id, self.inside, self.values = form_id, False, defaultdict(list)
        self.select = self.textarea = None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.inside = given.get("id") == self.form_id
        if not (self.inside or given.get("form") == self.form_id or self.select) or "disabled" in given:
            return
        name, ticks = given.get("name"), given.get("type") in ("checkbox", "radio")
        if tag == "input" and name and (not ticks or "checked" in given):
            self.values[name].append(given.get("value") or ("on" if ticks and "value" not in given else ""))
        elif tag == "textarea" and name:
            self.textarea = name
            self.values[name].append("")
        elif tag == "select" and name:
            self.select = name
            self.values[name].append(None)
        elif tag == "option" and self.select and ("selected" in given or self.values[self.select][-1] is None):
            self.values[self.select][-1] = given.get("value") or ""

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea][-1] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.inside &= tag != "form"
        if tag in ("select", "textarea"):
            self.select = self.textarea = None


def form_values(html, form_id):
    """What a browser with no JavaScript would send from a form, untouched."""
    reader = FormReader(form_id)
    reader.feed(html)
    assert reader.values, f"The page has no form {form_id}."
    return {name: [value for value in values if value is not None] for name, values in reader.values.items()}
