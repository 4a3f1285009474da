// The warm workers, and the queue of jobs that waits for them. Workers share no memory.
import { cancelled } from "./problem.js";
import { Thread, WORKERS } from "./thread.js";

/** A worker that has grown past this is ended after its work, which is the only way to free its memory. */
const KEPT_MEMORY = 192 * 2 ** 20;

/** @type {Thread[]} */
const idle = [];
/** @type {(() => void)[]} */
const queue = [];
let running = 0;

/** A worker for the caller alone, until it is given back. */
export function takeThread() {
  const thread = idle.pop();
  return thread && !thread.stopped ? thread : new Thread();
}

/** @param {Thread} thread */
export function giveBack(thread) {
  if (thread.stopped || thread.memory > KEPT_MEMORY || idle.length > WORKERS) thread.stop(cancelled());
  else idle.push(thread);
}

/** Starts workers ahead of their first job. */
export function fill() {
  while (idle.length < Math.min(WORKERS + 1, 3)) idle.push(new Thread());
}

/**
 * Makes a call that `signal` stops by ending the worker, since a busy worker reads no messages.
 * @template T
 * @param {Pick<Thread, "stop">} thread
 * @param {AbortSignal | undefined} signal
 * @param {() => Promise<T>} call
 */
export async function stoppable(thread, signal, call) {
  if (signal?.aborted) throw cancelled();
  const stop = () => thread.stop(cancelled());
  signal?.addEventListener("abort", stop);
  try {
    return await call();
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

/**
 * @param {Uint8Array} job
 * @param {AbortSignal} signal
 * @returns {Promise<Uint8Array>}
 */
export async function runJob(job, signal) {
  if (running < WORKERS) running += 1;
  else await new Promise((start) => queue.push(() => start(undefined)));
  const thread = signal.aborted ? undefined : takeThread();
  try {
    if (!thread) throw cancelled();
    return await stoppable(thread, signal, () => thread.call({ kind: "job", job }, {}, [job.buffer]));
  } finally {
    if (thread) giveBack(thread);
    const next = queue.shift();
    if (next) next();
    else running -= 1;
  }
}
