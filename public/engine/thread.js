// One worker, as the page sees it: calls go in, and promises come back.
import { plain, refusal } from "./problem.js";

/**
 * @typedef {{ kind: "open", id: string, options: string, bytes: Uint8Array | Blob }
 *   | { kind: "answer", task: string, options: string }
 *   | { kind: "job", job: Uint8Array }
 *   | { kind: "pack", record: string, file?: Blob }
 *   | { kind: "unpack", file: Blob }
 *   | { kind: "close" }} Call
 * @typedef {object} Listeners
 * @property {import("../factorflow.js").RunOptions["onProgress"]} [onProgress]
 * @property {(rows: string) => void} [onScores] Takes the next rows of the result's `scores`, as JSON.
 * @property {(job: Uint8Array) => Promise<Uint8Array>} [onJob] Runs a job that the call sends away.
 */

export const WORKERS = Math.min(navigator.hardwareConcurrency || 2, 8);

/**
 * What a worker runs. Its module is fetched and compiled on first use, and its workers share the code.
 * @param {string} name What messages call it.
 * @param {URL} script
 * @param {URL} wasm
 */
export function program(name, script, wasm) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiling;
  // A worker's script must share the page's origin, so a page elsewhere starts one that imports ours. That one is a
  // classic script, since a sandboxed frame cannot start a module from a blob.
  const importer = new Blob([`import(${JSON.stringify(script)}).catch(reportError);`], { type: "text/javascript" });
  const elsewhere = script.origin === self.origin ? undefined : URL.createObjectURL(importer);
  return {
    name,
    start: () => (elsewhere ? new Worker(elsewhere) : new Worker(script, { type: "module" })),
    compiled() {
      // Not compileStreaming, which needs a media type that some hosts do not send.
      compiling ??= fetch(wasm).then((response) => response.arrayBuffer()).then(WebAssembly.compile);
      compiling.catch(() => (compiling = undefined));
      return compiling;
    },
  };
}

const ENGINE = program("engine", new URL("worker.js", import.meta.url), new URL("../worker_bg.wasm", import.meta.url));

/** @template {object} [Message=Call] */
export class Thread {
  /** The size of the worker's WebAssembly memory, which never shrinks. */
  memory = 0;
  /** @type {Error | undefined} Why the worker has stopped, once it has. */
  stopped;

  #worker;
  /** @type {Map<number, Listeners & { resolve: (result: any) => void, reject: (error: Error) => void }>} */
  #calls = new Map();
  #lastCall = 0;
  #ready;

  constructor(runs = ENGINE) {
    this.#worker = runs.start();
    this.#ready = this.#start(runs);
  }

  /**
   * @param {Message} message
   * @param {Listeners} [listeners]
   * @param {Transferable[]} [transfer]
   * @returns {Promise<any>}
   */
  call(message, listeners = {}, transfer = []) {
    return new Promise((resolve, reject) => {
      if (this.stopped) return reject(this.stopped);
      const call = ++this.#lastCall;
      this.#calls.set(call, { ...listeners, resolve, reject });
      this.#ready.then(() => this.#worker.postMessage({ ...message, call, workers: WORKERS }, transfer));
    });
  }

  /**
   * Ends the worker at once, and fails its calls with `reason`.
   * @param {Error} reason
   */
  stop(reason) {
    this.stopped ??= reason;
    this.#worker.terminate();
    this.#calls.forEach(({ reject }) => reject(reason));
    this.#calls.clear();
  }

  /** @param {ReturnType<typeof program>} runs */
  async #start({ name, compiled }) {
    try {
      // A message that is posted before the worker listens can be lost.
      const listening = new Promise((resolve, reject) => {
        this.#worker.onmessage = resolve;
        this.#worker.onerror = reject;
      });
      const [module] = await Promise.all([compiled(), listening]);
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.stop(refusal("internal", `The ${name} stopped unexpectedly (${event.message}). Nothing was lost.`));
      };
      this.#worker.postMessage({ module });
    } catch {
      this.stop(refusal("unavailable", `The ${name} could not be loaded. Check the connection, then try again.`));
    }
  }

  /** @param {any} message */
  #receive({ call, progress, scores, ticket, job, problem, result, memory }) {
    const waiting = this.#calls.get(call);
    if (progress) return waiting?.onProgress?.(progress);
    if (scores) return waiting?.onScores?.(scores);
    if (job) {
      return waiting?.onJob?.(job).then(
        (output) => this.#worker.postMessage({ ticket, output }, [output.buffer]),
        (error) => this.#worker.postMessage({ ticket, problem: plain(error) }),
      );
    }
    this.memory = memory;
    this.#calls.delete(call);
    if (problem) waiting?.reject(refusal(problem.code, problem.message, problem.variables));
    else waiting?.resolve(result);
  }
}
