// Shows pushes, and nothing else: pages always come from the server.

self.addEventListener("install", () => self.skipWaiting());

// Every push must show something, or iOS takes the permission away.
self.addEventListener("push", (event) => {
  const { title = "Outpost", body, url = "/", tag } = event.data?.json() ?? {};
  const options = { body, tag, renotify: Boolean(tag), data: { url }, icon: "{% static 'art/icon-192.png' %}" };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));

// Where the browser does not name the old subscription, the next page that is opened does this instead.
async function renew({ oldSubscription, newSubscription }) {
  if (!oldSubscription) return;
  const subscription = newSubscription ?? (await self.registration.pushManager.subscribe(oldSubscription.options));
  const body = new URLSearchParams({ old: oldSubscription.endpoint, subscription: JSON.stringify(subscription) });
  await fetch("{% url 'renew_push' %}", { method: "POST", body });
}

self.addEventListener("notificationclick", (event) => {
  const { url } = event.notification.data;
  event.notification.close();
  event.waitUntil(
    self.clients.matchAll({ type: "window", includeUncontrolled: true }).then((windows) => {
      const open = windows.find((one) => one.url === url);
      return open ? open.focus() : self.clients.openWindow(url);
    }),
  );
});
