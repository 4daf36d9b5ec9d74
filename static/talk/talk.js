document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.form?.matches(".say")) target.form.requestSubmit();
});

// A thread opens where its reader left off, unless the address or the browser's history names a place.
const posts = document.querySelector("#posts[data-latest]");
if (posts && !location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  const place = document.getElementById("new") ?? posts.lastElementChild;
  if (place.getBoundingClientRect().top > innerHeight * 0.8) place.scrollIntoView();
}

// The answer to a post shows the thread's end, and later updates must fetch that too.
document.addEventListener("htmx:afterSettle", ({ detail: { requestConfig, xhr } }) => {
  if (!requestConfig?.elt.matches(".say") || xhr.status !== 200) return;
  history.replaceState(null, "", location.pathname);
  for (const fold of document.querySelectorAll("#whispers, #whispers details")) fold.open = false;
});

const current = document.querySelector(".threads [aria-current]");
if (current) current.closest("ul").scrollTop = current.offsetTop - current.offsetHeight;
