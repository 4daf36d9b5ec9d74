// Gives each `textarea[data-editor]` a toolbar, a preview, pasted pictures and a draft.
import { restore } from "./drafts.js";
import { MARKS, putApart } from "./marks.js";

const PAUSE_MS = 500;
const campaign = () => document.body.dataset.person && document.getElementById("page").dataset.campaign;
const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
const editors = new WeakMap();

class Editor {
  #uploads = 0;
  #previews = 0;

  constructor(box) {
    this.box = box;
    this.tools = make("editor-tools");
    this.notes = make("editor-notes");
    this.status = make("p");
    this.preview = make("div", { className: "editor-preview", hidden: true });
    this.status.setAttribute("role", "status");
    this.notes.append(this.status, this.preview);
    this.#addTools();
    box.addEventListener("input", () => {
      clearTimeout(this.pause);
      if (!this.preview.hidden) this.pause = setTimeout(() => this.#showPreview(), PAUSE_MS);
    });
    box.addEventListener("keydown", (event) => this.#shortcut(event));
    box.addEventListener("paste", (event) => this.#takeFiles(event, event.clipboardData));
    box.addEventListener("drop", (event) => this.#takeFiles(event, event.dataTransfer));
    box.form.addEventListener("submit", (event) => this.#waitForUploads(event), true);
  }

  // A live update takes away whatever the server didn't send.
  attach() {
    if (this.box.previousElementSibling === this.tools && this.box.nextElementSibling === this.notes) return;
    this.box.before(this.tools);
    this.box.after(this.notes);
    if (!this.box.value) {
      this.#say("");
      this.#togglePreview(false);
    }
    const discard = restore(this.box);
    if (!discard) return;
    this.#say("This is the draft that you hadn’t sent. ");
    const onclick = () => [discard(), this.#say(""), this.box.focus()];
    this.status.append(make("button", { type: "button", className: "quiet", textContent: "Discard it", onclick }));
  }

  #addTools() {
    this.tools.setAttribute("role", "toolbar");
    this.tools.setAttribute("aria-label", "Formatting");
    for (const [name, [face, mark]] of Object.entries(MARKS)) {
      if (name !== "GM only" || this.box.dataset.editor === "sections") this.#addButton(name, face, () => mark(this.box));
    }
    if (campaign()) {
      const chooser = make("input", { type: "file", accept: "image/*,.heic,.heif", multiple: true });
      chooser.onchange = () => this.#upload([...chooser.files]).then(() => (chooser.value = ""));
      this.#addButton("Picture", "Picture", () => chooser.click());
      this.previewButton = this.#addButton("Preview", "Preview", () => this.#togglePreview(this.preview.hidden));
      this.previewButton.setAttribute("aria-expanded", "false");
    }
    // The toolbar is one stop for Tab, and the arrow keys move along it.
    this.tools.firstChild.tabIndex = 0;
    this.tools.addEventListener("keydown", ({ key, target }) => {
      const { firstChild, lastChild } = this.tools;
      ({ ArrowRight: target.nextSibling ?? firstChild, ArrowLeft: target.previousSibling ?? lastChild })[key]?.focus();
    });
  }

  #addButton(name, face, onclick) {
    const button = make("button", { type: "button", textContent: face, title: name, tabIndex: -1, onclick });
    button.setAttribute("aria-label", name);
    button.dataset.tool = name;
    this.tools.append(button);
    return button;
  }

  #shortcut(event) {
    const name = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && { b: "Bold", i: "Italic" }[event.key];
    if (!name) return;
    event.preventDefault();
    MARKS[name][1](this.box);
  }

  #say(text, bad = false) {
    this.status.textContent = text;
    this.status.className = bad ? "bad" : "";
  }

  // Throws an error whose message is for the writer.
  async #send(path, name, value) {
    const body = new FormData();
    body.append(name, value);
    const token = this.box.form.elements.csrfmiddlewaretoken.value;
    const headers = { "X-CSRFToken": token, Accept: "application/json" };
    const answer = await fetch(path, { method: "POST", body, headers }).catch(() => null);
    if (!answer) throw new Error("The server can’t be reached. Try again in a moment.");
    if (answer.redirected) throw new Error("You have been signed out. Your draft is kept.");
    if (answer.ok) return answer;
    const type = answer.headers.get("Content-Type") ?? "";
    if (type.includes("json")) throw new Error((await answer.json()).detail);
    if (type.includes("text/plain")) throw new Error(await answer.text());
    throw new Error(answer.status === 413 ? "That file is too large." : "The server refused that. Reload the page.");
  }

  #togglePreview(shown) {
    this.preview.hidden = !shown;
    this.previewButton?.setAttribute("aria-expanded", shown);
    if (shown) this.#showPreview();
  }

  async #showPreview() {
    const mine = ++this.#previews;
    try {
      const answer = await this.#send(this.box.dataset.preview ?? `${campaign()}preview/`, "text", this.box.value);
      const html = await answer.text();
      if (mine === this.#previews) this.preview.innerHTML = this.box.value.trim() ? html : "<p>Nothing yet.</p>";
    } catch ({ message }) {
      if (mine === this.#previews) this.preview.replaceChildren(make("p", { className: "bad", textContent: message }));
    }
  }

  #takeFiles(event, { files, types }) {
    // A word processor puts a picture of the copied words beside the words themselves.
    if (!files.length || !campaign() || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    this.#upload([...files]);
  }

  async #upload(files) {
    const [notes, faults] = [[], []];
    this.box.form.setAttribute("data-edited", "");
    this.#uploads += 1;
    for (const file of files) {
      this.#say(`Sending ${file.name}…`);
      try {
        const { markdown, note } = await (await this.#send(`${campaign()}pictures/`, "picture", file)).json();
        putApart(this.box, markdown, this.box.selectionEnd);
        notes.push(`${file.name} has been added. ${note ?? ""}`);
      } catch ({ message }) {
        faults.push(message.includes(file.name) ? message : `${file.name}: ${message}`);
      }
    }
    this.#uploads -= 1;
    this.#say([...faults, ...notes].join(" "), faults.length > 0);
  }

  #waitForUploads(event) {
    if (!this.#uploads) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#say("A picture is still on its way. Send this once it has arrived.", true);
  }
}

function attachAll() {
  for (const box of document.querySelectorAll("form textarea[data-editor]")) {
    if (!editors.has(box)) editors.set(box, new Editor(box));
    editors.get(box).attach();
  }
}

const styles = make("link", { rel: "stylesheet", href: new URL("editor.css", import.meta.url) });
styles.addEventListener("load", () => {
  attachAll();
  document.addEventListener("regnal:page", attachAll);
});
document.head.append(styles);
