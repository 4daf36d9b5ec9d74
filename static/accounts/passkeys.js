// Asks the browser to make or use a passkey, and sends its answer with the form.
const options = JSON.parse(document.getElementById("passkey-options").textContent);
const button = document.getElementById("use-passkey");
const form = button.form;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const answer = options.creation_options
      ? await window.webauthnJSON.create(options.creation_options)
      : await window.webauthnJSON.get(options.request_options);
    form.elements.credential.value = JSON.stringify(answer);
    form.submit();
  } catch {
    document.getElementById("passkey-fault").hidden = false;
  }
});
button.disabled = false;
