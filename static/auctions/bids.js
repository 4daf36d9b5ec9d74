// Keeps each effective bid in step with the bid being typed.

function showEffectiveBids() {
  for (const input of document.querySelectorAll("[data-modifier] [data-held]")) {
    const line = input.closest("[data-modifier]");
    const amount = parseInt(input.value, 10) || Number(input.dataset.held);
    const effective = String(amount + Number(line.dataset.modifier)).replace("-", "−");
    line.querySelector("output").textContent = amount ? `, effective ${effective}` : "";
  }
}

document.addEventListener("input", showEffectiveBids);
document.addEventListener("regnal:page", showEffectiveBids);
