// Shows pushes, and nothing else: pages always come from the server.

self.addEventListener("install", () => self.skipWaiting());

// Every push must show something, or iOS takes the permission away.
self.addEventListener("push", (event) => {
  const { title = "Outpost", body, url = "/", tag } = event.data?.json() ?? {};
  const options = { body, tag, renotify: Boolean(tag), data: { url }, icon: "{% static 'art/icon-192.png' %}" };
  event.waitUntil(self.registration.showNotification(title, options));
});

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
