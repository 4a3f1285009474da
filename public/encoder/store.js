// Cache Storage, with memory behind it: what the browser will not store is still there until the tab closes.
import { folder, storageName } from "../app/site.js";

const CACHE = `${storageName()}:encoder`;

/** @type {Map<string, Blob>} */
const memory = new Map();
let mayStore = false;

/** Until this is called, the cache is neither read nor changed. */
export function allowStoring() {
  mayStore = true;
}

/**
 * Gives `undefined` where storage is blocked or full.
 * @template T
 * @param {string} key
 * @param {(cache: Cache, address: URL) => Promise<T>} action
 */
async function inCache(key, action) {
  if (!mayStore) return undefined;
  try {
    return await action(await caches.open(CACHE), new URL(`encoder/${key}`, folder()));
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export async function get(key) {
  return memory.get(key) ?? inCache(key, async (cache, address) => (await cache.match(address))?.blob());
}

/**
 * @param {string} key
 * @param {Blob} content
 */
export async function put(key, content) {
  memory.set(key, content);
  await inCache(key, (cache, address) => cache.put(address, new Response(content)).then(() => memory.delete(key)));
}

/** @param {string} key */
export async function remove(key) {
  memory.delete(key);
  await inCache(key, (cache, address) => cache.delete(address));
}

/** @param {string} key */
export async function whereKept(key) {
  if (await inCache(key, (cache, address) => cache.match(address))) return "stored";
  return memory.has(key) ? "memory" : "nowhere";
}
