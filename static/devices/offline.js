// The worker shows the offline page at the address that was wanted, so a reload leads back there.

const RETRY_MS = 5000;

function again() {
  if (location.pathname === "/offline/") location.replace("/");
  else location.reload();
}

const retry = () => fetch("/healthz").then((answer) => answer.ok && again(), () => {});

document.getElementById("again").addEventListener("click", (event) => {
  event.preventDefault();
  again();
});
if (location.pathname !== "/offline/") {
  window.addEventListener("online", retry);
  setInterval(() => document.hidden || retry(), RETRY_MS);
}
