// What the toolbar's buttons type.

// Replaces part of the box's text, in a way that the browser's own undo can take back.
export function put(box, text, start = box.selectionStart, end = box.selectionEnd) {
  box.focus();
  box.setSelectionRange(start, end);
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

const round = (before, after, example) => (box) => {
  let { selectionStart: start, selectionEnd: end } = box;
  // A double click takes the space after a word too, and a mark beside a space isn't read.
  while (start < end && /\s/.test(box.value[start])) start += 1;
  while (start < end && /\s/.test(box.value[end - 1])) end -= 1;
  const words = box.value.slice(start, end) || example;
  put(box, before + words + after, start, end);
  box.setSelectionRange(start + before.length, start + before.length + words.length);
};

const eachLine = (mark) => (box) => {
  const start = box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
  put(box, box.value.slice(start, box.selectionEnd).replace(/^/gm, mark), start);
};

// With a blank line on each side.
export function putApart(box, text, start = box.selectionStart, end = box.selectionEnd) {
  const gap = start ? "\n\n".slice(box.value.slice(0, start).match(/\n{0,2}$/)[0].length) : "";
  put(box, `${gap}${text}\n\n`, start, end);
  return start + gap.length;
}

function gmOnly(box) {
  const words = box.value.slice(box.selectionStart, box.selectionEnd).trim() || "A secret";
  const start = putApart(box, `:::gm\n${words}\n:::`) + ":::gm\n".length;
  box.setSelectionRange(start, start + words.length);
}

const table = (box) => putApart(box, "| Name | Rank |\n|---|---|\n| … | … |", box.selectionEnd);

// By each button's name: its face, and what it does.
export const MARKS = {
  Bold: ["B", round("**", "**", "bold")],
  Italic: ["I", round("*", "*", "italic")],
  Heading: ["H", eachLine("## ")],
  Quotation: ["❝", eachLine("> ")],
  List: ["List", eachLine("- ")],
  Table: ["Table", table],
  Spoiler: ["Spoiler", round("||", "||", "hidden until it is tapped")],
  "Link to a page or a name": ["Link", round("[[", "]]", "Name")],
  "GM only": ["GM only", gmOnly],
};
