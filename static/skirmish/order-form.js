// Reads and writes the rows of the orders form.
import { fill } from "./console.js";
import { readPlace, writePlace } from "./places.js";

export const CARRY_ON = "carry-on";
const part = (row, name) => row.querySelector(`[name$=".${name}"]`);

export class OrderForm {
  constructor(form, data) {
    Object.assign(this, { form, data });
  }

  get #rows() {
    return [...this.form.querySelectorAll("[data-order]")];
  }

  get units() {
    return this.#rows.filter((row) => part(row, "who").type === "hidden").map((row) => part(row, "who").value);
  }

  /** Every order on offer, with what it does or why it is barred. */
  get deeds() {
    const options = [...part(this.#rows[0], "do").options].filter(({ value }) => value && value !== CARRY_ON);
    return options.map(({ value, text, title, disabled }) => ({ key: value, label: text.split(" (")[0], note: title, barred: disabled }));
  }

  /** The order given on this form, if there is one. */
  given(who) {
    const row = this.#rows.find((each) => part(each, "who").value === who);
    if (!row || ["", CARRY_ON].includes(part(row, "do").value)) return null;
    const words = part(row, "to").value.split(/[\s,;>→]+/).filter(Boolean);
    const route = words.map((word) => readPlace(this.data, word)).filter(Boolean);
    return { do: part(row, "do").value, route, target: part(row, "at").value || null };
  }

  /** With no order, the row goes back to the standing one. */
  give(who, order) {
    const row = this.#rows.find((each) => part(each, "who").value === who) ?? this.#spareRow();
    const fixed = part(row, "who").type === "hidden";
    fill(
      [part(row, "do"), order?.do ?? (fixed ? CARRY_ON : "")],
      [part(row, "who"), order || fixed ? who : ""],
      [part(row, "to"), (order?.route ?? []).map(writePlace).join(", ")],
      [part(row, "at"), order?.target ?? ""],
    );
  }

  #spareRow() {
    const rows = this.#rows;
    const blank = rows.find((row) => !part(row, "who").value);
    if (blank) return blank;
    const row = rows.at(-1).cloneNode(true);
    for (const notes of row.querySelectorAll("div")) notes.remove();
    for (const input of row.querySelectorAll("[name]")) {
      input.name = input.name.replace(/\d+/, rows.length);
      for (const stale of ["id", "aria-describedby", "aria-invalid"]) input.removeAttribute(stale);
    }
    rows.at(-1).after(row);
    return row;
  }
}
