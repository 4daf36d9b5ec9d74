document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.form?.matches(".say")) target.form.requestSubmit();
});

// A thread opens where its reader left off, unless the address or the browser's history names a place.
const posts = document.querySelector("#posts[data-latest]");
if (posts && !location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  const place = document.getElementById("new") ?? posts.lastElementChild;
  if (place.getBoundingClientRect().top > innerHeight * 0.8) place.scrollIntoView();
}
