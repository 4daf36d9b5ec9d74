document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.form?.matches(".say")) target.form.requestSubmit();
});

// Whoever has just posted wants to see it, even if they had scrolled back.
document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.matches(".say")) document.getElementById("posts").scrollTop = 0;
});
