// Installs the service worker, which keeps the site for use without a network.

/**
 * @param {() => void} onUpdate Called once a newer release is stored. It starts when the page is next loaded.
 */
export function keepOffline(onUpdate) {
  // Pages on plain http have no service workers.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let current = workers.controller;
  current?.postMessage(import.meta.url);
  workers.addEventListener("controllerchange", () => {
    if (current) onUpdate();
    current = workers.controller;
  });
  // The app works as well where the browser refuses, as one that blocks storage does.
  workers.register("service-worker.js").catch(() => {});
}
