// All that this copy of the app keeps in the browser. Other sites on the origin keep theirs.
import { folder, storageName } from "./site.js";

/** Asks the browser not to clear storage when the disk runs low. An insecure page has no `navigator.storage`. */
export async function persist() {
  await navigator.storage?.persist();
}

/** Resolves with JSON text, or rejects where the browser does not say. */
export async function usage() {
  const [persistent, { usage, quota }] = await Promise.all([navigator.storage.persisted(), navigator.storage.estimate()]);
  return JSON.stringify({ persistent, usage, quota });
}

/** The database goes last: that is what tells every tab, and each must first close it. */
export async function erase() {
  if (isSecureContext) {
    const registration = await navigator.serviceWorker.getRegistration(folder());
    if (registration?.scope === folder()) await registration.unregister();
    const own = (await caches.keys()).filter((name) => name.startsWith(`${storageName()}:`));
    await Promise.all(own.map((name) => caches.delete(name)));
  }
  const deletion = indexedDB.deleteDatabase(storageName());
  await new Promise((onsuccess, onerror) => Object.assign(deletion, { onsuccess, onerror }));
}
