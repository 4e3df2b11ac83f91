// A service worker that only brings the game to the front when its notification is tapped. Its
// scope is its own folder, so it never stands between the page and the server.

self.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const { clients } = /** @type {any} */ (self);
  const raise = async () => {
    const [page] = await clients.matchAll({ type: "window", includeUncontrolled: true });
    await (page ? page.focus() : clients.openWindow("/"));
  };
  event.notification.close();
  event.waitUntil(raise());
});
