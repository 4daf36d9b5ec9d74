// Ticking a name chooses "You and those you choose" too.
document.addEventListener("change", ({ target }) => {
  if (!target.name?.endsWith("chosen") || !target.checked) return;
  const chosen = target.form.querySelector("input[type=radio][value=chosen]");
  if (chosen) chosen.checked = true;
});
