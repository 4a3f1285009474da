// FactorFlow's engine for any page. See docs/javascript.md, and factorflow.d.ts for the types.
import { request } from "./engine/requests.js";

/**
 * Runs a task in a worker.
 * @param {import("./engine/requests.js").Request} task
 * @param {import("./factorflow.js").RunOptions} [options]
 * @returns {Promise<unknown>}
 */
export async function run(task, { signal, onProgress } = {}) {
  /** @type {unknown[]} */
  const scores = [];
  const onScores = (/** @type {string} */ rows) => JSON.parse(rows).forEach((/** @type {unknown} */ row) => scores.push(row));
  const result = JSON.parse(await request(task, { signal, onProgress, onScores }));
  return scores.length ? { ...result, scores } : result;
}
