// Shows how far a large file has got, and refuses one that is too large before it is sent.

for (const form of document.querySelectorAll("form[data-largest]")) form.addEventListener("submit", send);

function send(event) {
  const form = event.target;
  const [file] = form.querySelector("[type=file]").files;
  const [bar, status, fault, button] = ["progress", "[role=status]", "[role=alert]", "button"].map((part) => form.querySelector(part));
  const megabytes = (bytes) => Math.ceil(bytes / 2 ** 20);
  const show = (words, trouble = "") => {
    status.textContent = words;
    Object.assign(fault, { textContent: trouble, hidden: !trouble });
    [bar.hidden, button.disabled] = [!words, Boolean(words)];
  };
  event.preventDefault();
  if (megabytes(file.size) > form.dataset.largest) {
    return show("", `“${file.name}” has ${megabytes(file.size)} MB, and the limit is ${form.dataset.largest} MB.`);
  }
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  request.upload.onprogress = ({ loaded, total }) => {
    bar.value = loaded / total;
    show(`Sent ${Math.round((100 * loaded) / total)}%.`);
  };
  request.upload.onload = () => {
    bar.removeAttribute("value");
    show("Sent. Regnal is reading it…");
  };
  request.onerror = () => show("", "The file didn’t arrive, and nothing was changed. Check your connection, and try again.");
  request.onload = () => {
    if (request.response?.next) location.assign(request.response.next);
    else if (request.status === 413) show("", "The server’s proxy won’t pass so large a file. Ask its owner to allow 56 MB.");
    else show("", request.response?.detail ?? "Nothing was changed. Reload the page, and try again.");
  };
  // Going back may bring the page up just as it was left.
  addEventListener("pageshow", () => show(""), { once: true });
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/json");
  request.send(new FormData(form));
  show("Sending…");
}
