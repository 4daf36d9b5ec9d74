// The buttons beside the table. They only fill in the decision's form, which is what gets sent.
import { unfold } from "../regnal/errors.js";
import { node, use } from "./svg.js";

/** Each is {key, label, press, pressed, barred, done, unit, primary}. Buttons are reused, so that focus stays put. */
export function showButtons(id, wanted) {
  const holder = document.getElementById(id);
  for (const button of [...holder.children]) if (!wanted.some(({ key }) => key === button.dataset.key)) button.remove();
  for (const [index, { key, label, press, pressed, barred, done, unit, primary, quiet, title }] of wanted.entries()) {
    const button = holder.querySelector(`[data-key="${key}"]`) ?? Object.assign(document.createElement("button"), { type: "button" });
    const base = unit && node("svg", { class: "raid-base", viewBox: "-6 -6 13 13", "aria-hidden": true }, use(`${unit.side}-up`, { fill: unit.colour }));
    if (button.textContent !== label) button.replaceChildren(...(base ? [base] : []), label);
    Object.assign(button, { onclick: press, className: primary ? "primary" : quiet ? "quiet" : "", title: title ?? "" });
    button.dataset.key = key;
    button.toggleAttribute("data-done", Boolean(done));
    button.ariaPressed = pressed ?? null;
    button.ariaDisabled = barred ? true : null;
    if (holder.children[index] !== button) holder.insertBefore(button, holder.children[index] ?? null);
  }
}

export function hint(words, warnings = []) {
  const line = document.getElementById("raid-hint");
  if (line.textContent === [words, ...warnings].join(" ")) return;
  const warning = (text) => Object.assign(document.createElement("strong"), { className: "raid-warning", textContent: text });
  line.replaceChildren(words, ...warnings.flatMap((text) => [" ", warning(text)]));
}

/** Sets inputs as if they had been typed in, so that the draft is saved and the table redrawn. */
export function fill(...pairs) {
  for (const [input, value] of pairs) input.value = value;
  unfold(pairs[0][0]);
  pairs[0][0].dispatchEvent(new Event("input", { bubbles: true }));
}

/** The form's own buttons, repeated within reach of the table. */
export function formButtons(form) {
  const [plays, suggests] = [form.querySelector("[data-plays]"), form.querySelector("[name=_suggest]")];
  const sealed = form.closest(".ask").matches("[data-sealed]");
  if (sealed && !form.closest("details").open) return [];
  return [
    { key: "play", label: sealed ? "Seal the changes" : plays.textContent, primary: true, press: () => plays.click() },
    ...(suggests ? [{ key: "suggest", label: "Suggest", quiet: true, press: () => suggests.click() }] : []),
  ];
}
