// Has a worker write a Word or Excel file. Its module loads on first use.
import { stoppable } from "../engine/pool.js";
import { cancelled } from "../engine/problem.js";
import { program, Thread } from "../engine/thread.js";

/** @typedef {import("./worker.js").Call} Call */

const WRITER = program("Word and Excel writer", new URL("worker.js", import.meta.url), new URL("../office_bg.wasm", import.meta.url));

/**
 * @param {Call} call
 * @param {import("../factorflow.js").RunOptions} options
 */
export async function write(call, { signal }) {
  /** @type {Thread<Call>} */
  const thread = new Thread(WRITER);
  return new Blob([await stoppable(thread, signal, () => thread.call(call)).finally(() => thread.stop(cancelled()))]);
}
