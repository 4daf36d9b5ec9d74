// Undo and redo, over states that are strings. The latest steps outlast a reload, or a visit to another page.

const MOST = 200;
const KEPT = 12;

export class History {
  // If the state has changed since this tab last had it, that change can be undone too.
  constructor(key, opening) {
    this.key = key;
    const kept = JSON.parse(sessionStorage.getItem(key)) ?? { past: [], future: [], present: opening };
    ({ past: this.past, future: this.future, present: this.present } = kept);
    addEventListener("pagehide", () => this.#keep());
  }

  // Steps that follow each other with the same `run`, as the letters of a name do, are undone together.
  record(state, run = null) {
    if (state === this.present) return;
    if (!run || run !== this.run) this.past = [...this.past, this.present].slice(-MOST);
    Object.assign(this, { present: state, future: [], run });
  }

  undo() {
    return this.#step(this.past, this.future);
  }

  redo() {
    return this.#step(this.future, this.past);
  }

  #step(from, to) {
    if (!from.length) return null;
    to.push(this.present);
    this.run = null;
    return (this.present = from.pop());
  }

  #keep() {
    for (const steps of [KEPT, 1]) {
      const kept = { past: this.past.slice(-steps), future: this.future.slice(-steps), present: this.present };
      try {
        return sessionStorage.setItem(this.key, JSON.stringify(kept));
      } catch {
        sessionStorage.removeItem(this.key); // It is full, and fewer steps may fit.
      }
    }
  }
}

// Ctrl+Z, and Ctrl+Y or Ctrl+Shift+Z, except in a box of text, which has its own.
export function listenForUndo(undo, redo) {
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
    if (event.target.matches("input[type=text], input[type=number], textarea")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
}
