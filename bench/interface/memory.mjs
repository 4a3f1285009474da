// Whether long use leaks: the memory after 500 refits and page changes, beside that after 50 and after 1,000.
import { DRAWING } from "../../tests/support/app.mjs";

/** Runs in the page or a worker. The generated module's `default` hands back the instance that is running. */
const wasmBytes = async (glue) => (await (await import(glue)).default()).memory.buffer.byteLength;

async function usage({ page }) {
  const devtools = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 3; pass++) await devtools.send("HeapProfiler.collectGarbage");
  const [{ usedSize }, { nodes, jsEventListeners }] = await Promise.all([devtools.send("Runtime.getHeapUsage"), devtools.send("Memory.getDOMCounters")]);
  const own = await page.evaluate(wasmBytes, await page.evaluate(() => new URL(document.getElementById("boot").dataset.js, location.href).href));
  const workers = await Promise.all(page.workers().map((worker) => worker.evaluate(wasmBytes, new URL("../worker.js", worker.url()).href)));
  const megabytes = (bytes) => Number((bytes / 1e6).toFixed(1));
  return {
    "JavaScript, MB": megabytes(usedSize),
    "The page's WebAssembly, MB": megabytes(own),
    "The workers', MB": megabytes(workers.reduce((sum, bytes) => sum + bytes, 0)),
    "DOM nodes": nodes,
    Listeners: jsEventListeners,
  };
}

/** Runs in the page. A new seed each time makes each refit a new one. */
async function work([from, to, drawing]) {
  const settled = async () => {
    for (let quiet = 0; quiet < 2; quiet = document.querySelector(drawing) ? 0 : quiet + 1) await new Promise(requestAnimationFrame);
  };
  const others = [...document.querySelectorAll("nav[aria-label=Pages] a")].map(({ hash }) => hash);
  for (let round = from; round < to; round++) {
    for (const hash of [others[round % others.length], "#/dashboard"]) {
      location.hash = hash;
      await settled();
    }
    const tabs = document.querySelectorAll("[role=tab]");
    tabs[round + 1 === to ? 0 : round % tabs.length].click();
    const seed = [...document.querySelectorAll("label")].find((each) => each.textContent === "Seed").control;
    seed.value = round + 2;
    seed.dispatchEvent(new Event("change", { bubbles: true }));
    await settled();
  }
}

export async function memory(withApp) {
  await withApp("bfi", async (app) => {
    await app.openSample("Big Five personality");
    const figures = {};
    for (const rounds of [[0, 50], [50, 500], [500, 1000]]) {
      await app.page.evaluate(work, [...rounds, DRAWING]);
      await app.settled();
      figures[`After ${rounds[1]}`] = await usage(app);
    }
    console.table(figures);
  });
}
