// Signing in again, even in another tab, changes the CSRF token. An editor's page may have been open since before.

export function renewToken(form) {
  const input = form.elements.csrfmiddlewaretoken;
  input.value = document.cookie.match(/\bregnal_csrf=(\w+)/)?.[1] ?? input.value;
  return input.value;
}
