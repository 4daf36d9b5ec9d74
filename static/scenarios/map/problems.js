// The list of faults and warnings. Each leads to its place on the map.

const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let listed = null;

export function listProblems(editor) {
  const { problems, fields } = editor;
  if (JSON.stringify(problems) === listed) return;
  listed = JSON.stringify(problems);
  const faults = problems.filter((problem) => !problem.warning).length;
  const warnings = problems.length - faults;
  fields.verdict.textContent = faults ? counted(faults, "fault") : warnings ? counted(warnings, "warning") : "No faults";
  fields.verdict.classList.toggle("bad", faults > 0);
  fields.verdict.onclick = () => document.getElementById("checks").focus();
  const items = problems.map((problem) => item(editor, problem));
  const none = make("li", { className: "good", textContent: "None. This world is ready to play." });
  document.getElementById("problems").replaceChildren(...(items.length ? items : [none]));
}

function item(editor, { message, hexes, side, warning }) {
  const line = make("li");
  line.append(make("span", { className: warning ? "tag" : "tag accent", textContent: warning ? "Warning" : "Fault" }), ` ${message} `);
  if (!hexes.length && !side) return line;
  const button = line.appendChild(make("button", { type: "button", className: "quiet", textContent: "Show" }));
  button.append(make("span", { className: "unseen", textContent: `: ${message}` }));
  button.addEventListener("click", () => {
    const lands = [...editor.board.owners].filter(([, owner]) => owner === side).map(([hex]) => hex);
    if (hexes.length || lands.length) editor.goTo(hexes.length ? hexes : lands);
    else editor.use("borders").refresh(side);
    editor.stage.say(message);
    editor.stage.element.focus({ preventScroll: true });
    editor.stage.element.scrollIntoView({ block: "nearest" });
  });
  return line;
}
