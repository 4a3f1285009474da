// A browser optimises WebAssembly only once it has run for a while, so a first fit would take ten times as long as
// later ones. While nothing is asked of it, the engine therefore runs the commonest tasks on made-up answers.

const ROUNDS = 16;
const TASKS = [
  { task: "retain", methods: ["parallel"], iterations: 20 },
  { task: "fit", factors: 4, extraction: "minres" },
  { task: "fit", factors: 3, extraction: "ml" },
  { task: "correlate", correlation: "polychoric" },
];
/** It keeps out of the way for this long after a request, since another is likely to follow. */
const QUIET_MS = 500;

let running = 0;
let quietFrom = performance.now() + QUIET_MS;
let isBegun = false;

const isQuiet = () => running === 0 && performance.now() >= quietFrom;

/** Answers from 1 to 5 to four scales, as CSV. */
function madeUp(rows = 1000, items = 24) {
  const line = (/** @type {(item: number) => string | number} */ cell) => Array.from({ length: items }, (_, item) => cell(item)).join();
  const person = () => {
    const traits = [0, 1, 2, 3].map(Math.random);
    return line((item) => 1 + Math.floor(2.5 * (traits[item % 4] + Math.random())));
  };
  return new TextEncoder().encode([line((item) => `q${item}`), ...Array.from({ length: rows }, person)].join("\n"));
}

/**
 * Does nothing after its first call.
 * @param {(request: any) => Promise<string>} ask
 */
export async function rehearse(ask) {
  if (isBegun) return;
  isBegun = true;
  let bytes;
  for (let round = 0; round < ROUNDS; round++) {
    while (!isQuiet()) await new Promise((wake) => setTimeout(wake, QUIET_MS));
    const { id: data } = JSON.parse(await ask({ task: "open", name: "rehearsal.csv", bytes: (bytes ??= madeUp()) }));
    try {
      for (const task of TASKS) if (isQuiet()) await ask({ ...task, data });
    } finally {
      await ask({ task: "close", data });
    }
  }
}

/**
 * Holds the rehearsal back while real work is done.
 * @template T
 * @param {Promise<T>} work
 */
export function giveWayTo(work) {
  running += 1;
  return work.finally(() => {
    running -= 1;
    quietFrom = performance.now() + QUIET_MS;
  });
}
