// Saves a document as it changes. Until the server has a change, the browser keeps it too, and goes on trying.
//
// `editor` has read(), which gives the document; merge(before, mine, theirs); receive(answer, document), for what the
// server said and the document as it should now be; and busy(), while a drag is under way.

import { same } from "./merging.js";
import { renewToken } from "./token.js";

const PAUSE_MS = 350;
const RETRY_MS = 4000;
const OFFLINE = "The server can’t be reached. Your work is kept in this browser, and is saved when the server is back.";
const SIGNED_OUT = "You have been signed out. Your work is kept in this browser: reload the page, and sign in again.";
const GONE = "This scenario has been deleted or replaced, or is no longer yours to change. Nothing more can be saved.";

function tell(state, trouble = null) {
  document.getElementById("saving").textContent = state;
  const notice = document.getElementById("trouble");
  if (state === "Saved" || trouble) Object.assign(notice, { hidden: !trouble, textContent: trouble });
}

export class Saver {
  #timer = null;
  #sending = null;
  #unanswered = null; // The server may have it, so it must be sent again before anything newer.

  constructor(form, saved, editor) {
    const address = form.dataset.saves;
    Object.assign(this, { form, address, saved, editor, key: `unsaved ${document.body.dataset.person} ${address}` });
    addEventListener("online", () => this.save());
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
    document.addEventListener("visibilitychange", () => this.save(!document.hidden));
    document.addEventListener("click", (event) => this.#saveBeforeLeaving(event));
  }

  get unsaved() {
    return Boolean(this.#unanswered) || !same(this.saved, this.editor.read());
  }

  // What an earlier visit couldn't save, as {before, after}, or null.
  leftOver() {
    const left = JSON.parse(localStorage.getItem(this.key));
    this.kept = Boolean(left);
    return left;
  }

  changed() {
    tell("Saving…");
    this.#keep();
    this.#later(PAUSE_MS);
  }

  // With `ask`, it goes to the server even with nothing to save, to learn what others have changed.
  async save(ask = false) {
    while (this.#sending) await this.#sending;
    if (this.editor.busy()) return this.#later(PAUSE_MS);
    if (!ask && !this.unsaved) return this.#done();
    this.#sending = this.#send().finally(() => (this.#sending = null));
    await this.#sending;
  }

  async #send() {
    const sent = (this.#unanswered ??= { before: this.saved, after: this.editor.read() });
    const { status, answer, trouble } = await this.#post(sent);
    if (trouble) {
      if (status === 422 || status === 404) this.#unanswered = null;
      else this.#later(RETRY_MS);
      return tell("Not saved", trouble);
    }
    while (this.editor.busy()) await new Promise(requestAnimationFrame);
    const merged = this.editor.merge(status === 409 ? sent.before : sent.after, this.editor.read(), answer.document);
    [this.saved, this.#unanswered] = [answer.document, null];
    this.editor.receive(answer, merged);
    if (this.unsaved) this.changed();
    else this.#done();
  }

  async #post(changes) {
    const headers = { "Content-Type": "application/json", "X-CSRFToken": renewToken(this.form) };
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), 30_000);
    try {
      const body = JSON.stringify(changes);
      const reply = await fetch(this.address, { method: "POST", headers, body, signal: giveUp.signal });
      const { status } = reply;
      if (reply.redirected || status === 403) return { trouble: SIGNED_OUT };
      if (status === 404) return { status, trouble: GONE };
      const answer = await reply.json();
      return reply.ok || status === 409 ? { status, answer } : { status, trouble: answer.detail };
    } catch {
      return { trouble: OFFLINE };
    } finally {
      clearTimeout(timer);
    }
  }

  #later(pause) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), pause);
  }

  #keep() {
    try {
      localStorage.setItem(this.key, JSON.stringify({ before: this.saved, after: this.editor.read() }));
      this.kept = true;
    } catch {
      // Storage is full or forbidden. Leaving the page still asks first.
    }
  }

  #done() {
    if (this.kept) localStorage.removeItem(this.key);
    this.kept = false;
    tell("Saved");
  }

  async #saveBeforeLeaving(event) {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !this.unsaved) return;
    event.preventDefault();
    await this.save();
    await this.save(); // The first may only have learned of another's change.
    location.assign(link.href);
  }
}
