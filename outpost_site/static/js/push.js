// Keeps this browser's push subscription and the server's copy of it in step.

const KEPT = "push";

export const hasPush = () => "serviceWorker" in navigator && "PushManager" in window;

async function subscribe(pushManager, key) {
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  localStorage.setItem(KEPT, JSON.stringify({ endpoint: subscription.endpoint, key }));
  return subscription;
}

// Asks the player's permission and subscribes. The form's data has the key, the worker and the reasons for failing.
export async function turnOn(form) {
  if (!isSecureContext) throw new Error(form.dataset.insecure);
  if (!hasPush()) throw new Error(form.dataset.unsupported);
  if ((await Notification.requestPermission()) !== "granted") throw new Error(form.dataset.blocked);
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  return subscribe(pushManager, form.dataset.key);
}

// A browser may replace its subscription, and iOS tells nobody. So each tab checks once.
export async function syncPush(isSignedIn) {
  if (!hasPush() || (isSignedIn && sessionStorage.getItem(KEPT))) return;
  const pushManager = (await navigator.serviceWorker.getRegistration())?.pushManager;
  if (!pushManager) return;
  const kept = JSON.parse(localStorage.getItem(KEPT)) ?? {};
  let subscription = await pushManager.getSubscription();
  if (!isSignedIn) return end(subscription);
  if (kept.key && Notification.permission === "granted") subscription = await subscribe(pushManager, kept.key);
  if (!subscription) return;
  const body = new URLSearchParams({ old: kept.endpoint ?? "", subscription: JSON.stringify(subscription) });
  const { status } = await fetch("/push/renew/", { method: "POST", body });
  if (status === 404) await end(subscription);
  if (status === 204) sessionStorage.setItem(KEPT, "checked");
}

// Once it is ended here, the push service refuses the server's next push, and the server forgets the device.
function end(subscription) {
  localStorage.removeItem(KEPT);
  sessionStorage.removeItem(KEPT);
  return subscription?.unsubscribe();
}
