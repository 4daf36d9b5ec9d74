// The list of faults and warnings. Each can lead to its place on the stage.
//
// `editor` has problems, fields, stage and wayTo(problem), which gives a function that goes there, or null.

const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let listed = null;

export function listProblems(editor, allIsWell) {
  const { problems, fields } = editor;
  if (JSON.stringify(problems) === listed) return;
  listed = JSON.stringify(problems);
  const faults = problems.filter((problem) => !problem.warning).length;
  const warnings = problems.length - faults;
  fields.verdict.textContent = faults ? counted(faults, "fault") : warnings ? counted(warnings, "warning") : "No faults";
  fields.verdict.classList.toggle("bad", faults > 0);
  fields.verdict.onclick = () => document.getElementById("checks").focus();
  const items = problems.map((problem) => item(editor, problem));
  const none = make("li", { className: "good", textContent: allIsWell });
  document.getElementById("problems").replaceChildren(...(items.length ? items : [none]));
}

function item(editor, problem) {
  const { message, warning } = problem;
  const [line, go] = [make("li"), editor.wayTo(problem)];
  line.append(make("span", { className: warning ? "tag" : "tag accent", textContent: warning ? "Warning" : "Fault" }), ` ${message} `);
  if (!go) return line;
  const button = line.appendChild(make("button", { type: "button", className: "quiet", textContent: "Show" }));
  button.append(make("span", { className: "unseen", textContent: `: ${message}` }));
  button.addEventListener("click", () => {
    go();
    editor.stage.say(message);
    editor.stage.element.focus({ preventScroll: true });
    editor.stage.element.scrollIntoView({ block: "nearest" });
  });
  return line;
}
