// A worker's side of thread.js: starts its WebAssembly module, then passes it each call from the page.

/** @typedef {ReturnType<typeof line>} Line */

/** @type {Map<number, { resolve: (output: Uint8Array) => void, reject: (problem: unknown) => void }>} */
const offloaded = new Map();
let lastTicket = 0;

/**
 * What Rust uses to reach the pool while it answers one call.
 * @param {number} call
 * @param {number} workers
 */
function line(call, workers) {
  return {
    workers,
    progress: (/** @type {string} */ stage, /** @type {number} */ fraction) =>
      postMessage({ call, progress: { stage, fraction } }),
    scores: (/** @type {string} */ scores) => postMessage({ call, scores }),
    pause: () => new Promise((resume) => setTimeout(resume)),
    offload: (/** @type {Uint8Array} */ job) =>
      new Promise((resolve, reject) => {
        offloaded.set(++lastTicket, { resolve, reject });
        postMessage({ call, ticket: lastTicket, job }, { transfer: [job.buffer] });
      }),
  };
}

/**
 * @param {(options: { module_or_path: WebAssembly.Module }) => Promise<{ memory: WebAssembly.Memory }>} init
 * @param {(call: any, line: Line) => Promise<any>} perform
 */
export function listen(init, perform) {
  /** @type {ReturnType<typeof init>} */
  let started;
  addEventListener("message", async ({ data: message }) => {
    if (message.module) return void (started = init({ module_or_path: message.module }));
    if (message.ticket) {
      const waiting = offloaded.get(message.ticket);
      offloaded.delete(message.ticket);
      return message.problem ? waiting?.reject(message.problem) : waiting?.resolve(message.output);
    }
    const { memory } = await started;
    try {
      const result = await perform(message, line(message.call, message.workers));
      const bytes = result?.bytes ?? result;
      const transfer = bytes instanceof Uint8Array ? [bytes.buffer] : [];
      postMessage({ call: message.call, result, memory: memory.buffer.byteLength }, { transfer });
    } catch (problem) {
      // Rust refuses with plain objects. An Error is a trap, after which this instance cannot be trusted.
      if (problem instanceof Error) throw problem;
      postMessage({ call: message.call, problem, memory: memory.buffer.byteLength });
    }
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    reportError(event.reason);
  });
  postMessage({ listening: true });
}
