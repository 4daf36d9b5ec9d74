// The switch "Notify this device", and keeping a browser's subscription in step with the server and the account.
// The browser notes whose the subscription is, so that it can be ended when anyone else signs in.

const NOTIFIED = "notified";
const BLOCKED = "This browser blocks notifications from Regnal. Allow them in its settings for this site, and try again.";
const FAILED = "Notifications couldn’t be turned on: this browser’s push service or the server didn’t answer. Try again.";
const { person } = document.body.dataset;

class Refusal extends Error {}

async function subscribed() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager?.getSubscription();
}

async function tellServer(fields) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? document.cookie.match(/regnal_csrf=(\w+)/)?.[1];
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: token });
  const answer = await fetch("/account/device/", { method: "POST", body, headers: { "HX-Request": "true" } });
  if (answer.status === 204) return;
  if ([422, 429].includes(answer.status)) throw new Refusal(await answer.text());
  if (answer.redirected || answer.status === 403) throw new Refusal("You have been signed out. Sign in, and try again.");
  throw new Error(`HTTP ${answer.status}`);
}

function send(subscription, more = {}) {
  const { endpoint, keys } = subscription.toJSON();
  return tellServer({ endpoint, ...keys, ...more });
}

// This also stops any push that is already on its way, and clears those on the screen.
async function forget() {
  await (await subscribed())?.unsubscribe();
  const registration = await navigator.serviceWorker.getRegistration();
  for (const shown of (await registration?.getNotifications?.()) ?? []) shown.close();
  localStorage.removeItem(NOTIFIED);
}

// A browser may replace its subscription, and a new password replaces the session that the server ties it to.
export async function keepInStep() {
  if (localStorage.getItem(NOTIFIED) !== person) return forget();
  const subscription = await subscribed();
  if (subscription) await send(subscription);
  sessionStorage.setItem(NOTIFIED, "checked");
}

async function turnOn(key) {
  // Safari asks only in direct answer to a tap, so nothing may be awaited before this.
  if ((await Notification.requestPermission()) !== "granted") throw new Refusal(BLOCKED);
  await forget();
  await navigator.serviceWorker.register("/worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await send(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }), { greet: "1" });
  localStorage.setItem(NOTIFIED, person);
  return "Notifications are on. A first one is on its way.";
}

async function turnOff() {
  await tellServer({ off: "1" });
  await forget();
  return "Notifications are off.";
}

function whyNot() {
  if (!isSecureContext) return "Browsers allow notifications only from a server that has an https:// address.";
  if ("PushManager" in window && "serviceWorker" in navigator) return "";
  if (navigator.standalone === false) return "On an iPhone or iPad, first tap Share and Add to Home Screen. Then open Regnal from there, and come back to this switch.";
  return "This browser can’t show notifications from a web page.";
}

export async function showSwitch(panel) {
  const [box, status] = [panel.querySelector("[role=switch]"), panel.querySelector("[role=status]")];
  const reason = whyNot();
  if (reason) return void (status.textContent = reason);
  box.checked = localStorage.getItem(NOTIFIED) === person && !!(await subscribed());
  box.disabled = false;
  let busy = false;
  box.onclick = () => !busy;
  box.onchange = async () => {
    const wanted = box.checked;
    [busy, status.textContent] = [true, "One moment…"];
    try {
      status.textContent = await (wanted ? turnOn(panel.dataset.key) : turnOff());
    } catch (error) {
      box.checked = !wanted;
      status.textContent = error instanceof Refusal ? error.message : wanted ? FAILED : "The server didn’t answer. Try again.";
    }
    busy = false;
  };
}
