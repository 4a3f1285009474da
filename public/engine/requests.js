// Routes each request to the worker that owns its data. The app and factorflow.js both come through here.
import { fill, giveBack, runJob, stoppable, takeThread } from "./pool.js";
import { cancelled, refusal } from "./problem.js";
import { giveWayTo, rehearse } from "./rehearsal.js";

/**
 * @typedef {{ task: string, data?: string, bytes?: unknown }} Request
 * @typedef {import("../factorflow.js").RunOptions & Pick<import("./thread.js").Listeners, "onScores">} RunOptions
 * @typedef {import("./thread.js").Thread} Thread
 * @typedef {object} Source A worker that owns a data set, and what it takes to read the file again after a crash.
 * @property {Extract<import("./thread.js").Call, { kind: "open" }>} [opening]
 * @property {Thread} thread
 * @property {Promise<unknown>} [reopened]
 * @property {Set<AbortController>} requests
 */

/** @type {Map<string | undefined, Source>} The entry for `undefined` serves the tasks that need no data. */
const sources = new Map();
let lastId = 0;

/** A WebAssembly instance has 4 GB, for the file and for what is read from it. */
const LARGEST_FILE = 2e9;

/**
 * Resolves with the result as JSON text. The rows of its `scores` come ahead of it, in pieces, so that writing and
 * reading a million of them stalls neither side.
 * @param {Request} request
 * @param {RunOptions} [options]
 * @returns {Promise<string>}
 */
export function request(request, options) {
  const answered = giveWayTo(route(request, options));
  practise();
  return answered;
}

/** Readies the engine ahead of its first request. */
export function warmUp() {
  fill();
  practise();
}

/** If the engine cannot start, a real request will say so. */
const practise = () => void rehearse(route).catch(() => {});

/**
 * @param {Request} request
 * @param {RunOptions} [options]
 */
async function route(request, { signal, onProgress, onScores } = {}) {
  if (typeof request?.task !== "string") throw refusal("bad-request", "A request needs a `task`.");
  if (signal?.aborted) throw cancelled();
  if (request.task === "open") {
    const { task: _, bytes, ...options } = request;
    return open(bytes, toJson(options), { signal, onProgress });
  }
  const { task, data, ...options } = request;
  if (task === "close") return close(data);
  return answer(sourceOf(data ?? undefined), task, toJson(options), { signal, onProgress, onScores });
}

/** @param {object} options */
function toJson(options) {
  return JSON.stringify(options, (name, value) => {
    // JSON would turn these into null, which means "use the default".
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
      throw refusal("bad-request", `Option \`${name}\` must be an ordinary, finite number.`);
    }
    return value;
  });
}

/** @param {string | undefined} id */
function sourceOf(id) {
  if (id === undefined && !sources.has(id)) sources.set(id, { thread: takeThread(), requests: new Set() });
  const source = sources.get(id);
  if (!source) throw refusal("unknown-data", `No open data have the id ${JSON.stringify(id)}.`);
  return source;
}

/**
 * A copy that later changes by the caller cannot reach.
 * @param {unknown} bytes
 */
function snapshot(bytes) {
  const { size, byteLength } = /** @type {{ size?: number, byteLength?: number }} */ (Object(bytes));
  if ((size ?? byteLength ?? 0) > LARGEST_FILE) throw refusal("too-large", "The file is over the limit of 2 GB.");
  if (bytes instanceof Blob) return bytes;
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes.slice(0));
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
  throw refusal("bad-request", "Option `bytes` must be a Uint8Array, an ArrayBuffer or a Blob.");
}

/**
 * @param {unknown} bytes
 * @param {string} options
 * @param {RunOptions} control
 */
async function open(bytes, options, { signal, onProgress }) {
  const id = `data-${++lastId}`;
  /** @type {Source["opening"]} */
  const opening = { kind: "open", id, options, bytes: snapshot(bytes) };
  const thread = takeThread();
  try {
    // The bytes are lent to the worker and come back, which saves a copy.
    const lent = opening.bytes instanceof Blob ? [] : [opening.bytes.buffer];
    const { opened, bytes } = await stoppable(thread, signal, () => thread.call(opening, { onProgress }, lent));
    sources.set(id, { opening: { ...opening, bytes }, thread, requests: new Set() });
    return opened;
  } catch (error) {
    giveBack(thread);
    // A reading library can trap on a file that is broken in a way that it does not expect.
    const crashed = /** @type {import("./problem.js").Problem} */ (error).code === "internal";
    throw crashed ? refusal("damaged-file", "The file is damaged, or needs more memory than the browser gives.") : error;
  }
}

/** @param {string | undefined} id */
async function close(id) {
  const { thread, requests } = sourceOf(id);
  sources.delete(id);
  requests.forEach((running) => running.abort());
  await thread.call({ kind: "close" }).catch(() => {});
  giveBack(thread);
  return JSON.stringify({ warnings: [] });
}

/**
 * The owning worker does only short steps, so cancelling ends just the workers that run this request's jobs.
 * @param {Source} source
 * @param {string} task
 * @param {string} options
 * @param {RunOptions} control
 * @returns {Promise<string>}
 */
async function answer(source, task, options, { signal, onProgress, onScores }) {
  if (source.thread.stopped) {
    source.thread = takeThread();
    source.reopened = source.opening && source.thread.call(source.opening);
  }
  const running = new AbortController();
  const cancel = () => running.abort();
  const aborted = new Promise((_, reject) => running.signal.addEventListener("abort", () => reject(cancelled())));
  const ask = async () => {
    await source.reopened;
    running.signal.throwIfAborted();
    return source.thread.call(
      { kind: "answer", task, options },
      {
        onProgress: (step) => running.signal.aborted || onProgress?.(step),
        onScores: (rows) => running.signal.aborted || onScores?.(rows),
        onJob: (job) => runJob(job, running.signal),
      },
    );
  };
  signal?.addEventListener("abort", cancel);
  source.requests.add(running);
  try {
    return await Promise.race([aborted, ask()]);
  } finally {
    signal?.removeEventListener("abort", cancel);
    source.requests.delete(running);
    cancel();
  }
}
